import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readConll } from '../../server/src/formats/conll-reader';
import { readJsonLines } from '../../server/src/formats/jsonl-reader';
import { readNif } from '../../server/src/formats/nif-reader';
import { header } from '../../server/src/formats/nif-writer';
import { writeDocuments } from '../../server/src/formats/writers';
import type { GoldDocument } from '../../server/src/knowledge/gold';
import { AdelError } from '../../shared/src/errors';
import { annotatedDocument } from '../support/annotated';

const names = (documents: GoldDocument[]) =>
  documents.map(({ text, mentions }) => mentions.map(({ start, end }) => text.slice(start, end)));

describe('NIF', () => {
  const nif = (text: string, start: number, end: number, more = 'nif:anchorOf "Oslo"') => `${header}
    <urn:c> nif:isString """${text}""" .
    <urn:p> nif:referenceContext <urn:c>; nif:beginIndex ${start}; nif:endIndex ${end}; ${more} .`;

  test.each([
    ['code points', nif('😀😀 Oslo ..', 3, 7)],
    ['UTF-16 units', nif('😀😀 Oslo ..', 5, 9)],
    ['line breaks from before Windows saved it', nif('a\nb\nOslo', 4, 8).replaceAll('\n', '\r\n')],
    ['line breaks of two characters', nif('a\r\nb\r\nOslo', 6, 10)],
  ])('offsets may count %s', (_, turtle) => expect(names(readNif(turtle, 'a'))).toEqual([['Oslo']]));

  test('a sentence is no mention', () =>
    expect(names(readNif(nif('Oslo', 0, 4, 'a nif:Sentence'), 'a'))).toEqual([[]]));

  test.each([
    ['a: the offsets of <urn:p> do not cut out', nif('In Oslo now', 2, 6)],
    ['a: <urn:p> is empty or outside', nif('Oslo', 0, 9, 'a nif:Phrase')],
    ['a: <urn:p> is empty or outside', nif('Oslo', 0.5, 4, 'a nif:Phrase')],
    [/^a:\d+: the context of <urn:p> has no/, nif('Oslo', 0, 4).replace('<urn:c>', '<urn:d>')],
    ['a:2: not valid Turtle', '<urn:a> <urn:b> <urn:c> .\n<urn:a> oops .'],
    ['a: no NIF document', '<urn:a> <urn:b> <urn:c> .'],
    ['a: an IRI is over 4000', `@prefix p: <urn:${'x'.repeat(4000)}> . p:a p:b p:c .`],
    ['a: its prefixes make it over 50', `@prefix p: <urn:${'x'.repeat(3000)}> . ${'p:a p:b p:c . '.repeat(200)}`],
    ['a: it has over 1000 bases', `@base <http://example.org/> . ${'@base <a/> . '.repeat(1000)}`],
  ])('it says "%s"', (message, turtle) => expect(() => readNif(turtle, 'a')).toThrow(message));

  test('a text of five megabytes is read', async () => {
    const text = 'Say "Oslo".\n'.repeat(420_000);
    expect(readNif(await writeDocuments('nif', [{ text, mentions: [] }]), 'a')[0].text).toBe(text);
  });
});

describe('JSON Lines', () => {
  test('CRLF and empty lines change nothing, and a missing id is the place', () =>
    expect(readJsonLines('\r\n{"text":"x"}\r\n \r\n{"id":7,"text":"y"}', 'a').map(({ id }) => id)).toEqual([
      'a:2',
      '7',
    ]));

  test('a long numeric id keeps its digits', () =>
    expect(readJsonLines('{"id":1234567890123456789,"text":""}', 'a')[0].id).toBe('1234567890123456789'));

  test.each([
    ['{"text":', 'not valid JSON'],
    ['[]', 'expected a JSON object'],
    ['{"id":1,"Text":"x"}', 'there is no "text" among its keys (id, Text)'],
    ['{"text":"x","language":"en"}', '"language" must be'],
    [`{"text":"x","id":"${'x'.repeat(2001)}"}`, '"id" is over 2000'],
    ['{"text":"x","mentions":[{"start":0,"end":2}]}', 'the mention from 0 to 2'],
    [`{"text":"x","mentions":[{"start":${'['.repeat(50_000)}${']'.repeat(50_000)}}]}`, 'a mention needs'],
    ['{"text":"x","mentions":[{"start":0,"end":1,"kind":"PERSON"}]}', 'a mention\'s "kind" must be'],
    ['{"text":"x","mentions":[{"start":0,"end":1,"types":"dbo:City"}]}', 'a mention\'s "types" must be'],
  ])('a bad line is named: %#', (line, cause) =>
    expect(() => readJsonLines(`\n${line}`, 'a')).toThrow(`a:2: ${cause}`),
  );
});

describe('CoNLL', () => {
  const CLEAN = '-DOCSTART- -X- O O\n\nNew NNP B-NP B-LOC\nYork NNP I-NP I-LOC\nis VBZ B-VP O\n\nAda NNP B-NP I-PER\n';

  test.each([
    ['spaces', CLEAN],
    ['tabs', CLEAN.replaceAll(' ', '\t')],
    ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
    ['CR', CLEAN.replaceAll('\n', '\r')],
    ['a heading in lower case', CLEAN.replace('DOCSTART', 'docstart')],
  ])('it may have %s', (_, text) => expect(names(readConll(text, 'a'))).toEqual([['New York', 'Ada']]));

  test('only a file without document breaks is cut up', () => {
    const sentences = 'Ada B-PER\n\n'.repeat(25);
    expect(readConll(sentences, 'a')).toHaveLength(3);
    expect(readConll(`-DOCSTART- O\n\n${sentences}`, 'a')).toHaveLength(1);
  });

  test.each([
    ['Ada B-PER\nMy title\n', 'a:2: expected a token and a tag'],
    ['http://dbpedia.org/resource/Oslo\tB-LOC\tOslo', 'a:1: expected the token first'],
    ['\n', 'a: it has no tokens'],
  ])('%j is refused', (text, message) => expect(() => readConll(text, 'a')).toThrow(message));
});

const SPLINTERS = [...'"\\<>{}[]:;,.#@^\t\n\r -019e', '', 'null', '\\u', '\\ud800', '\ud800', 'B-', '%', '__proto__'];

test.each([
  ['jsonl', readJsonLines],
  ['nif', readNif],
  ['conll', readConll],
])('damaged %s gives sound spans, or a message that names the file', (format, read) =>
  fc.assert(
    fc.asyncProperty(
      annotatedDocument,
      fc.array(fc.tuple(fc.noBias(fc.nat()), fc.nat(6), fc.constantFrom(...SPLINTERS)), { minLength: 1, maxLength: 3 }),
      async (document, damage) => {
        const damaged = damage.reduce(
          (text, [at, cut, splinter]) =>
            text.slice(0, at % (text.length + 1)) + splinter + text.slice((at % (text.length + 1)) + cut),
          await writeDocuments(format, [document]),
        );
        let documents: GoldDocument[] = [];
        try {
          documents = read(damaged, 'file');
        } catch (error) {
          expect(error).toBeInstanceOf(AdelError);
          expect((error as Error).message).toMatch(/^file:/);
        }
        for (const { text, mentions } of documents)
          for (const { start, end } of mentions)
            expect(Number.isInteger(start) && start >= 0 && start < end && end <= text.length).toBe(true);
      },
    ),
    { seed: 8, numRuns: Number(process.env.ADEL_RUNS ?? 400) },
  ),
);
