import fc from 'fast-check';
import { expect, it } from 'vitest';
import { greedyCover } from '../../server/src/learning/column-cover';

it('drops a first choice that later ones make needless', () => {
  const sets = { wide: [1, 2, 3, 4], left: [1, 2, 5], right: [3, 4, 6] };
  expect(greedyCover(new Map(Object.entries(sets)))).toEqual(['left', 'right']);
});

it('covers every item with no set to spare, in any order of the items', () => {
  fc.assert(
    fc.property(fc.array(fc.uniqueArray(fc.nat(15))), (sets) => {
      const chosen = greedyCover(new Map(sets.entries()));
      const covered = (names: number[]) => new Set(names.flatMap((name) => sets[name])).size;
      expect(covered(chosen)).toBe(new Set(sets.flat()).size);
      for (const name of chosen)
        expect(covered(chosen.filter((other) => other !== name))).toBeLessThan(covered(chosen));
      expect(greedyCover(new Map(sets.map((items) => items.toReversed()).entries()))).toEqual(chosen);
    }),
    { seed: 1 },
  );
});
