import type { Span } from '../../../shared/src/annotation';
import { CommonNounExtractor } from '../extract/common-nouns';
import type { Extraction, Extractor, RemoteExtractor } from '../extract/extractor';
import { NerExtractor } from '../extract/ner';
import { mergeOverlaps, preferLikeliest } from '../extract/overlap';
import { type Passage, readPassages, tokensIn } from '../extract/passage';
import type { Indexes } from '../knowledge/indexes';
import type { SpottedBlock } from '../link/linker';
import type { Lexicon } from '../model/lexicon';
import type { Block } from '../text/blocks';
import { EXTRACTORS } from './extractors';
import type { Method, Profile } from './profile';
import { type EntityLink, linkedExtractions } from './ruled-mentions';
import { spotsOf } from './spots';

/** A date or a number, with offsets from its block's start. */
export interface ValueSpot extends Span {
  readonly kind: 'date' | 'number';
  readonly value: string | number;
}

export interface Spotted extends SpottedBlock {
  readonly values: readonly ValueSpot[];
}

export interface SpotterSettings {
  readonly profile: Profile;
  readonly method: Method;
  readonly lexicon: Lexicon;
  readonly domain: number;
  /** The part-of-speech tagger is large, so it is loaded only for the profiles that list it. */
  readonly pos?: Extractor;
  readonly remote?: readonly RemoteExtractor[];
}

export interface BlockRequest {
  readonly block: Block;
  readonly links: readonly EntityLink[];
  /** With offsets from the block's start. When given, these are the mentions, and no extractor runs. */
  readonly spans?: readonly Span[];
}

// The pruner knows more than the tagger, so it is shown doubtful spans too. The paper has no pruner.
const TAGGER_THRESHOLDS: Record<Method, number> = { default: 0.12, paper: 0.5 };

/** Does the local work while the remote extractors' servers do theirs. */
function inParallel<Local>(
  remote: readonly RemoteExtractor[],
  passages: readonly Passage[],
  work: () => Local,
): Promise<[Extraction[][][], Local]> {
  const answers: Promise<Extraction[][]>[] = [];
  const sent = remote.map(
    (extractor, i) =>
      new Promise<void>((onSent) => {
        answers[i] = extractor.extract(passages, onSent).finally(onSent);
      }),
  );
  return Promise.all([Promise.all(answers), Promise.all(sent).then(work)]);
}

/** The first stage: runs the extractors on blocks and resolves their overlaps. */
export class Spotter {
  readonly #indexes: Indexes;
  readonly #settings: SpotterSettings;
  readonly #tagger: NerExtractor;
  readonly #extractors: Extractor[];
  readonly #remote: RemoteExtractor[];

  constructor(indexes: Indexes, settings: SpotterSettings) {
    const { profile, method, lexicon, domain } = settings;
    this.#indexes = indexes;
    this.#settings = settings;
    this.#tagger = new NerExtractor(profile.model, lexicon, domain, TAGGER_THRESHOLDS[method]);
    this.#extractors = profile.extractors[method].flatMap(
      (name) => EXTRACTORS[name](settings, this.#tagger, indexes) ?? [],
    );
    this.#remote = [...(settings.remote ?? [])];
    if (profile.commonNouns.length > 0) this.#remote.push(new CommonNounExtractor(indexes, profile.commonNouns));
  }

  async spot(requests: readonly BlockRequest[], choices?: Extractor): Promise<Spotted[]> {
    const { profile, lexicon, method } = this.#settings;
    const isGiven = requests.some(({ spans }) => spans);
    const passages = await readPassages(
      requests.map(({ block }) => block),
      this.#indexes,
      lexicon,
      isGiven || profile.commonNouns.length > 0,
    );
    if (isGiven)
      return passages.map((passage, i) =>
        this.#given(passage, requests[i].spans ?? [], choices?.extract(passage) ?? []),
      );
    const work = (): Extraction[][][] =>
      passages.map((passage) => this.#extractors.map((extractor) => extractor.extract(passage)));
    const local = this.#remote.length === 0 ? work() : await this.#withRemote(passages, work);
    return passages.map((passage, i) => {
      const { links } = requests[i];
      const found = local[i];
      if (choices) found.unshift(choices.extract(passage));
      if (links.length > 0) found.unshift(linkedExtractions(passage, links, found.flat()));
      return this.#spotted(
        passage,
        (method === 'paper' ? mergeOverlaps : preferLikeliest)(found, passage, lexicon),
        profile,
      );
    });
  }

  /** Remote taggers rank after the dictionary and before the task's own, as the paper's stock models do. */
  async #withRemote(passages: readonly Passage[], work: () => Extraction[][][]): Promise<Extraction[][][]> {
    const { profile, method } = this.#settings;
    const [fromAfar, local] = await inParallel(this.#remote, passages, work);
    const place = profile.extractors[method].indexOf('dictionary') + 1;
    return local.map((found, i) => found.toSpliced(place, 0, ...fromAfar.map((results) => results[i])));
  }

  #given(passage: Passage, spans: readonly Span[], chosen: readonly Extraction[]): Spotted {
    const located = spans.flatMap((span) => {
      const range = tokensIn(passage, span.start, span.end);
      return range ? [{ span, range }] : [];
    });
    const extractions = located.map(({ range: { first, last } }): Extraction => {
      const ruling = chosen.find((choice) => choice.first === first && choice.last === last)?.ruling;
      // A given span is a name, whatever the user has said of its words.
      return {
        first,
        last,
        kind: 'entity',
        probability: 1,
        isCertain: true,
        ruling: ruling?.action === 'ignore' ? undefined : ruling,
      };
    });
    const spotted = this.#spotted(passage, extractions, { ...this.#settings.profile, spansInclude: [] });
    return {
      ...spotted,
      spots: spotted.spots.map((spot, i) => ({ ...spot, start: located[i].span.start, end: located[i].span.end })),
    };
  }

  #spotted(passage: Passage, extractions: readonly Extraction[], profile: Profile): Spotted {
    const values: ValueSpot[] = [];
    const entities = extractions.filter(({ kind, first, last, value = '', ruling }) => {
      if (kind !== 'entity')
        values.push({ start: passage.tokens[first].start, end: passage.tokens[last].end, kind, value });
      return kind === 'entity' && ruling?.action !== 'ignore';
    });
    const { spots, topics } = spotsOf(passage, entities, profile, (first, last) =>
      this.#tagger.typeScores(passage, first, last),
    );
    return { spots, topics, values };
  }
}
