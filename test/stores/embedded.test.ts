import { spawnSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { openAnnotator } from '../../server/src/app/factory';
import { verifyIndex } from '../../server/src/app/index-admin';
import { findSources } from '../../server/src/app/sources';
import { buildIndex } from '../../server/src/indexing/builder';
import { MOST_POSTINGS } from '../../server/src/indexing/key-table';
import { LABEL } from '../../server/src/indexing/statements';
import { Casing, nameKey } from '../../server/src/knowledge/keys';
import { type AssembledIndex, Outlook } from '../../server/src/knowledge/knowledge-base';
import { packTraits, Part, POSTING_SIZE } from '../../server/src/knowledge/postings';
import { CoarseType } from '../../server/src/knowledge/types';
import { slotOf } from '../../server/src/stores/embedded-format';
import { writeEmbedded } from '../../server/src/stores/embedded-writer';
import { replaceIndex } from '../../server/src/stores/index-folder';
import { readManifest, writeManifest } from '../../server/src/stores/manifest';
import { openStore } from '../../server/src/stores/open';
import { wordsOf } from '../../server/src/text/tokens';
import { packagePath } from '../../shared/src/package-root';
import { DBPEDIA } from '../../shared/src/uris';
import { contentsOf, indexFiles, indexSources, labelledThings } from '../support/building';
import { CLI, folderWith } from '../support/files';
import { entitiesIn, expectMarked } from '../support/marked';

// Never rebuild this fixture: users have indexes like it. A new format gets a new one beside it.
const FORMAT_1 = packagePath('test/fixtures/index-format-1');
const keyOf = (name: string) => nameKey(wordsOf(name));

function copyOfFixture() {
  const folder = folderWith();
  cpSync(FORMAT_1, folder, { recursive: true });
  const generation = join(folder, readdirSync(folder).sort()[0]);
  return {
    folder,
    manifest: join(folder, 'manifest.json'),
    files: readdirSync(generation).map((name) => join(generation, name)),
  };
}

describe('an index in format 1', () => {
  it('still gives its entities', async () => {
    expect(await contentsOf(FORMAT_1)).toMatchObject([
      { uri: `${DBPEDIA}Norway`, type: CoarseType.Place, neighbours: ['Tromsø'] },
      {
        uri: `${DBPEDIA}Tromsø`,
        description: 'A harbour city in the Arctic.',
        types: expect.arrayContaining(['dbo:City', 'dbo:Place']) as unknown,
        topics: ['harbour', 'city', 'Arctic'].map((word) => wordsOf(word)[0].topic),
        columns: { 'dbo:wikiPageRedirects': ['Romsa'], 'dbo:wikiPageWikiLinkText': ['Paris of the North'] },
      },
    ]);
  });

  it('still finds its names', async () => {
    const annotator = await openAnnotator({ index: [FORMAT_1] });
    await expectMarked(annotator, 'We flew to ⟦Tromso→Tromsø⟧ in ⟦Norway⟧.');
    await annotator.close();
    const store = await openStore(FORMAT_1);
    const outlook = store.outlook(keyOf('Paris of the'));
    const records = await store.lookUp([keyOf('Paris of the North')]);
    await store.close();
    expect(outlook).toBe(Outlook.Prefix);
    expect(records).toMatchObject([{ total: 1, linked: 12, seen: 30 }]);
  });
});

describe('a damaged index', () => {
  const DAMAGED = /^The index in .* is damaged: .* Build it again/;

  it('gives a message wherever a bit of it has changed', async () => {
    await fc.assert(
      fc.asyncProperty(fc.nat(), fc.nat(255), fc.nat(7), async (file, at, bit) => {
        const { folder, files } = copyOfFixture();
        const path = files[file % files.length];
        const bytes = readFileSync(path);
        writeFileSync(path, bytes.with(at, bytes[at] ^ (1 << bit)));
        await expect(verifyIndex(folder, readManifest(folder))).rejects.toThrow(DAMAGED);
        const store = await openStore(folder);
        const reads = [store.lookUp([keyOf('Norway')]), store.entities([0]), store.columns([0])];
        await expect(Promise.all(reads)).rejects.toThrow(DAMAGED);
        await store.close();
      }),
      { seed: 1, numRuns: 40 },
    );
  });

  it.each<[string, (copy: ReturnType<typeof copyOfFixture>) => void]>([
    ['a file is missing', ({ files }) => rmSync(files[0])],
    ['a file is cut short', ({ files }) => truncateSync(files[2], 100)],
    ['its manifest is cut short', ({ manifest }) => truncateSync(manifest, statSync(manifest).size - 5)],
    ['its manifest is null', ({ manifest }) => writeFileSync(manifest, 'null')],
    [
      'its manifest is edited',
      ({ manifest }) => writeFileSync(manifest, readFileSync(manifest, 'utf8').replace('City', 'Band')),
    ],
  ])('gives a message when %s, and can be built again', async (_, damage) => {
    const copy = copyOfFixture();
    damage(copy);
    await expect(openStore(copy.folder)).rejects.toThrow(DAMAGED);
    await buildIndex(copy.folder, await findSources([folderWith({ 'a.nt': labelledThings(3) })], {}));
    expect(await contentsOf(copy.folder)).toHaveLength(3);
    expect(readdirSync(copy.folder)).toHaveLength(2);
  });

  it('is told from one in a store that only a newer ADEL has', async () => {
    const { folder } = copyOfFixture();
    writeManifest(folder, { ...readManifest(folder), store: { type: 'future' } as never });
    await expect(openStore(folder)).rejects.toThrow('needs the store "future". Update ADEL');
  });

  it('is told from one in a newer format', async () => {
    const { folder, manifest } = copyOfFixture();
    writeFileSync(manifest, '{"formatVersion": 99}');
    await expect(openStore(folder)).rejects.toThrow('was built by a newer ADEL (format 99). Update ADEL');
  });
});

describe('the embedded store', () => {
  it('keeps answering from its generation while a build replaces it', async () => {
    const { folder } = await indexFiles({ 'a.nt': labelledThings(500, 'Old') });
    const reader = await openStore(folder);
    await buildIndex(folder, await findSources([folderWith({ 'a.nt': labelledThings(3, 'New') })], {}));
    const [record] = await reader.lookUp([keyOf('Old 499')]);
    expect(await reader.entities([record!.postings[0]])).toMatchObject([{ label: 'Old 499' }]);
    await reader.close();
    expect(await contentsOf(folder)).toHaveLength(3);
  });

  it('keeps the best-known bearers of a name with 100,000 senses', async () => {
    const { folder } = await indexSources([
      {
        name: 'senses',
        size: 0,
        async read(sink) {
          for (let i = 0; i < 100_000; i++) sink.literal(`urn:smith:${i}`, LABEL, 'Smith');
          sink.fame('urn:smith:77777', 100);
          return 'vocabulary';
        },
      },
    ]);
    const store = await openStore(folder);
    const [record] = await store.lookUp([keyOf('Smith')]);
    expect(await store.entities([record!.postings[0]])).toMatchObject([{ uri: 'urn:smith:77777' }]);
    await store.close();
    expect([record?.total, record?.postings.length]).toEqual([100_000, MOST_POSTINGS * POSTING_SIZE]);
    const annotator = await openAnnotator({ index: [folder] });
    const [mention] = await entitiesIn(annotator, 'We met Smith.', { candidates: 5 });
    await annotator.close();
    expect(mention.candidates).toHaveLength(5);
  });

  it('answers from two million entities with a small heap', async () => {
    const folder = folderWith({ 'note.txt': 'We met Ottoline today.' });
    const index = generatedIndex(2_000_000, 'Ottoline');
    await replaceIndex(folder, async (generation) => {
      return { builtAt: '', sources: [], info: index.info(), store: await writeEmbedded(index, generation) };
    });
    const args = [CLI, 'annotate', 'note.txt', '--index', folder, '--format', 'jsonl', '--candidates', '1'];
    const { stdout } = spawnSync(process.execPath, ['--max-old-space-size=64', ...args], { cwd: folder });
    expect(stdout.toString()).toContain(`${DBPEDIA}Ottoline`);
  });
});

/** One real name among evenly spread keys. It goes round the builder, which would take ten times as long. */
function generatedIndex(count: number, name: string): AssembledIndex {
  const own = slotOf(keyOf(name), count);
  const traits = packTraits(0, 100, CoarseType.Person, Casing.Capitalised, Part.Whole);
  async function* batches<Item>(item: (id: number) => Item) {
    for (let from = 0; from < count; from += 1000) yield Array.from({ length: 1000 }, (_, i) => item(from + i));
  }
  const entity = (label: string) => ({
    uri: DBPEDIA + label,
    label,
    description: '',
    type: CoarseType.Person,
    types: [],
    popularity: 100,
    pageRank: 0.15,
    neighbours: [],
    topics: [],
    sameAs: [],
  });
  const key = (id: number) => (id === own ? keyOf(name) : Math.floor((id / count) * 2 ** 53));
  return {
    entities: () => batches((id) => ({ entity: entity(id === own ? name : `E${id}`), columns: {} })),
    keys: () =>
      batches((id) => ({ key: key(id), record: { postings: [id, 0, traits], total: 1, linked: 0, seen: 0 } })),
    prefixes: () => [],
    sizes: () => ({ keys: 2 * count, prefixes: 0 }),
    info: () => ({
      kind: 'dbpedia',
      columns: [LABEL],
      classes: [],
      counts: { entities: count, names: count, links: 0 },
    }),
  };
}
