import { sortSmall } from '../../../shared/src/sort-small';
import type { Name } from '../knowledge/name';
import { Features, softmaxBesideZero } from '../model/network';
import { describeName, describeProspect, Field } from './link-features';
import type { Spot } from './linker';
import { hasOrigin, type Prospect } from './prospects';
import { Origin } from './queries';
import type { LinkerSettings } from './settings';
import { topPlaces } from './ranking';

const WORTH_READING = 0.015;
const MOST_READ = 12;
/** A slip or an abstract can be judged only by reading, which a well-known entity is worth. */
const WELL_KNOWN = 70;

function isAlwaysRead(prospect: Prospect): boolean {
  const isSlip = hasOrigin(prospect, Origin.Spelling) && prospect.popularity >= WELL_KNOWN;
  return prospect.isOwn || isSlip || hasOrigin(prospect, Origin.Text);
}

/** Reading an entity is the dearest step, so a first ranker, which sees no context, sets the long shots aside. */
export class Sifter {
  readonly #settings: LinkerSettings;
  readonly #readsNamesakes: boolean;
  readonly #features = new Features();

  /** Telling which entities of two knowledge bases are one takes all the bearers of a name, hence `readsNamesakes`. */
  constructor(settings: LinkerSettings, readsNamesakes: boolean) {
    this.#readsNamesakes = readsNamesakes;
    this.#settings = settings;
  }

  /** The prospects that are worth reading, the likeliest first. */
  sift(spot: Spot, exact: Name, prospects: Prospect[]): Prospect[] {
    if (prospects.length < 2) return prospects;
    const scores = this.#score(spot, exact, prospects);
    const kept = topPlaces(scores, MOST_READ).filter((place, i) => i === 0 || scores[place] > WORTH_READING);
    for (let place = 0; place < prospects.length; place++) {
      const prospect = prospects[place];
      const isRead = isAlwaysRead(prospect) || (this.#readsNamesakes && hasOrigin(prospect, Origin.Exact));
      if (isRead && !kept.includes(place)) kept.push(place);
    }
    return sortSmall(kept, (a, b) => scores[b] - scores[a]).map((place) => prospects[place]);
  }

  /** The likeliest prospects, in order. */
  best(spot: Spot, exact: Name, prospects: readonly Prospect[], limit: number): Prospect[] {
    return topPlaces(this.#score(spot, exact, prospects), limit).map((place) => prospects[place]);
  }

  #score(spot: Spot, exact: Name, prospects: readonly Prospect[]): number[] {
    const { model, lexicon, domain, observe } = this.#settings;
    const features = this.#features;
    const field = new Field(prospects);
    const scores: number[] = [];
    describeName(spot, exact, field, lexicon, domain, features);
    const shared = model.sifter.share(features);
    for (let i = 0; i < prospects.length; i++) {
      features.length = shared;
      describeProspect(spot, prospects[i], field, features);
      model.sifter.run(features, scores, i, shared);
      observe?.('sifter', spot, prospects[i], features);
    }
    return softmaxBesideZero(scores);
  }
}
