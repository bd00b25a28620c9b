import { BUILT_IN_PARENTS } from '../knowledge/classes';
import type { GoldMention } from '../knowledge/gold';
import { TypeHierarchy } from '../knowledge/types';
import type { Identity } from './identity';

/** One document's right answers and a system's, without dates and numbers. */
export interface Pairing {
  readonly gold: readonly GoldMention[];
  readonly predicted: readonly GoldMention[];
}

export interface Score {
  readonly precision: number;
  readonly recall: number;
  readonly f1: number;
}

type Matcher = (gold: GoldMention, predicted: GoldMention) => boolean;

export const overlaps: Matcher = (a, b) => a.start < b.end && b.start < a.end;
const sameSpan: Matcher = (a, b) => a.start === b.start && a.end === b.end;

/** Any NIL matches any NIL. */
export function sameEntity(identity: Identity): Matcher {
  return (a, b) => (a.uri && b.uri ? identity.same(a.uri, b.uri) : !a.uri && !b.uri);
}

/** Each gold mention takes the first unused prediction that matches. */
export function matchUp({ gold, predicted }: Pairing, matches: Matcher): Map<GoldMention, GoldMention> {
  const pairs = new Map<GoldMention, GoldMention>();
  const unused = new Set(predicted);
  for (const mention of gold) {
    for (const prediction of unused) {
      if (!matches(mention, prediction)) continue;
      pairs.set(mention, prediction);
      unused.delete(prediction);
      break;
    }
  }
  return pairs;
}

function scoreOf(precision: number, recall: number): Score {
  return { precision: precision || 0, recall: recall || 0, f1: (2 * precision * recall) / (precision + recall) || 0 };
}

const total = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0);

function pooled(pairings: readonly Pairing[], matches: Matcher): Score {
  const right = total(pairings.map((pairing) => matchUp(pairing, matches).size));
  return scoreOf(
    right / total(pairings.map(({ predicted }) => predicted.length)),
    right / total(pairings.map(({ gold }) => gold.length)),
  );
}

const hierarchy = new TypeHierarchy();
const ANCESTORS = [...BUILT_IN_PARENTS.keys()].map((name) => hierarchy.withAncestors([name]));

function withSubclasses(types: readonly string[]): Set<string> {
  return new Set([
    ...types,
    ...ANCESTORS.filter((line) => line.some((name) => types.includes(name))).map(([name]) => name),
  ]);
}

/** Gold with classes is compared class by class, subclasses included; gold with a plain type, by that type. */
function typeScore(gold: GoldMention, predicted: GoldMention): Score {
  if (gold.type !== undefined && predicted.type !== undefined)
    return gold.type === predicted.type ? scoreOf(1, 1) : scoreOf(0, 0);
  const [wanted, given] = [gold, predicted].map(({ types, type }) => withSubclasses(types ?? [`dbo:${type}`]));
  const shared = [...wanted].filter((name) => given.has(name)).length;
  return scoreOf(shared / given.size, shared / wanted.size);
}

function typeScores(pairings: readonly Pairing[]): Record<string, Score> {
  const typed = pairings.map(({ gold, predicted }) => ({
    gold: gold.filter(({ type, types }) => type ?? types),
    predicted,
  }));
  const golds = total(typed.map(({ gold }) => gold.length));
  if (golds === 0) return {};
  const scores = typed.flatMap((pairing) =>
    [...matchUp(pairing, sameSpan)].map(([gold, predicted]) => typeScore(gold, predicted)),
  );
  const [precision, recall] = [
    total(scores.map((score) => score.precision)),
    total(scores.map((score) => score.recall)),
  ];
  return {
    Typing: scoreOf(precision / scores.length, recall / scores.length),
    RT2KB: scoreOf(precision / total(typed.map(({ predicted }) => predicted.length)), recall / golds),
  };
}

/** The measures of OKE 2017 as GERBIL computes them, and "Links", which is A2KB over linked mentions only. */
export function scoreAll(pairings: readonly Pairing[], identity: Identity): Record<string, Score> {
  const isSame = sameEntity(identity);
  const linksRightly: Matcher = (a, b) => overlaps(a, b) && isSame(a, b);
  const onGoldSpans = pairings.map(({ gold, predicted }) => ({
    gold,
    predicted: predicted.filter((mention) => gold.some((other) => sameSpan(mention, other))),
  }));
  const linked = pairings.map(({ gold, predicted }) => ({
    gold: gold.filter(({ uri }) => uri),
    predicted: predicted.filter(({ uri }) => uri),
  }));
  const hasLinks = pairings.some(({ gold }) => gold.some(({ uri }) => uri !== undefined));
  return {
    Recognition: pooled(pairings, overlaps),
    'Exact spans': pooled(pairings, sameSpan),
    ...(hasLinks && {
      A2KB: pooled(pairings, linksRightly),
      D2KB: pooled(onGoldSpans, (a, b) => sameSpan(a, b) && isSame(a, b)),
      Links: pooled(linked, linksRightly),
    }),
    ...typeScores(pairings),
  };
}
