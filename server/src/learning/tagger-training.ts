import { normaliseLabels, spanProbabilities } from '../extract/lattice';
import { type Passage, readPassages, tokensIn } from '../extract/passage';
import { SpanDescriber } from '../extract/span-features';
import { candidateSpans } from '../extract/spans';
import { entityMentions, type GoldDocument, type GoldMention, UNSURE } from '../knowledge/gold';
import type { Indexes } from '../knowledge/indexes';
import type { Lexicon } from '../model/lexicon';
import { type FeatureList, Features, type Network } from '../model/network';
import { DEFAULT_DOMAIN } from '../pipeline/annotator';
import { hashText } from '../text/hash';
import { proseReader } from '../text/prose';
import type { Optimiser } from './optimiser';
import type { Random } from './random';

const DROPOUT = 0.2;
const ANY_LABEL = -1;

/** A passage's spans, with what the gold allows of each. */
export interface TaggerExample {
  readonly spans: readonly { first: number; last: number }[];
  readonly features: readonly FeatureList[];
  /** For each span, a bit for each label that it may have. */
  readonly allowed: readonly number[];
  readonly mustCover: Uint8Array;
}

export function domainOf({ domain }: GoldDocument): number {
  return domain === undefined ? DEFAULT_DOMAIN : hashText(domain);
}

/** A gold mention that is not among the spans, or is unsure, leaves every reading of its tokens open. */
function constrain(
  passage: Passage,
  offset: number,
  spans: TaggerExample['spans'],
  gold: readonly GoldMention[],
  labels: readonly string[],
): Pick<TaggerExample, 'allowed' | 'mustCover'> {
  const mustCover = new Uint8Array(passage.tokens.length);
  const open = new Uint8Array(passage.tokens.length);
  const exact = new Map<number, number>();
  for (const { start, end, type } of gold) {
    const range =
      end > offset && start < offset + passage.text.length
        ? tokensIn(passage, start - offset, end - offset)
        : undefined;
    if (!range) continue;
    const at =
      type === UNSURE ? -1 : spans.findIndex(({ first, last }) => first === range.first && last === range.last);
    const isSure = at >= 0 && !mustCover.subarray(range.first, range.last + 1).includes(1);
    (isSure ? mustCover : open).fill(1, range.first, range.last + 1);
    if (isSure) exact.set(at, labels.includes(type ?? '') ? 1 << labels.indexOf(type ?? '') : ANY_LABEL);
  }
  const touches = (tokens: Uint8Array, i: number): boolean =>
    tokens.subarray(spans[i].first, spans[i].last + 1).includes(1);
  return {
    mustCover,
    allowed: spans.map((_, i) => exact.get(i) ?? (touches(open, i) && !touches(mustCover, i) ? ANY_LABEL : 0)),
  };
}

export async function taggerExamples(
  document: GoldDocument,
  indexes: Indexes,
  describer: SpanDescriber,
  lexicon: Lexicon,
  labels: readonly string[],
): Promise<TaggerExample[]> {
  const { blocks } = proseReader(document.language).read(document.text);
  const buffer = new Features();
  return (await readPassages(blocks, indexes, lexicon, false)).flatMap((passage, i) => {
    const all = candidateSpans(passage);
    if (all.length === 0) return [];
    describer.read(passage);
    const features = all.map((span) => (describer.describe(span, domainOf(document), buffer), buffer.copy()));
    const spans = all.map(({ first, last }) => ({ first, last }));
    return { spans, features, ...constrain(passage, blocks[i].start, spans, entityMentions(document), labels) };
  });
}

/** Leaves features out at random, so that no single one is relied on. The first, the domain, always stays. */
function thin({ hashes, values, length }: FeatureList, out: Features, random: Random): Features {
  out.length = 0;
  for (let i = 0; i < length; i++) {
    if (i > 0 && random.next() < DROPOUT) continue;
    out.hashes[out.length] = hashes[i];
    out.values[out.length++] = i > 0 ? values[i] / (1 - DROPOUT) : values[i];
  }
  return out;
}

const buffers: Features[] = [];

/** One pass of training. The gradient is each span's probability less its probability among the readings that the gold allows. */
export function trainTaggerOnce(
  network: Network,
  optimiser: Optimiser,
  examples: TaggerExample[],
  random: Random,
): void {
  for (const { spans, features, allowed, mustCover } of random.shuffle(examples)) {
    const inputs = features.map((list, i) => thin(list, (buffers[i] ??= new Features()), random));
    const free = inputs.map((input) => {
      const scores: number[] = [];
      network.run(input, scores);
      return scores;
    });
    const bound = free.map((scores, i) =>
      scores.map((score, label) => (allowed[i] & (1 << label) ? score : -Infinity)),
    );
    const predicted = spanProbabilities(spans, free.map(normaliseLabels));
    const wanted = spanProbabilities(spans, bound.map(normaliseLabels), mustCover);
    inputs.forEach((input, i) =>
      optimiser.step(
        input,
        free[i].map((share, label) => predicted[i] * share - wanted[i] * bound[i][label]),
      ),
    );
  }
}
