import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, it } from 'vitest';
import { CoarseType } from '../../../server/src/knowledge/types';
import { indexFiles } from '../../support/building';

const ROWS = [
  ['Term', 'Other names', 'Definition', 'Type', 'Link'],
  ['Zoë Müller', 'Zoë', 'Our designer.', 'Person', 'https://example.org/zoe'],
  ['night owl', '', 'Works late.', '', 'https://example.org/owl'],
];
const table = (separator = ',', rows = ROWS) => rows.map((cells) => `${cells.join(separator)}\n`).join('');
const glossary = (text: string | Uint8Array) => indexFiles({ 'terms.csv': text });

describe('a glossary', () => {
  it.each([
    ['clean', table()],
    ['with a byte-order mark and CRLF', `\ufeff${table().replaceAll('\n', '\r\n')}`],
    ['with CR alone', table().replaceAll('\n', '\r')],
    ['with tabs', table('\t')],
    ['with semicolons and a "sep=" line', `sep=;\n${table(';')}`],
    ['with spaces after its commas', table(', ')],
    ['with every cell quoted', table('","').replace(/^.+$/gm, '"$&"')],
    ['with a title, empty rows and empty columns', `Terms,,,,\n,,,,\n${table().replaceAll('\n', ',,\n\n')}`],
    ['with its types written loosely', table().replace('Person', 'people.')],
    ['with its header repeated', table(',', [ROWS[0], ROWS[1], ROWS[0], ROWS[2]])],
    ['with other headers', table().replace(/.*/, 'NAME,Also known as,Meaning,Category,Wiki URL')],
    [
      'with its columns reversed',
      table(
        ',',
        ROWS.map((cells) => cells.toReversed()),
      ),
    ],
  ])('is read %s', async (_, text) => {
    const { entities, messages, info } = await glossary(text);
    expect(messages).toEqual([]);
    expect(info.counts.names).toBe(3);
    expect(entities).toMatchObject([
      { uri: 'https://example.org/owl', label: 'night owl', description: 'Works late.', type: CoarseType.Other },
      { uri: 'https://example.org/zoe', label: 'Zoë Müller', description: 'Our designer.', type: CoarseType.Person },
    ]);
  });

  it('parts other names at semicolons, or else at commas', async () => {
    const { entities } = await glossary('Name,Aliases\nA,"One, Two; Three"\nB,"Four, Acme, Inc."\nC,n/a\n');
    expect(entities.map(({ columns }) => columns.Aliases)).toEqual([
      ['One, Two', 'Three'],
      ['Acme, Inc.', 'Four'],
      undefined,
    ]);
  });

  it('links to an address, a file of the workspace, or its own row, and never to a script', async () => {
    const { root, entities, messages } = await indexFiles({
      'docs/terms.csv': 'Term,Link\nA,www.example.org/a\nB,notes/my plan.md#goal\nC,\nD,javascript:alert(1)\n',
      'notes/my plan.md': '',
    });
    const file = (path: string) => pathToFileURL(join(root, path)).href;
    expect(Object.fromEntries(entities.map(({ label, uri }) => [label, uri]))).toEqual({
      A: 'https://www.example.org/a',
      B: `${file('notes/my plan.md')}#goal`,
      C: `${file('docs/terms.csv')}#c`,
      D: `${file('docs/terms.csv')}#d`,
    });
    expect(messages).toEqual([expect.stringContaining('terms.csv:5: the link is neither')]);
  });

  it('keeps apart terms that share a page or a spelling', async () => {
    const { entities } = await glossary(
      'Term,Definition,Link\nA,First,https://example.org/\nB,Second,https://example.org/\nPM,A manager,\nPM,Evening,\n',
    );
    expect(entities.map(({ description }) => description).sort()).toEqual(['A manager', 'Evening', 'First', 'Second']);
  });

  it('reports a bad row by its line, counting the lines inside quotes', async () => {
    const { labels, messages } = await glossary('Term,Definition,Type\nA,"one\ntwo",\n,lost,\nB,b,\nC,c,x,y\nD,d,\n');
    expect(labels).toEqual(['A', 'B', 'D']);
    expect(messages).toEqual(['terms.csv:4: it has no name', 'terms.csv:6: it has more cells than the header']);
  });

  it.each([
    ['in Windows-1252', Buffer.from(table(), 'latin1'), 'terms.csv:2: not UTF-8 text'],
    ['in UTF-16', Buffer.from(`\ufeff${table()}`, 'utf16le'), 'terms.csv:1: not UTF-8 text'],
    ['empty', '', 'terms.csv:1: the file is empty'],
    ['without a header', 'Mercury,Our billing service\n', 'terms.csv:1: no header row'],
    ['without a row', 'Term,Definition\n', 'Nothing in'],
    ['with an open quote', 'Term,Definition\nA,a\nB,"b\nC,c\n', 'terms.csv:3: a quote in this row is never closed'],
  ])('is refused when it is %s', async (_, text, message) => {
    await expect(glossary(text)).rejects.toThrow(message);
  });

  it.each(['Zo\ufffd', 'M\ufffdller', 'ZoÃ«', 'Ã‰cole', 'Oâ€™Toole', 'DvoÅ™Ã¡k', 'WaÅ‚Ä™sa', 'ÐœÐ¸Ñ€'])(
    'skips %s, which was spoilt before it was saved',
    async (name) => {
      const { labels, messages } = await glossary(`Term\nA\nB\n${name}\n`);
      expect(labels).toEqual(['A', 'B']);
      expect(messages).toEqual([`terms.csv:4: "${name}" was spoilt by a wrong encoding`]);
    },
  );

  it('keeps names that only look spoilt, and a replacement character that is meant', async () => {
    const names = ['SÃO PAULO', 'IRMÃ’s shop', 'UMEÅ®', 'Âge d’or', 'the \ufffd sign'];
    const { labels, messages } = await glossary(`Term,Definition\n${names.join(',Shown as \ufffd.\n')}\n`);
    expect(labels.toSorted()).toEqual(names.toSorted());
    expect(messages).toEqual([]);
  });

  it('reports a header that the mapping misspells', async () => {
    const files = { 'terms.csv': 'Name,Salary\nZoë,1\n', 'terms.mapping.json': '{"ignore": ["Salry", "ex:pay"]}' };
    expect((await indexFiles(files)).messages).toEqual([
      'terms.csv: it has no column "Salry", which the mapping names.',
    ]);
  });

  it('takes unknown headers from a mapping', async () => {
    const { entities } = await indexFiles({
      'terms.csv': 'Begriff;Erklärung\nEule;Ein Vogel\n',
      'terms.mapping.json': '{"label": "Begriff", "description": "Erklärung"}',
    });
    expect(entities).toMatchObject([{ label: 'Eule', description: 'Ein Vogel' }]);
  });
});
