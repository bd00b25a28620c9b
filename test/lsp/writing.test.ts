import { describe, expect, it } from 'vitest';
import type { CodeAction, CompletionList, TextEdit } from 'vscode-languageserver-protocol';
import { folderWith } from '../support/files';
import { DBR, startEditor, useEditor } from '../support/lsp';

const small = useEditor();
const link = (name: string) => `[${name}](${DBR}${name})`;

describe('linking', () => {
  it('takes the first mention of each entity that has no link, outside headings', async () => {
    const tab = small.open(`# Trip to Oslo\n\nWe saw Oslo and Lima. We left Oslo for ${link('Lima')}.`);
    await tab.act('Oslo', 'Link the first mention');
    expect(tab.text).toBe(`# Trip to Oslo\n\nWe saw ${link('Oslo')} and Lima. We left Oslo for ${link('Lima')}.`);
  });

  it('leaves wikilinks, tags, footnotes and images alone', async () => {
    const text = 'See [[Oslo]], [[Lima|Quito]], #Berlin, a note[^Rome] and ![Cairo](c.png).\n\n[^Rome]: A note.';
    expect(await small.open(text).link('all')).toBe(false);
  });

  it.each([
    'We saw *!*Oslo today.',
    'We saw **Oslo*) today.',
    'We saw Oslo~~!~~',
    '|a|b|\n|-|-|\n|c|d|\n    We saw Oslo',
  ])('leaves %j alone, whose markup a link would change', async (text) =>
    expect(await small.open(text).link('all')).toBe(false),
  );

  it('links inside emphasis', async () => {
    const tab = small.open('We saw (*Oslo*), and **went on to Lima**.');
    await tab.link('all');
    expect(tab.text).toBe(`We saw (*${link('Oslo')}*), and **went on to ${link('Lima')}**.`);
  });

  it('reuses a reference, and removes it with its last link', async () => {
    const tab = (await startEditor({ linkStyle: 'reference', linkTarget: 'wikipedia' })).open(
      'a.md',
      'We saw Oslo. We left Oslo.\n',
    );
    await tab.link('all');
    expect(tab.text).toBe('We saw [Oslo][oslo]. We left [Oslo][oslo].\n\n[oslo]: https://en.wikipedia.org/wiki/Oslo\n');
    await tab.act('Oslo', 'Remove link');
    await tab.act('[Oslo]', 'Remove link');
    expect(tab.text.trimEnd()).toBe('We saw Oslo. We left Oslo.');
  });

  it('says why it cannot link', async () => {
    const tab = small.open('See [old Porto](p.md).');
    const request = small.editor.request('adel/link', {
      uri: tab.uri,
      range: tab.rangeOf('Porto'),
      entity: `${DBR}Porto`,
    });
    await expect(request).rejects.toThrow('in a link already');
  });

  it('waits with the whole document until the action is picked, if the editor can', async () => {
    const capabilities = { textDocument: { codeAction: { resolveSupport: { properties: ['edit'] } } } };
    const editor = await startEditor({}, folderWith(), { capabilities });
    const tab = editor.open('a.md', 'We saw Oslo.');
    const action = (await tab.actions('Oslo', { triggerKind: 2 })).find(({ title }) => title === 'Link all mentions');
    expect(action!.edit).toBeUndefined();
    tab.apply((await editor.connection.sendRequest<CodeAction>('codeAction/resolve', action)).edit);
    expect(tab.text).toBe(`We saw ${link('Oslo')}.`);
  });
});

it('plain text has actions to correct, open and copy, and none to link', async () => {
  const tab = small.open('We saw Oslo.', 'txt');
  const actions = await tab.actions('Oslo');
  expect(actions.filter(({ edit }) => edit)).toEqual([]);
  expect(actions.map(({ title }) => title)).toEqual(expect.arrayContaining(['Choose another entity…', 'Copy URI']));
  await tab.act('Oslo', 'Open in DBpedia');
  expect(small.editor.received('window/showDocument')).toEqual([{ uri: `${DBR}Oslo`, external: true }]);
});

describe('completion', () => {
  const complete = async (marked: string) => {
    const tab = small.open(marked.replace('‸', ''));
    const items = (await tab.ask<CompletionList | null>('completion', marked.indexOf('‸')))?.items ?? [];
    tab.apply({ changes: { [tab.uri]: items.slice(0, 1).map(({ textEdit }) => textEdit as TextEdit) } });
    return items.length > 0 ? tab.text : undefined;
  };

  it.each([
    ['We saw [lisbon‸', `We saw ${link('Lisbon')}`],
    ['We saw [lisbon‸] today.', `We saw ${link('Lisbon')} today.`],
    ['We saw [lisb‸', `We saw ${link('Lisbon')}`],
    ['We saw [buenos a‸', `We saw [Buenos Aires](${DBR}Buenos_Aires)`],
    ['We saw Oslo. Then [‸]', `We saw Oslo. Then ${link('Oslo')}`],
  ])('offers an entity in %j', async (marked, result) => expect(await complete(marked)).toBe(result));

  it.each(['[[lisbon‸', '![lisbon‸', '[^lisbon‸', '`[lisbon‸`', '[lisbon‸](a.md)', 'Oslo.\n\n- [‸', 'lisbon‸'])(
    'offers nothing in %j',
    async (marked) => expect(await complete(marked)).toBeUndefined(),
  );
});

it('exports the unsaved text in every format', async () => {
  const { uri } = small.open('We saw Oslo.');
  const formats = await small.editor.request('adel/formats', {});
  expect(formats.map(({ name }) => name)).toEqual(
    expect.arrayContaining(['jsonl', 'nif', 'markdown', 'html', 'csv', 'conll', 'brat']),
  );
  for (const { name } of formats)
    expect(await small.editor.request('adel/export', { uri, format: name, target: `${uri}.out` }), name).toContain(
      'Oslo',
    );
});
