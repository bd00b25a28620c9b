import { statSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { ByteWriter } from '../../server/src/stores/bytes';
import { PagedFile, PagedFileWriter } from '../../server/src/stores/paged-file';
import { RecordFile, RecordFileWriter } from '../../server/src/stores/record-file';
import { folderWith } from '../support/files';

it('reads back any records, within and across pages', () => {
  const text = fc.tuple(fc.string({ unit: 'grapheme' }), fc.nat(300)).map(([part, times]) => part.repeat(times));
  const records = fc.array(fc.tuple(fc.maxSafeNat(), text), { maxLength: 40, size: 'max' });
  fc.assert(
    fc.property(records, fc.constantFrom(1, 4, 16), (written, stride) => {
      const folder = folderWith();
      const files: (PagedFileWriter | PagedFile)[] = [];
      const kept = <File extends (typeof files)[number]>(file: File) => (files.push(file), file);
      const writer = new RecordFileWriter((name) => kept(new PagedFileWriter(join(folder, name))), 'data', stride);
      for (const [number, value] of written) writer.add(new ByteWriter().whole(number).text(value));
      writer.markOffset();
      for (const file of files) (file as PagedFileWriter).finish();
      const open = (path: string) => kept(new PagedFile(path, statSync(path).size, () => new Error('Damaged.')));
      const reader = new RecordFile((name) => open(join(folder, name)), 'data', stride);
      const read = written.map((_, i) => {
        const record = reader.read(i);
        return [record.whole(), record.text()];
      });
      for (const file of files) file.close();
      expect(read).toEqual(written);
    }),
    { seed: 1, numRuns: 40 },
  );
});
