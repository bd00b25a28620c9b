import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { repair } from '../../scripts/starter/repair';
import { problemsOf } from '../../scripts/starter/rules';
import { readTables } from '../../scripts/starter/tables';
import { packagePath } from '../../shared/src/package-root';
import { folderWith } from '../support/files';

const HEADER = 'title|class|description|names|fame|related';
const OSLO = 'Oslo|City|Capital of Norway|Christiania|7|Norway';

const table = (...lines: string[]) => `${lines.join('\n').replaceAll('|', '\t')}\n`;

function starter(core: string[], { former = [] as string[], tail = ['Norway|900|'] } = {}) {
  return folderWith({
    'core/places.tsv': table(HEADER, ...core),
    'former-titles.tsv': table('former|title', ...former),
    'dropped-titles.tsv': table('title|reason', 'Springfield|ambiguous'),
    'tail.tsv.br': brotliCompressSync(table('title|strings|names', ...tail)),
  });
}

function check(...args: string[]) {
  const script = packagePath('scripts/starter/check.ts');
  return spawnSync(process.execPath, ['--import', 'tsx', script, ...args], { encoding: 'utf8' });
}

describe('check:starter', () => {
  it('passes the tables that ship', () => {
    const { status, stderr } = check();
    expect(stderr).toBe('');
    expect(status).toBe(0);
  });

  it.each([
    [['Oslo|Metropolis|Capital||7|'], '2: the class "Metropolis" is unknown'],
    [['Oslo|City|||7|'], '2: the description must have 1 to 120 characters'],
    [['Oslo|City|Capital||ten|'], '2: the fame must be a whole number from 1 to 9'],
    [['Oslo|City|Capital||7|Norwya'], '2: the relation "Norwya" is in no table'],
    [['Oslo|City|Capital|Oslo|7|'], `2: the name "Oslo" is the row's own title`],
    [['Oslo|City|Capital|https://oslo.no|7|'], '2: "https://oslo.no" is an address, a fragment or an insult'],
    [['Oslo|City|Capital|City of|7|'], '2: "City of" is an address, a fragment or an insult'],
    [['Oslo|City|Capital|Oslo sucks|7|'], '2: "Oslo sucks" is an address, a fragment or an insult'],
    [['Oslo#History|City|Capital||7|'], `2: "Oslo#History" cannot be an article's title`],
    [[OSLO, OSLO], '3: "Oslo" is also at core/places.tsv:2'],
    [[OSLO, 'Bergen|City|Port||6|'], '3: "Bergen" is out of order'],
  ])('finds the fault in %j', (rows, problem) => {
    expect(problemsOf(readTables(starter(rows)))).toEqual([`core/places.tsv:${problem}`]);
  });

  it('finds a former title that leads nowhere, or in a circle', () => {
    const former = ['A|B', 'B|A', 'Kristiania|Olso'];
    expect(problemsOf(readTables(starter([OSLO], { former })))).toEqual([
      'former-titles.tsv: "A" leads to "B", which is itself a former title',
      'former-titles.tsv: "B" leads to "A", which is itself a former title',
      'former-titles.tsv: "Kristiania" leads to "Olso", which is in no table',
    ]);
  });

  it('leaves a dropped title out of the tail', () => {
    const { tail } = readTables(starter([OSLO], { tail: ['Norway|900|', 'Springfield|40|'] }));
    expect(tail.map(({ title }) => title)).toEqual(['Norway']);
  });

  it('names the line that has too few fields, and changes nothing', () => {
    const folder = starter([OSLO, 'Bergen|City']);
    const { status, stderr } = check('--fix', folder);
    expect([status, stderr]).toEqual([1, 'core/places.tsv:3: expected 6 fields, found 2\n']);
    expect(readFileSync(join(folder, 'core/places.tsv'), 'utf8')).toBe(table(HEADER, OSLO, 'Bergen|City'));
  });

  it('reads a table with a byte-order mark, CRLF and empty rows', () => {
    const folder = folderWith({
      'core/places.tsv': `\ufeff${table(HEADER, OSLO, '|||||', '').replaceAll('\n', '\r\n')}`,
      'former-titles.tsv': table('former|title'),
      'dropped-titles.tsv': table('title|reason', 'Springfield|ambiguous'),
      'tail.tsv.br': brotliCompressSync(table('title|strings|names', 'Norway|900|')),
    });
    expect(readTables(folder)).toEqual(readTables(starter([OSLO])));
  });

  it('sorts, and folds a former title into the row of today, with --fix', () => {
    const rows = [OSLO, 'Kristiania|Town|Old capital|Tigerstaden|3|', 'Bergen|City|Port||6|Kristiania'];
    const folder = starter(rows, { former: ['Kristiania|Oslo'] });
    expect(check(folder).stderr).toContain('core/places.tsv:3: "Kristiania" is a former title of "Oslo"');
    expect(check('--fix', folder).status).toBe(0);
    expect(readFileSync(join(folder, 'core/places.tsv'), 'utf8')).toBe(
      table(HEADER, 'Bergen|City|Port||6|Oslo', 'Oslo|City|Capital of Norway|Christiania;Tigerstaden|7|Norway'),
    );
  });

  it('leaves no mechanical fault after a repair', () => {
    const title = fc.constantFrom('A', 'B', 'C', 'Old', 'Older');
    const row = fc.record({
      file: fc.constantFrom('a.tsv', 'b.tsv'),
      title,
      names: fc.array(title),
      related: fc.array(title),
    });
    const former = new Map([
      ['Older', 'Old'],
      ['Old', 'A'],
    ]);
    fc.assert(
      fc.property(fc.array(row), (rows) => {
        const core = rows.map((part) => ({ ...part, line: 2, class: 'City', description: 'A city', fame: 5 }));
        expect(problemsOf(repair({ core, tail: [{ title: 'A', strings: 9, names: [] }], former }))).toEqual([]);
      }),
      { seed: 1 },
    );
  });
});
