import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Sorter } from '../../server/src/indexing/sorter';
import { Scratch } from '../../server/src/indexing/spool';
import { ByteWriter } from '../../server/src/stores/bytes';
import { folderWith } from '../support/files';

it('groups records by ascending key, each group in the order in which it was added', () => {
  const key = fc.oneof(fc.maxSafeNat(), fc.nat(20));
  // Long enough for some of the records to go to disk.
  const padding = 'x'.repeat(5000);
  fc.assert(
    fc.property(fc.array(key, { maxLength: 200, size: 'max' }), fc.boolean(), (keys, isSkewed) => {
      const scratch = new Scratch(join(folderWith(), 'scratch'));
      const sorter = new Sorter(scratch, 2 ** 53, isSkewed);
      keys.forEach((one, i) => sorter.add(one, new ByteWriter().whole(i).text(padding)));
      const groups = [...sorter.groups((one, records) => [one, records.map((record) => record.whole())])].flat();
      scratch.close();
      const distinct = [...new Set(keys)].sort((a, b) => a - b);
      expect(groups).toEqual(distinct.map((one) => [one, [...keys.keys()].filter((i) => keys[i] === one)]));
    }),
    { seed: 1, numRuns: 30 },
  );
});
