import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import MarkdownIt from 'markdown-it';
import { describe, expect, it } from 'vitest';
import type { Location } from 'vscode-languageserver-protocol';
import type { Notifications } from '../../shared/src/messages';
import { folderWith } from '../support/files';
import { DBR, startEditor, useEditor } from '../support/lsp';

const small = useEditor();

describe('a hover', () => {
  it('has the label, type, description, links, confidence, reasons and other candidates', async () => {
    const card = await small.open('The planet Mercury has no moons.').hover('Mercury');
    expect(card!.split('\n\n')).toEqual([
      '**Mercury (planet)** · Place',
      'Planet closest to the Sun, without moons',
      `[DBpedia](${DBR}Mercury_(planet)) · [Wikipedia](https://en.wikipedia.org/wiki/Mercury_(planet))`,
      '---',
      expect.stringMatching(/\d+% confidence\._ \S/),
      expect.stringContaining(`[Mercury (element)](${DBR}Mercury_(element))`),
    ]);
  });

  it('offers a MusicBrainz search for a band', async () => {
    expect(await small.open('We saw Simon & Garfunkel.').hover('Simon')).toContain(
      '(https://musicbrainz.org/search?query=Simon+%26+Garfunkel&type=artist)',
    );
  });

  it('shows the value of a date or number, which has no mark', async () => {
    const tab = small.open('On 3 May 2021 we sold 1,200 pears.');
    expect([await tab.hover('May'), await tab.hover('1,200')]).toEqual([
      '**Date** · `2021-05-03`',
      '**Number** · `1200`',
    ]);
    expect(await tab.hover('pears')).toBeUndefined();
    expect(await tab.names()).toEqual([]);
  });

  it('reflects the latest text, while half a word gets no mark', async () => {
    const tab = small.open('We flew to ');
    await tab.diagnostics();
    tab.type('Guinea-Bissau');
    expect(await tab.hover('Guinea')).toContain('**Guinea-Bissau**');
    expect(await tab.names()).toEqual(['Guinea-Bissau']);
    expect(tab.published().map(({ diagnostics }) => diagnostics.length)).toEqual([0, 1]);
  });

  it('shows text from an index as text, and links only to the web and the workspace', async () => {
    const markup = '<img src=x> ![a](https://example.org/a.png) [b](command:quit) **c** www.example.org';
    const rows = [
      `Zorblat,${markup},javascript:alert(1)`,
      'Quuxly,,../outside.md',
      'Frobnitz,,file:///etc/hosts',
      'Wibblex,,docs/w.md',
    ];
    const folder = folderWith({ 'g.csv': ['Term,Definition,Link', ...rows].join('\n'), 'docs/w.md': '' });
    const tab = (await startEditor({ index: ['g.csv'] }, folder)).open(
      'a.md',
      'Zorblat, Quuxly, Frobnitz and Wibblex.',
    );
    const markdown = new MarkdownIt({ html: true, linkify: true });
    expect(markdown.render((await tab.hover('Zorblat'))!)).toContain(`<p>${markdown.utils.escapeHtml(markup)}</p>`);
    for (const name of ['Zorblat', 'Quuxly', 'Frobnitz'])
      expect(await tab.hover(name)).not.toMatch(/javascript:|outside|\/etc\//);
    await tab.link('all');
    expect(tab.text).not.toMatch(/javascript:|outside|\/etc\//);
    expect(tab.text).toContain('[Wibblex](docs/w.md)');
  });
});

it('marks are grouped by type and state, and go when the document is closed', async () => {
  const tab = small.open('Our intern Ottoline Varga-Pryce toured Siemens.');
  await tab.diagnostics();
  const marks = () =>
    small.editor.received<Notifications['adel/marks']>('adel/marks').findLast(({ uri }) => uri === tab.uri);
  expect(marks()!.groups).toEqual([
    { type: 'Person', state: 'nil', ranges: [0, 11, 0, 31] },
    { type: 'Organisation', state: 'linked', ranges: [0, 39, 0, 46] },
  ]);
  tab.notify('didClose');
  expect((await small.editor.until(() => tab.published()[1])).diagnostics).toEqual([]);
  expect(marks()!.groups).toEqual([]);
});

it('highlights show the other mentions of an entity', async () => {
  const tab = small.open('Jean Sibelius left Helsinki. Sibelius was tired.');
  const found = await tab.ask<Location[]>('documentHighlight', 'Jean');
  expect(found.map(({ range }) => tab.textAt(range))).toEqual(['Jean Sibelius', 'Sibelius']);
});

describe('across a workspace', () => {
  const FILES = {
    'a.md': 'This was saved.',
    'sub/b.txt': 'Later Varga-Pryce said that she liked Oslo.',
    'drafts/c.md': 'We like Oslo.',
    'node_modules/d.md': 'We like Oslo.',
    'binary.md': '\0\0Oslo',
  };
  const start = async () => {
    const editor = await startEditor({ excludePatterns: ['drafts'] }, folderWith(FILES));
    return { editor, tab: editor.open('a.md', 'Our intern Ottoline Varga-Pryce flew to Oslo.') };
  };

  it('references find linked and unlinked names, in unsaved text and in files as they change', async () => {
    const { editor, tab } = await start();
    const files = async (name: string) =>
      (await tab.ask<Location[]>('references', name)).map(({ uri }) => uri.replace(/.*\//, ''));
    expect(await files('Oslo')).toEqual(['a.md', 'b.txt']);
    expect(await files('Ottoline')).toEqual(['a.md', 'b.txt']);
    writeFileSync(join(editor.folder, 'sub/b.txt'), 'Nothing.');
    expect(await files('Oslo')).toEqual(['a.md']);
  });

  it('entities are counted, and lead to their mentions', async () => {
    const { editor } = await start();
    expect(await editor.request('adel/entities', { scope: 'workspace' })).toMatchObject([
      { label: 'Oslo', type: 'Place', count: 2, isNil: false },
      { label: 'Ottoline Varga-Pryce', type: 'Person', count: 2, isNil: true },
    ]);
    const [, other] = await editor.request('adel/mentions', { scope: 'workspace', key: `${DBR}Oslo` });
    expect(other).toMatchObject({ preview: 'said that she liked Oslo.', range: { start: { line: 0, character: 38 } } });
  });
});
