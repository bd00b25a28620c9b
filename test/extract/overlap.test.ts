import fc from 'fast-check';
import { expect, it } from 'vitest';
import type { Extraction } from '../../server/src/extract/extractor';
import { spanProbabilities } from '../../server/src/extract/lattice';
import { mergeOverlaps, preferLikeliest } from '../../server/src/extract/overlap';
import { tokenize } from '../../server/src/text/tokens';

const text = 'the United States of America today';
const passage = { text, kind: 'paragraph' as const, tokens: tokenize(text), matches: [] };
const span = (first: number, last: number, type?: string, probability = 1): Extraction => ({
  first,
  last,
  type,
  probability,
  kind: 'entity',
});

it("merges overlaps into their union, as the paper does, and takes the extractors' vote", () => {
  const found = [[span(1, 2, 'Organisation')], [span(2, 4, 'Place')], [span(4, 4, 'Place')]];
  expect(mergeOverlaps(found, passage)).toMatchObject([{ first: 1, last: 4, type: 'Place' }]);
});

it('breaks a tie of votes by priority', () => {
  expect(mergeOverlaps([[span(2, 4, 'Organisation')], [span(1, 2, 'Place')], [span(1, 1)]], passage)).toMatchObject([
    { type: 'Organisation' },
  ]);
});

it("prefers the likeliest span by default, and the user's term to that", () => {
  const tagged = [span(1, 2, 'Place', 0.3), span(1, 4, 'Place', 0.6)];
  expect(preferLikeliest([tagged], passage)).toEqual([tagged[1]]);
  expect(preferLikeliest([[{ ...span(4, 5), isCertain: true }], tagged], passage)).toMatchObject([
    { last: 2 },
    { first: 4 },
  ]);
});

it('gives each span the probability that listing every reading gives', () =>
  fc.assert(
    fc.property(
      fc.array(fc.tuple(fc.nat(5), fc.nat(2), fc.integer({ min: -3, max: 3 })), { maxLength: 7 }),
      (drawn) => {
        const spans = drawn
          .map(([first, more, weight]) => ({ first, last: first + more, weight }))
          .sort((a, b) => a.first - b.first);
        const readings = Array.from({ length: 2 ** spans.length }, (_, bits) =>
          spans.filter((_, i) => bits & (1 << i)),
        ).filter((chosen) => chosen.every((one, i) => i === 0 || chosen[i - 1].last < one.first));
        const mass = (some: typeof readings) =>
          some.reduce((sum, chosen) => sum + Math.exp(chosen.reduce((total, { weight }) => total + weight, 0)), 0);
        spanProbabilities(
          spans,
          spans.map(({ weight }) => weight),
        ).forEach((probability, i) =>
          expect(probability).toBeCloseTo(
            mass(readings.filter((chosen) => chosen.includes(spans[i]))) / mass(readings),
            6,
          ),
        );
      },
    ),
    { seed: 1 },
  ));
