import fc from 'fast-check';
import { expect, it } from 'vitest';
import { BitTable } from '../../server/src/link/bit-table';
import { topPlaces } from '../../server/src/link/ranking';
import { sortSmall } from '../../shared/src/sort-small';

it('a bit table answers as a map does, however it was filled before', () => {
  const table = new BitTable();
  const entries = fc.array(fc.tuple(fc.integer({ min: -300, max: 300 }), fc.nat(29)), { maxLength: 400, size: 'max' });
  fc.assert(
    fc.property(fc.oneof(entries, fc.constant([])), (entries) => {
      const keys = Array.from({ length: 601 }, (_, i) => i - 300);
      const expected = keys.map(() => 0);
      table.clear(entries.length);
      for (const [key, bit] of entries) {
        table.add(key, 1 << bit);
        expected[key + 300] |= 1 << bit;
      }
      expect(keys.map((key) => table.get(key))).toEqual(expected);
    }),
    { seed: 1, numRuns: 200 },
  );
});

it('the short sorts give the order of the built-in one, ties included', () =>
  fc.assert(
    fc.property(fc.array(fc.nat(5), { maxLength: 24 }), fc.integer({ min: 1, max: 30 }), (scores, limit) => {
      const compare = (a: number, b: number) => scores[b] - scores[a];
      const expected = [...scores.keys()].sort(compare);
      expect(sortSmall([...scores.keys()], compare)).toEqual(expected);
      expect(topPlaces(scores, limit)).toEqual(expected.slice(0, limit));
    }),
    { seed: 2, numRuns: 300 },
  ));
