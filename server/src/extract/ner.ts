import type { Lexicon } from '../model/lexicon';
import type { Model } from '../model/model';
import { Features } from '../model/network';
import { hasCapital } from '../text/words';
import type { Extraction, Extractor } from './extractor';
import { likeliestLabel, normaliseLabels, spanProbabilities } from './lattice';
import { matchAt, type Passage } from './passage';
import { SpanDescriber } from './span-features';
import { candidateSpans, type TokenSpan } from './spans';

/** In another language capitals and word statistics mislead, so only names that are well known in English are kept. */
const FOREIGN_POPULARITY = 100;

/** Two likely names outweigh one, but prose seldom joins separate names with an ampersand just as an index does. */
const JOINED_WEIGHT = 8;

function isJoinedName({ first, last, name }: TokenSpan, { tokens }: Passage): boolean {
  if (last - first < 2 || !name || name.popularity <= 0) return false;
  for (let i = first; i < last; i++) if (tokens[i].word.text[0] === '&') return hasCapital(tokens[last].word);
  return false;
}

/** The tagger: a network scores each span that could be a name, and overlapping spans compete (a semi-Markov CRF). */
export class NerExtractor implements Extractor {
  readonly #model: Model;
  readonly #describer: SpanDescriber;
  readonly #domain: number;
  readonly #threshold: number;
  readonly #blankScores: readonly number[];
  readonly #features = new Features();

  /** Spans less likely than `threshold` are left out. Those that remain may overlap. */
  constructor(model: Model, lexicon: Lexicon, domain: number, threshold: number) {
    this.#model = model;
    this.#describer = new SpanDescriber(lexicon);
    this.#blankScores = model.labels.map(() => 0.5);
    this.#domain = domain;
    this.#threshold = threshold;
  }

  extract(passage: Passage): Extraction[] {
    let spans = candidateSpans(passage);
    if (spans.length === 0) return [];
    this.#describer.read(passage);
    if (this.#describer.foreignness === 3)
      spans = spans.filter(({ name }) => name && name.popularity >= FOREIGN_POPULARITY);
    const scores = new Array<number[]>(spans.length);
    const weights = new Array<number>(spans.length);
    for (let i = 0; i < spans.length; i++) {
      scores[i] = this.#score(spans[i]);
      weights[i] = normaliseLabels(scores[i]) + (isJoinedName(spans[i], passage) ? JOINED_WEIGHT : 0);
    }
    const probabilities = spanProbabilities(spans, weights);
    const found: Extraction[] = [];
    for (let i = 0; i < spans.length; i++) {
      if (probabilities[i] < this.#threshold) continue;
      const { first, last } = spans[i];
      const type = this.#model.labels[likeliestLabel(scores[i])];
      found.push({ first, last, kind: 'entity', probability: probabilities[i], type, typeScores: scores[i] });
    }
    return found;
  }

  /** The probability of each label for a span that something else has found. */
  typeScores(passage: Passage, first: number, last: number): number[] {
    this.#describer.read(passage);
    const scores = this.#score({ first, last, name: matchAt(passage, first, last)?.name });
    normaliseLabels(scores);
    return scores;
  }

  #score(span: TokenSpan): number[] {
    const scores = this.#blankScores.slice();
    this.#describer.describe(span, this.#domain, this.#features);
    this.#model.tagger.run(this.#features, scores);
    return scores;
  }
}
