import { join } from 'node:path';
import fc from 'fast-check';
import { RE2JS } from 're2js';
import { describe, expect, it } from 'vitest';
import { Expressions } from '../../server/src/app/dictionary-expressions';
import { readDictionary } from '../../server/src/app/dictionary-file';
import { COARSE_TYPE_NAMES } from '../../server/src/knowledge/types';
import { AdelError } from '../../shared/src/errors';
import { folderWith } from '../support/files';

const read = (content: string | Uint8Array, name = 'd.tsv') =>
  readDictionary(join(folderWith({ [name]: content }), name), COARSE_TYPE_NAMES);

async function matches(dictionary: string, text: string) {
  const { pattern } = (await read(dictionary)).at(-1)!;
  if (typeof pattern === 'string') throw new Error('The dictionary has no expression.');
  return Array.from(pattern(text), ([start, end]) => text.slice(start, end));
}

describe('a dictionary file', () => {
  const clean = 'Café Nord\tOrganisation\thttps://example.org/nord\nAda\tPerson\n';

  it.each([
    ['clean', clean],
    ['with a BOM and CRLF', `\ufeff${clean.replaceAll('\n', '\r\n')}`],
    ['with comments and empty rows', `# Ours\n\n\t\t\n${clean}#\n`],
    ['with quotes and spaces', '"Café Nord" \t Organisation\t"https://example.org/nord"\nAda\t"Person"\t'],
    ['with other spellings of its types', clean.replace('Organisation', 'ORGANIZATION').replace('Person', 'person')],
    ['with a header', `Name\tType\tURI\n${clean}`],
    ['with a title and semicolons', `Our names\n\nname;type;uri\n${clean.replaceAll('\t', ';')}`],
    ['in another order', 'Type,URL,Term\nOrganisation,https://example.org/nord,Café Nord\nPerson,,Ada'],
  ])('reads the same %s', async (_, content) => {
    expect(await read(content)).toEqual([
      { pattern: 'Café Nord', type: 'Organisation', uri: 'https://example.org/nord' },
      { pattern: 'Ada', type: 'Person' },
    ]);
  });

  it('does not take an entry for a header', async () => {
    expect((await read('owl\tOther\nterm\tOther\n')).map(({ pattern }) => pattern)).toEqual(['owl', 'term']);
  });

  it.each([
    ['Ada\nBob,Person', /d\.tsv:2: separate the fields with tabs/],
    ['Ada\thttps://example.org/ada', /d\.tsv:1: the URI is the third field/],
    ['Ada\tPerson\tnot one', /d\.tsv:1: "not one" is not a URI/],
    ['\n\tPerson', /d\.tsv:2: the name is missing/],
    ['Ada\n/(a/', /d\.tsv:2: .*missing closing \)/],
    [String.raw`/(a)\1/`, /d\.tsv:1: .*invalid escape/],
    ['/a{1000}b{1000}c{1000}/', /d\.tsv:1: the expression is too large/],
    ['a'.repeat(2001), /d\.tsv:1: the line has over 2000 characters/],
    [Buffer.from('\ufeffAda', 'utf16le'), /d\.tsv:1: .*save it as UTF-8/],
    ['', /d\.tsv:1: the dictionary has no entries/],
    ['# ADEL dictionary, format 2\nAda', /newer ADEL/],
  ])('names the line of fault %#', (content, message) => expect(read(content)).rejects.toThrow(message));

  it('is read or refused with a message, whatever it holds', () => {
    const piece = fc.constantFrom(...'\t\n\r,;"/#\\([*a '.split(''), 'name', 'type', 'Person', 'http://a', '😀');
    return fc.assert(
      fc.asyncProperty(fc.string({ unit: piece, maxLength: 20 }), async (content) => {
        await read(content).catch((error) => expect(error).toBeInstanceOf(AdelError));
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});

describe("a dictionary's expressions", () => {
  it('count offsets in UTF-16 units, and may ignore case', async () => {
    expect(await matches(String.raw`/tkt-\d+/i`, '🎻🎻 TKT-1 and Tkt-22')).toEqual(['TKT-1', 'Tkt-22']);
  });

  it('finish where backtracking would not', async () => {
    expect(await matches('/(a+)+b/\n/(a|aa)*c/\n/(.*)*!/', `${'a'.repeat(1400)}!`)).toHaveLength(1);
  });

  it('find all that they would without the check for their letters', () => {
    const atoms = String.raw`abc Abc ß ſ İ ς a b ( ) (?: (?i) | ? * + {0} {2} [ab] [^)] [|] \d \x61 \pL \) \| \Q \E .`;
    const source = fc.string({ unit: fc.constantFrom(...atoms.split(' ')), minLength: 1, maxLength: 6 });
    const text = fc.string({ unit: fc.constantFrom(...'abc ABC Abc ab a b 1 ß ẞ s S ſ İ i Σ ς ) |'.split(' ')) });
    fc.assert(
      fc.property(source, fc.boolean(), fc.array(text, { minLength: 8 }), (source, ignoresCase, texts) => {
        const expressions = new Expressions();
        try {
          expressions.add({ source, ignoresCase, place: '' });
        } catch {
          fc.pre(false);
        }
        const plain = RE2JS.compile(source, ignoresCase ? RE2JS.CASE_INSENSITIVE : 0);
        for (const text of texts) {
          const expected = [];
          for (const matcher = plain.matcher(text); matcher.find();)
            if (matcher.end() > matcher.start()) expected.push([matcher.start(), matcher.end()]);
          expect(Array.from(expressions.find(text), ([start, end]) => [start, end])).toEqual(expected);
        }
      }),
      { seed: 1, numRuns: 500, examples: [['ßß', true, ['ßẞ']]] },
    );
  });
});
