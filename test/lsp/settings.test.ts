import { cpSync, readdirSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { CancellationTokenSource } from 'vscode-languageserver-protocol';
import { contributes } from '../../package.json';
import { readSettings, SETTING_VALUES } from '../../shared/src/settings';
import { folderWith } from '../support/files';
import { SOON, startEditor } from '../support/lsp';
import { ARCHIVES, musicBrainz } from '../support/musicbrainz-mirror';
import { buildSmallIndex } from '../support/small-index';

const glossary = (definition: string) => `Term,Definition\nZorblat,${definition}\n`;

it('the manifest has the defaults and values that the server has', () => {
  const declared: Record<string, object> = contributes.configuration.properties;
  for (const [key, value] of Object.entries(readSettings({})))
    expect(declared[`adel.${key}`]).toHaveProperty('default', value);
  for (const [key, values] of Object.entries(SETTING_VALUES))
    expect(declared[`adel.${key}`]).toHaveProperty('enum', values);
});

describe('when names are marked', () => {
  it('on saving', async () => {
    const tab = (await startEditor({ run: 'onSave' })).open('a.md', 'We saw Oslo.');
    await tab.diagnostics();
    tab.type(' We saw Lima.');
    expect(await tab.hover('Lima')).toContain('**Lima**');
    tab.notify('didSave');
    expect(await tab.names()).toEqual(['Oslo', 'Lima']);
  });

  it.each([{ run: 'manual' }, { excludePatterns: ['*.md'] }, { excludePatterns: ['./drafts/'] }])(
    'on request, with %j',
    async (settings) => {
      const editor = await startEditor(settings);
      const tab = editor.open('drafts/a.md', 'We saw Oslo. We left Oslo.');
      expect([await tab.names(), await tab.hover('Oslo')]).toEqual([[], undefined]);
      expect(await editor.request('adel/annotate', { uri: tab.uri })).toEqual({
        entities: 1,
        mentions: 2,
        canLink: true,
      });
      expect(await tab.names()).toEqual(['Oslo', 'Oslo']);
    },
  );
});

describe('indexes', () => {
  it('change without a restart, as does a glossary', async () => {
    const editor = await startEditor({}, folderWith({ 'g.csv': glossary('Old') }));
    const tab = editor.open('a.md', 'We saw Zorblat.');
    await tab.diagnostics();
    editor.configure({ index: ['g.csv'] });
    expect(await tab.hover('Zorblat')).toContain('Old');
    writeFileSync(join(editor.folder, 'g.csv'), glossary('Newer'));
    await expect.poll(() => tab.hover('Zorblat'), SOON).toContain('Newer');
  });

  it('differ between the folders of a workspace', async () => {
    const root = folderWith({ 'one/g.csv': glossary('First'), 'two/h.csv': glossary('Second') });
    const folders = { [join(root, 'one')]: { index: ['g.csv'] }, [join(root, 'two')]: { index: ['h.csv'] } };
    const editor = await startEditor({}, root, { folders });
    expect(await editor.open('a.md', 'Zorblat').hover(0)).toContain('First');
    expect(await editor.open('../two/a.md', 'Zorblat').hover(0)).toContain('Second');
  });

  it('say once what to do when one is missing or damaged', async () => {
    const folder = folderWith();
    cpSync(await buildSmallIndex(), join(folder, 'cut'), { recursive: true });
    const files = readdirSync(folder, { recursive: true, encoding: 'utf8' });
    truncateSync(
      join(
        folder,
        files.find((file) => file.endsWith('entities'))!,
      ),
      10,
    );
    const editor = await startEditor({ index: ['nowhere'] }, folder);
    const tab = editor.open('a.md', 'We saw Oslo.');
    await editor.open('b.md', 'We saw Lima.').diagnostics();
    await editor.until(() => editor.messages()[0]);
    editor.configure({ index: ['./cut'] });
    await editor.until(() => editor.messages()[1]);
    expect(editor.messages()).toEqual([
      expect.stringMatching(/no index "nowhere".*adel index build/),
      expect.stringMatching(/damaged.*[Bb]uild/),
    ]);
    expect(await tab.hover('Oslo')).toBeUndefined();
  });

  it('report the rows of a glossary that are skipped', async () => {
    const editor = await startEditor(
      { index: ['g.nt'] },
      folderWith({
        'g.nt': `${'<http://e.org/z> <http://www.w3.org/2000/01/rdf-schema#label> "Zorblat" .\n'.repeat(9)}broken\n`,
      }),
    );
    expect(await editor.open('a.md', 'Zorblat').names()).toEqual(['Zorblat']);
    await expect.poll(() => editor.messages(), SOON).toEqual([expect.stringContaining('g.nt:10')]);
  });

  it("of an untrusted workspace are its own tables and the user's own choice", async () => {
    const outside = folderWith({ 'secret.csv': 'Term\nQuuxly\n', 'mine.csv': 'Term\nWibblex\n' });
    const folder = folderWith({ 'g.csv': glossary('Own'), 'p.json': '{}', 'index/manifest.json': '{}' });
    symlinkSync(outside, join(folder, 'link'), 'junction');
    const refused = [join(outside, 'secret.csv'), 'link/secret.csv', './index'];
    const mine = join(outside, 'mine.csv');
    const editor = await startEditor(
      { index: ['g.csv', mine, ...refused], profile: 'p.json', untrusted: { index: [mine] } },
      folder,
    );
    const found = await editor.open('a.md', 'We saw Zorblat, Quuxly and Wibblex.').diagnostics();
    expect(
      found.filter(({ message }) => !message.includes('no link')).map(({ message }) => message.split(' ')[0]),
    ).toEqual(['Zorblat', 'Wibblex']);
    await expect
      .poll(() => editor.messages(), SOON)
      .toEqual([...refused, 'p.json'].map((value) => `ADEL: "${value}" is not used until you trust this workspace.`));
  });
});

describe('a build', () => {
  it('reports progress, and its index is used at once', async () => {
    const editor = await startEditor({ index: ['team'] }, folderWith({ 'g.csv': glossary('Built') }));
    const tab = editor.open('a.md', 'We saw Zorblat.');
    await tab.diagnostics();
    const result = await editor.request('adel/buildIndex', { name: 'team', sources: [join(editor.folder, 'g.csv')] });
    expect(result).toMatchObject({ entities: 1, skipped: 0 });
    expect(editor.received('adel/buildProgress')[0]).toMatchObject({ name: 'team' });
    expect(await editor.request('adel/indexes', {})).toContainEqual({ name: 'team', summary: '1 entity' });
    expect(await tab.hover('Zorblat')).toContain('Built');
  });

  it('downloads a dump, after giving its size', async () => {
    const editor = await startEditor();
    const download = { dump: 'musicbrainz', mirror: await musicBrainz() } as const;
    expect(await editor.request('adel/downloadSize', download)).toBe(Buffer.concat([...ARCHIVES.values()]).length);
    expect(await editor.request('adel/buildIndex', { name: 'music', ...download })).toMatchObject({ entities: 3 });
  });

  it('leaves the previous index whole when it fails or is cancelled, and the server answers meanwhile', async () => {
    const rows = Array.from(
      { length: 200_000 },
      (_, i) => `<http://e.org/${i}> <http://www.w3.org/2000/01/rdf-schema#label> "Thing ${i}" .\n`,
    );
    const editor = await startEditor(
      { index: ['kept'] },
      folderWith({ 'g.csv': glossary('Kept'), 'big.nt': rows.join('') }),
    );
    const build = (file: string) => ({ name: 'kept', sources: [join(editor.folder, file)] });
    await editor.request('adel/buildIndex', build('g.csv'));
    await expect(editor.request('adel/buildIndex', build('absent.csv'))).rejects.toThrow('absent.csv');

    const tab = editor.open('a.md', 'We saw Zorblat.');
    await tab.diagnostics();
    const [cancel, before] = [new CancellationTokenSource(), editor.received('adel/buildProgress').length];
    const running = editor.connection.sendRequest('adel/buildIndex', build('big.nt'), cancel.token);
    await editor.until(() => editor.received('adel/buildProgress')[before]);
    expect(await tab.hover('Zorblat')).toContain('Kept');
    cancel.cancel();
    await expect(running).rejects.toThrow('cancelled');
    expect(await tab.hover('Zorblat')).toContain('Kept');
  });
});
