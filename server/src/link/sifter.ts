import type { Name } from '../knowledge/name';
import { Features, softmaxBesideZero } from '../model/network';
import { describeName, describeProspect, Field } from './link-features';
import type { Spot } from './linker';
import { hasOrigin, type Prospect } from './prospects';
import { Origin } from './queries';
import type { LinkerSettings } from './settings';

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
    return this.rank(spot, exact, prospects)
      .filter(
        ({ prospect, score }, i) =>
          i === 0 ||
          (i < MOST_READ && score > WORTH_READING) ||
          (this.#readsNamesakes && hasOrigin(prospect, Origin.Exact)) ||
          isAlwaysRead(prospect),
      )
      .map(({ prospect }) => prospect);
  }

  rank(spot: Spot, exact: Name, prospects: readonly Prospect[]): { prospect: Prospect; score: number }[] {
    const { model, lexicon, domain, observe } = this.#settings;
    const features = this.#features;
    const field = new Field(prospects);
    const scores: number[] = [];
    describeName(spot, exact, field, lexicon, domain, features);
    const shared = model.sifter.share(features);
    prospects.forEach((prospect, i) => {
      features.length = shared;
      describeProspect(spot, prospect, field, features);
      model.sifter.run(features, scores, i, shared);
      observe?.('sifter', spot, prospect, features);
    });
    return softmaxBesideZero(scores)
      .map((score, i) => ({ prospect: prospects[i], score }))
      .sort((a, b) => b.score - a.score);
  }
}
