import { join } from 'node:path';
import MarkdownIt from 'markdown-it';
import { describe, expect, it } from 'vitest';
import { DiagnosticSeverity } from 'vscode-languageserver-protocol';
import { folderWith } from '../support/files';
import { DBR, SOON, startEditor, useEditor } from '../support/lsp';

// Faults that users of similar tools have reported, as an editor meets them. test/pipeline/cases.test.ts has the rest.

const render = (text: string) => new MarkdownIt({ html: true }).render(text);

describe('on a small index', () => {
  const small = useEditor();
  const rangesIn = async (text: string) =>
    (await small.open(text).diagnostics()).map(
      ({ range: { start, end } }) => `${start.line}:${start.character}-${end.line}:${end.character}`,
    );
  const linked = async (text: string) => {
    const tab = small.open(text);
    await tab.link('all');
    return tab.text;
  };

  it.each([
    ['🎻🎻 Sibelius left Helsinki.', ['0:5-0:13', '0:19-0:27']],
    ['👩‍🚀 Houston called.', ['0:6-0:13']],
    ['Notes\r\n\r\nWe met in\r\nLisbon.', ['3:0-3:6']],
    ['Oslo was cold, Oslo was dark, and I miss Oslo.', ['0:0-0:4', '0:15-0:19', '0:41-0:45']],
    ['See <https://example.org/Lisbon> before visiting Lisbon.', ['0:49-0:55']],
    ['> We landed in Buenos\n> Aires at dawn.', ['0:15-1:7']],
    ['---\ncity: Vienna\n---\nVienna sleeps.', ['3:0-3:6']],
    ['Then Zu\u0308rich called.', ['0:5-0:12']],
  ])('marks the exact range in %j', async (text, ranges) => expect(await rangesIn(text)).toEqual(ranges));

  it('edits keep Windows line endings', async () => {
    const tab = (await startEditor({ linkStyle: 'reference' })).open('a.md', 'Notes\r\n\r\nWe met in\r\nLisbon.');
    await tab.act('Lisbon', 'Link “Lisbon”');
    expect(tab.text).toBe(`Notes\r\n\r\nWe met in\r\n[Lisbon][lisbon].\r\n\r\n[lisbon]: ${DBR}Lisbon\r\n`);
  });

  it('linking a wrapped name keeps the quotation', async () => {
    expect(render(await linked('> We landed in Buenos\n> Aires at dawn.'))).toBe(
      `<blockquote>\n<p>We landed in <a href="${DBR}Buenos_Aires">Buenos\nAires</a> at dawn.</p>\n</blockquote>\n`,
    );
  });

  it('puts no link inside a link, and a second run changes nothing', async () => {
    const tab = small.open('<a href="/trip">Madrid</a>, [old Porto](p.md) and Seville.');
    await tab.act('Seville', 'Link all mentions');
    expect(tab.text).toBe(`<a href="/trip">Madrid</a>, [old Porto](p.md) and [Seville](${DBR}Seville).`);
    expect(await tab.link('all')).toBe(false);
  });

  it('keeps the columns of a table', async () => {
    const html = render(await linked('| From | To |\n|---|---|\n| New | York |\n| Lima | Quito |'));
    expect(html.match(/<td>/g)).toHaveLength(4);
    expect(html).toContain(`<td><a href="${DBR}Lima">Lima</a></td>\n<td><a href="${DBR}Quito">Quito</a></td>`);
  });

  it('escapes a pipe in an address', async () => {
    const folder = folderWith({ 'g.csv': 'Term,Link\nZorblat,https://example.org/a|b\n' });
    const tab = (await startEditor({ index: ['g.csv'] }, folder)).open('a.md', '| A | B |\n|---|---|\n| Zorblat | x |');
    await tab.link('all');
    expect(render(tab.text)).toContain('<td><a href="https://example.org/a%7Cb">Zorblat</a></td>\n<td>x</td>');
  });

  it('survives odd brackets at every position', async () => {
    const tab = small.open('Seats [][][][] [[ ]( in Dublin');
    for (let at = 0; at <= tab.text.length; at++) {
      await tab.ask('completion', at);
      await tab.ask('codeAction', at, { range: tab.rangeOf(at), context: { diagnostics: [] } });
    }
    expect(await tab.names()).toEqual(['Dublin']);
  });

  it('the hover and the inserted link keep the last parenthesis', async () => {
    const tab = small.open('The planet Mercury has no moons.');
    const href = `href="${DBR}Mercury_(planet)"`;
    expect(render((await tab.hover('Mercury'))!)).toContain(href);
    await tab.act('Mercury', 'Link “Mercury”');
    expect(render(tab.text)).toContain(href);
  });

  it('encodes nothing twice, and knows an encoded link for the same entity', async () => {
    expect(render(await linked('Simon & Garfunkel played São Paulo.')).match(/href="[^"]*"/g)).toEqual([
      `href="${DBR}Simon_&amp;_Garfunkel"`,
      `href="${DBR}S%C3%A3o_Paulo"`,
    ]);
    expect(await small.open(`[São Paulo](${DBR}S%C3%A3o_Paulo) is big. I like São Paulo.`).link('first')).toBe(false);
  });

  it('links whole names with an apostrophe', async () => {
    expect(await linked("Peter O'Toole met Sinéad O’Connor.")).toBe(
      `[Peter O'Toole](${DBR}Peter_O'Toole) met [Sinéad O’Connor](${DBR}Sinéad_O'Connor).`,
    );
  });

  it('a saved choice covers the possessive, also after a restart', async () => {
    const editor = await startEditor();
    await editor.open('a.md', 'We flew to Kenya.').act('Kenya', 'Not an entity (this workspace)');
    for (const one of [editor, await startEditor({}, editor.folder)])
      expect(await one.open('b.md', "Kenya’s first McDonald's").names()).toEqual(["McDonald's"]);
  });

  it('searches for names with punctuation', async () => {
    const { uri } = small.open('');
    for (const query of ['AC/DC', 'R.E.M.', 'Panic! at the Disco'])
      expect((await small.editor.request('adel/search', { uri, query }))[0].label).toBe(query);
    expect(await small.editor.request('adel/search', { uri, query: '"(2-2 \\*' })).toEqual([]);
  });

  it('drops stale runs, and does not hold up a save', async () => {
    const editor = await startEditor();
    const tab = editor.open(
      'long.md',
      Array.from({ length: 12_000 }, (_, i) => `Day ${i + 1}: Tokyo to Kyoto.\n`).join(''),
    );
    tab.type('\nThen we saw Lisbon.');
    // What an editor asks on saving is answered while the first analysis is still running.
    expect(await tab.actions('Tokyo', { only: ['source.fixAll'] })).toEqual([]);
    expect(tab.published()).toEqual([]);
    tab.notify('didSave');
    const names = await tab.names();
    expect(names.filter((name) => name === 'Kyoto')).toHaveLength(12_000);
    expect(names.at(-1)).toBe('Lisbon');
    expect(tab.published().map(({ version }) => version)).toEqual([21]);
    expect(editor.messages()).toEqual([]);
  });

  it('announces each cut-off', async () => {
    const editor = await startEditor();
    const many = editor.open('many.md', 'We went from Tokyo to Kyoto.\n\n'.repeat(15_001));
    expect(await many.diagnostics()).toHaveLength(30_000);
    expect(await many.hover(many.text.lastIndexOf('Kyoto'))).toContain('**Kyoto**');
    expect(await editor.open('huge.md', 'Oslo. '.repeat(333_334)).diagnostics()).toEqual([]);
    await expect
      .poll(() => editor.messages(), SOON)
      .toEqual([
        expect.stringContaining('Only the first 30,000 names of many.md are marked'),
        expect.stringContaining('huge.md has over 2,000,000 characters'),
      ]);
  });

  it('lists no problems by default, and one setting lists them', async () => {
    const editor = await startEditor();
    const tab = editor.open('diary.md', 'We drove from Lisbon to Porto, and flew on to Dublin.\n\n'.repeat(100));
    const severities = async () => (await tab.diagnostics()).map(({ severity }) => severity);
    expect(await severities()).toEqual(Array(300).fill(DiagnosticSeverity.Hint));
    for (const { range } of await tab.diagnostics())
      expect(await tab.ask('hover', 0, { position: range.start })).toMatchObject({ range });
    editor.configure({ diagnosticSeverity: 'information' });
    await expect.poll(severities, SOON).toEqual(Array(300).fill(DiagnosticSeverity.Information));
  });
});

describe('on the starter', () => {
  it('links a selection in lower case, and does not mark a common noun', async () => {
    const tab = (await startEditor({ index: [] })).open('a.md', 'we roast turkey in nairobi');
    expect(await tab.names()).not.toContain('turkey');
    await tab.act('nairobi', 'Link');
    expect(tab.text).toBe(`we roast turkey in [nairobi](${DBR}Nairobi)`);
  });

  it('needs no other program and no network, in a user folder with a space', async () => {
    const offline = "require('net').Socket.prototype.connect = () => process.exit(9);";
    const home = join(folderWith({ 'Ada Quill/offline.cjs': offline }), 'Ada Quill');
    const options = {
      env: { HOME: home, USERPROFILE: home, PATH: '' },
      nodeOptions: ['--require', join(home, 'offline.cjs')],
    };
    const found = await (
      await startEditor({ index: [] }, home, options)
    )
      .open('a.md', 'Paris is in France.')
      .diagnostics();
    expect(found.map(({ source, codeDescription }) => [source, codeDescription?.href])).toEqual([
      ['adel', `${DBR}Paris`],
      ['adel', `${DBR}France`],
    ]);
  });
});
