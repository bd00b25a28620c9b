import { existsSync, readdirSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { indexOfSource } from '../../server/src/app/source-cache';
import { readManifest } from '../../server/src/stores/manifest';
import { contentsOf, labelledThings } from '../support/building';
import { folderWith, startAdel } from '../support/files';

const glossary = (text = 'Term,Note\nowl,a\nlark,b\n') => join(folderWith({ 'terms.csv': text }), 'terms.csv');

async function use(path: string) {
  const notices: string[] = [];
  const folder = await indexOfSource(path, (notice) => notices.push(notice));
  const labels = (await contentsOf(folder)).map(({ label }) => label);
  return { folder, labels, notices, store: readManifest(folder).store };
}

describe('a source file given as an index', () => {
  it('is indexed once, and reports its skipped lines at every use', async () => {
    const path = glossary('Term,Note\nowl,a\n,lost\nlark,b\n');
    const first = await use(path);
    expect(first.notices).toEqual([`${path}:3: skipped: it has no name`]);
    expect(await use(path)).toEqual(first);
  });

  it('is indexed again when it or its mapping changes', async () => {
    const path = glossary();
    await use(path);
    writeFileSync(path, 'Term,Note\nemu,a\nlark,b\n');
    expect((await use(path)).labels).toEqual(['emu', 'lark']);
    writeFileSync(path.replace(/csv$/, 'mapping.json'), '{"label": "Note"}');
    expect((await use(path)).labels).toEqual(['a', 'b']);
  });

  it('is an error once it is broken, and never its old index', async () => {
    const path = glossary();
    await use(path);
    writeFileSync(path, 'Term\n"owl\n');
    await expect(use(path)).rejects.toThrow('never closed');
  });

  it.each(['source.json', 'manifest.json', 'keys'])('is indexed again when the cached %s is damaged', async (name) => {
    const path = glossary();
    const { folder } = await use(path);
    const file = readdirSync(folder, { recursive: true, encoding: 'utf8' }).find((one) => one.endsWith(name));
    writeFileSync(join(folder, file!), 'x'.repeat(1024));
    expect((await use(path)).labels).toEqual(['lark', 'owl']);
  });

  it('serves several processes that start together', async () => {
    const folder = folderWith({ 'things.nt': labelledThings(3000, 'Gadget'), 'note.txt': 'We sold Gadget 2999.' });
    const args = ['annotate', join(folder, 'note.txt'), '--index', join(folder, 'things.nt')];
    for (const result of await Promise.all([1, 2, 3].map(() => startAdel(args).ended))) {
      expect(result.stderr).toBe('');
      expect(result.stdout).toContain('https://example.org/2999');
    }
  });

  it('loses its index some time after it is deleted', async () => {
    const path = glossary();
    const { folder } = await use(path);
    rmSync(path);
    await use(glossary());
    expect(existsSync(folder)).toBe(false);
  });

  it('is refused if it is large', async () => {
    const path = glossary();
    truncateSync(path, 50_000_001);
    await expect(use(path)).rejects.toThrow('too large to index on the fly');
  });
});
