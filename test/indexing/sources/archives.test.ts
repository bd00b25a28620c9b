import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { packagePath } from '../../../shared/src/package-root';
import { indexFiles, labelledThings } from '../../support/building';

// Node packs neither bzip2 nor xz. Each fixture is two streams, of the first 20 and the last 10 of 30 labelled things.
const fixture = (ending: string) => readFileSync(packagePath(`test/fixtures/archives/things.nt.${ending}`));
const ARCHIVES = { gz: gzipSync(labelledThings(30)), bz2: fixture('bz2'), bzip2: fixture('bz2'), xz: fixture('xz') };

describe.each(Object.entries(ARCHIVES))('an archive ending in .%s', (ending, bytes) => {
  const name = `things.nt.${ending}`;

  it('is read to the end of its last stream', async () => {
    const { entities } = await indexFiles({ [name]: bytes });
    expect(entities).toEqual((await indexFiles({ 'things.nt': labelledThings(30) })).entities);
  });

  it.each([0, 5, 60, -20, -1])('is an error when it is cut at %i', async (end) => {
    await expect(indexFiles({ [name]: bytes.subarray(0, end) })).rejects.toThrow(`${name}: the archive is cut short`);
  });

  it('is an error when a byte of it has changed', async () => {
    await expect(indexFiles({ [name]: bytes.with(100, bytes[100] ^ 16) })).rejects.toThrow('cut short or damaged');
  });
});

describe('a file that is no source', () => {
  it('is refused if it is an archive bomb', async () => {
    const bomb = gzipSync(Buffer.alloc(20_000_000));
    await expect(indexFiles({ 'a.nt.gz': bomb })).rejects.toThrow('unpacks to over 500 times its size');
  });

  const [noise] = fc.sample(fc.uint8Array({ minLength: 20_000, maxLength: 20_000 }), { seed: 1 });
  it.each(['ttl', 'nt', 'csv', 'rdf', 'jsonld', 'nt.gz', 'png'])('is refused if it is binary, as .%s', async (end) => {
    await expect(indexFiles({ [`a.${end}`]: noise })).rejects.toMatchObject({ name: 'AdelError' });
  });
});
