import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { packagePath } from '../../shared/src/package-root';
import { folderWith } from '../support/files';
import { DBR, SOON, startEditor } from '../support/lsp';
import type { LspClient, Tab } from '../support/lsp-client';

const FILE = '.adel/choices.json';
const VERSION_1 = readFileSync(packagePath('test/fixtures/choices/version-1.json'), 'utf8');
const TRIP = 'We flew from Dublin to Oslo, and then to Paris.';

const saved = ({ folder }: LspClient, name = FILE) => readFileSync(join(folder, name), 'utf8');
const labels = async (tab: Tab) => (await tab.diagnostics()).map(({ message }) => message);

describe('the choices file', () => {
  it.each([
    ['as it is written', VERSION_1],
    ['with a path as Windows spells it', VERSION_1.replace('trips/', '.\\\\trips\\\\')],
    ['with a byte-order mark and Windows line endings', `\ufeff${VERSION_1.replaceAll('\n', '\r\n')}`],
  ])('is read in version 1, %s', async (_, text) => {
    const editor = await startEditor({}, folderWith({ [FILE]: text }));
    expect(await labels(editor.open('trips/north.md', TRIP))).toEqual([
      'Oslo (Place, no link)',
      'Paris, Texas (Place)',
    ]);
    expect(await labels(editor.open('other.md', TRIP))).toEqual(['Oslo (Place)', 'Paris, Texas (Place)']);
  });

  it('is written in version 1, sorted, by standard messages alone', async () => {
    const editor = await startEditor();
    const tab = editor.open('trips/north.md', TRIP);
    editor.answer = (titles) => titles.find((title) => /^Paris, Texas|workspace/.test(title));
    await tab.act('Paris', 'Choose another entity');
    await tab.act('Oslo', 'Not in the knowledge base (this document)');
    await tab.act('Dublin', 'Not an entity (this workspace)');
    expect(saved(editor)).toBe(VERSION_1);
    expect(readdirSync(join(editor.folder, '.adel'))).toEqual(['choices.json']);
  });

  it('is watched for edits from outside', async () => {
    const editor = await startEditor({}, folderWith({ [FILE]: '' }));
    const tab = editor.open('a.md', TRIP);
    expect(await tab.names()).toEqual(['Dublin', 'Oslo', 'Paris']);
    writeFileSync(join(editor.folder, FILE), VERSION_1);
    await expect.poll(() => tab.names(), SOON).toEqual(['Oslo', 'Paris']);
  });

  it.each([
    ['a merge conflict', VERSION_1.replace('    {', '<<<<<<< HEAD\n    {'), /choices\.json/],
    ['a cut-off end', VERSION_1.slice(0, 90), /choices\.json/],
    ['a stray word', VERSION_1.replace('"ignore"', 'ignore'), /choices\.json:6: not valid JSON/],
    ['a field too few', VERSION_1.replace('"formatVersion": 1,', ''), /formatVersion: it is missing/],
    ['an unknown action', VERSION_1.replace('ignore', 'forget'), /choices\.0\.action/],
    ['a newer format', VERSION_1.replace(': 1,', ': 2, "teams": [],'), /newer ADEL/],
    ['binary content', '\0\u0001\u0002', /choices\.json/],
  ])('is reported and never overwritten if it has %s', async (_, text, cause) => {
    const editor = await startEditor({}, folderWith({ [FILE]: text }));
    const tab = editor.open('a.md', TRIP);
    expect(await tab.names()).toEqual(['Dublin', 'Oslo', 'Paris']);
    await tab.act('Oslo', 'Not an entity (this workspace)');
    expect(editor.messages()).toEqual([expect.stringMatching(cause), expect.stringMatching(cause)]);
    expect(saved(editor)).toBe(text);
  });

  it('follows a document whose folder is renamed', async () => {
    const editor = await startEditor({}, folderWith({ [FILE]: VERSION_1 }));
    const [oldUri, newUri] = ['trips', 'travel'].map((name) => editor.open(name, '', 'none').uri);
    await editor.connection.sendNotification('workspace/didRenameFiles', { files: [{ oldUri, newUri }] });
    await expect.poll(() => saved(editor), SOON).toBe(VERSION_1.replace('trips/', 'travel/'));
  });
});

describe('a choice', () => {
  it('holds at once and for later mentions, and can be undone', async () => {
    const editor = await startEditor();
    const tab = editor.open('a.md', TRIP);
    const choice = { name: 'Paris', action: 'link', uri: `${DBR}Paris,_Texas`, label: 'Paris, Texas' } as const;
    await editor.execute('adel.action.choose', { uri: tab.uri, choice, scope: 'document' });
    expect(await tab.hover('Paris')).toContain('**Paris, Texas**');
    tab.type('\n\nIn France we saw Paris.');
    expect(await tab.hover(tab.text.lastIndexOf('Paris'))).toContain('**Paris, Texas**');
    await editor.execute('adel.action.undoChoice', {});
    expect(await tab.hover(tab.text.lastIndexOf('Paris'))).toContain('**Paris**');
    expect(await editor.request('adel/choices', { uri: tab.uri })).toEqual([]);
  });

  it('on a name leaves the choice on its lower-case twin alone', async () => {
    const editor = await startEditor();
    const tab = editor.open('a.md', 'We saw Paris, and plaster of paris.');
    const choices = [
      { name: 'Paris', action: 'link', uri: `${DBR}Paris,_Texas`, label: 'Paris, Texas' },
      { name: 'paris', action: 'ignore' },
    ] as const;
    for (const choice of choices)
      await editor.execute('adel.action.choose', { uri: tab.uri, choice, scope: 'workspace' });
    expect(await tab.hover('Paris')).toContain('**Paris, Texas**');
    await tab.act('paris', 'Undo my choice');
    expect(JSON.parse(saved(editor)).choices).toEqual([choices[0]]);
  });

  it('of an untitled document goes to no file', async () => {
    const editor = await startEditor();
    const tab = editor.open('untitled:Untitled-1', TRIP);
    await tab.act('Oslo', 'Not an entity (this document)');
    expect(await tab.hover('Oslo')).toBeUndefined();
    await tab.act('Oslo', 'Undo my choice');
    expect(await tab.hover('Oslo')).toContain('**Oslo**');
    expect(existsSync(join(editor.folder, '.adel'))).toBe(false);
  });
});

describe('adding to my glossary', () => {
  const term = { name: 'night owl', definition: 'On call, at "night".', link: 'https://example.org/owl' };

  it('starts a glossary, which is used at once', async () => {
    const editor = await startEditor();
    const tab = editor.open('a.md', 'Ask the night owl.');
    await editor.execute('adel.action.addToGlossary', { uri: tab.uri, term });
    expect(await tab.hover('owl')).toContain('On call, at "night".');
    await editor.execute('adel.action.addToGlossary', { uri: tab.uri, term });
    expect(editor.messages()[1]).toContain('glossary.csv:2: the glossary has "night owl" already');
  });

  it("keeps the layout of the workspace's own", async () => {
    const before = 'URL;Name\r\nhttps://example.org/z;Zorblat';
    const editor = await startEditor({ index: ['terms.csv'] }, folderWith({ 'terms.csv': before }));
    await editor.execute('adel.action.addToGlossary', { uri: editor.open('a.md', '').uri, term });
    expect(saved(editor, 'terms.csv')).toBe(`${before}\r\nhttps://example.org/owl;night owl\r\n`);
    expect(editor.messages()[0]).toContain('no column for the description');
  });
});
