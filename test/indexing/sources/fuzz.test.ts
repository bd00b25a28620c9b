import { join } from 'node:path';
import fc from 'fast-check';
import { DataFactory, Parser, Writer } from 'n3';
import { describe, expect, it } from 'vitest';
import { forEachLine, Tally } from '../../../server/src/indexing/sources/lines';
import { parseTriple, type Triple } from '../../../server/src/indexing/sources/n-triples';
import { tripleOf } from '../../../server/src/indexing/sources/quads';
import { recogniseSources } from '../../../server/src/indexing/sources/recognise';
import { parseTable } from '../../../server/src/indexing/sources/table';
import { TurtleReader } from '../../../server/src/indexing/sources/turtle';
import type { StatementSink } from '../../../server/src/indexing/statements';
import { AdelError } from '../../../shared/src/errors';
import { folderWith } from '../../support/files';

const RUNS = { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? 300) };
const AWKWARD = [...'"\'\\#.;,:<>{}[]()|@^_ \t\naé🎻\u2028', '"""', "'''", ' .\n', '\\u12', '_:b'];
const awkward = fc.string({ unit: fc.constantFrom(...AWKWARD), maxLength: 12 });
const { literal, namedNode, quad } = DataFactory;
const iri = fc.stringMatching(/^[a-c#.é'/]{1,4}$/).map((name) => namedNode(`https://example.org/x${name}`));
const text = fc.tuple(awkward, fc.constantFrom(undefined, 'en', 'en-gb')).map(([value, tag]) => literal(value, tag));
const quads = fc.tuple(iri, iri, fc.oneof(iri, text)).map((terms) => quad(...terms));

function readTurtle(source: string) {
  const triples: Triple[] = [];
  const skipped: string[] = [];
  const tally = new Tally('a.trig', { advance: () => {}, skip: (_, line, cause) => skipped.push(`${line} ${cause}`) });
  const reader = new TurtleReader('a.trig', tally, (triple) => triples.push(triple));
  source.split('\n').forEach((line, i) => reader.add(line, i + 1));
  reader.finish();
  return { triples, skipped };
}

describe('the parsers', () => {
  it('read any N-Triples statement that N3 writes', () => {
    fc.assert(
      fc.property(quads, (one) => {
        expect(parseTriple(new Writer({ format: 'N-Triples' }).quadsToString([one]).trimEnd())).toEqual(tripleOf(one));
      }),
      RUNS,
    );
  });

  it('read Turtle as N3 does, however it is broken into lines', () => {
    const quoted = fc.tuple(awkward, fc.constantFrom('"', "'", '"""', "'''")).map(([value, quote]) => {
      const escaped = value.replace(quote.length === 1 ? /["'\\\n]/g : /\\|["'](?=["']|$)/g, (character) =>
        character === '\n' ? '\\n' : `\\${character}`,
      );
      return quote + escaped + quote;
    });
    const name = fc.constantFrom(':a', 'ex:b', 'ex:c.d', 'ex:e\\#f', 'ex:g\\.', '<urn:x#y>', "<urn:it's>");
    const object = fc.oneof(name, quoted, fc.constantFrom('1', '2.5', 'true', '"x"@en', '"1"^^ex:t'));
    const gap = fc.constantFrom(' ', '\n', '\n\n', ' # it\'s "a" comment.\n');
    const more = fc.array(fc.tuple(fc.constant(';'), gap, name, gap, object, gap), { maxLength: 2 });
    const statement = fc.tuple(name, gap, name, gap, object, gap, more, fc.constant('.'), gap);
    const block = fc
      .tuple(fc.array(statement, { minLength: 1, maxLength: 3 }), fc.boolean(), gap)
      .map(([statements, isGraph, space]) => {
        const body = statements.flat(3).join('');
        return isGraph ? `:g${space}{${space}${body}}${space}` : body;
      });
    fc.assert(
      fc.property(fc.array(block, { maxLength: 3 }), (blocks) => {
        const source = `@prefix : <urn:a:> .\nPREFIX ex: <urn:b:>\n${blocks.join('')}`;
        expect(readTurtle(source)).toEqual({ triples: new Parser().parse(source).map(tripleOf), skipped: [] });
      }),
      RUNS,
    );
  });

  it('read back any quoted cell of a table', () => {
    const cell = awkward.map((value) => `x${value}x`);
    fc.assert(
      fc.property(fc.array(fc.tuple(cell, cell)), fc.constantFrom(',', ';', '\t'), (rows, separator) => {
        const lines = rows.map((cells) => cells.map((value) => `"${value.replaceAll('"', '""')}"`).join(separator));
        const table = parseTable([`Term${separator}Definition`, ...lines].join('\r\n'), 'a.csv');
        expect(table.rows.map(({ cells }) => cells)).toEqual(rows);
      }),
      RUNS,
    );
  });

  it('find the same lines wherever the chunks of a file end', async () => {
    const line = awkward.map((value) => value.replaceAll('\n', ''));
    await fc.assert(
      fc.asyncProperty(fc.array(line, { minLength: 1 }), fc.integer({ min: 1, max: 9 }), async (lines, size) => {
        const bytes = Buffer.from(`\ufeff${lines.join('\r\n')}`);
        async function* chunks() {
          for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
        }
        const found: unknown[] = [];
        await forEachLine('a', chunks(), (one) => found.push(one));
        expect(found).toEqual(lines);
      }),
      RUNS,
    );
  });

  it.each([
    ['a.nt', '<urn:a> <http://schema.org/name> "A\\u00e9"@en .\n_:b <urn:p> <urn:a> <urn:g> .\n'.repeat(2)],
    ['a.trig', '@prefix s: <http://schema.org/> .\n<g> {\n<a> a s:Person ;\n s:name """A""", [ s:x ( 1 ) ] .\n}\n'],
    ['a.csv', 'Term,Aliases,Type,Link\n"A, B",C; D,Person,a/b.md#c\nE (F),,dbo:Band,[x](https://example.org/%41)\n'],
    ['pairCounts.tsv', 'A\thttp://dbpedia.org/resource/%41\t3\nA\t3\t-1\n'],
  ])('read %s after any damage, or refuse it with a message', async (name, sample) => {
    const sink = new Proxy({}, { get: () => () => {} }) as StatementSink;
    const edits = fc.array(fc.tuple(fc.nat(sample.length), fc.nat(4), awkward), { minLength: 1, maxLength: 3 });
    await fc.assert(
      fc.asyncProperty(edits, async (list) => {
        const damaged = list.reduce((all, [at, cut, put]) => all.slice(0, at) + put + all.slice(at + cut), sample);
        const [source] = await recogniseSources(join(folderWith({ [name]: damaged }), name));
        await source
          .read(sink, { advance: () => {}, skip: () => {} })
          .catch((error: unknown) => expect(error).toBeInstanceOf(AdelError));
      }),
      { ...RUNS, numRuns: Math.ceil(RUNS.numRuns / 3) },
    );
  });

  it.each([`_:${'<'.repeat(1e6)}`, `<a:a> <a:b> ${'_:'.repeat(1e6)}`, `<a:a> <a:b> "${'\\"'.repeat(1e6)}`])(
    'give up on long line %# without backtracking',
    (line) => expect(() => parseTriple(line)).toThrow(SyntaxError),
  );
});
