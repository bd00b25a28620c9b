import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { adel, folderWith } from '../support/files';

const dbr = (title: string) => `http://dbpedia.org/resource/${title}`;
const text = '🎻 We flew from Oslo to Lisbon.';
const line = (...uris: string[]) =>
  JSON.stringify({
    id: 'a',
    text,
    mentions: [
      [16, 20],
      [24, 30],
    ].map(([start, end], i) => ({ start, end, type: 'Place', uri: dbr(uris[i]) })),
  });
const NIF = `@prefix nif: <http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#> .
<urn:d> nif:isString "${text}" .
<urn:m> nif:referenceContext <urn:d>; nif:beginIndex 15; nif:endIndex 19; <http://www.w3.org/2005/11/its/rdf#taIdentRef> <${dbr('Oslo')}> .`;

describe('adel evaluate', () => {
  const run = (files: Record<string, string>, ...args: string[]) =>
    adel(['evaluate', ...args], { cwd: folderWith(files) });

  it('prints every measure for JSON Lines', () => {
    const { stdout } = run({ 'g.jsonl': `\ufeff${line('Oslo', 'Lisbon')}\r\n\r\n` }, 'g.jsonl');
    for (const name of ['Recognition', 'Exact spans', 'A2KB', 'D2KB', 'Links', 'Typing', 'RT2KB'])
      expect(stdout).toMatch(new RegExp(`${name}( +100.0){3}`));
    expect(stdout).toContain('index holds: 100.0% (2 of 2)');
    expect(stdout).toContain('Candidate recall at 30, of those held: 100.0%');
  });

  it('reads NIF in code points, and lists errors', () => {
    const { stdout } = run({ 'g.ttl': NIF }, 'g.ttl', '--errors');
    expect(stdout).toMatch(/Exact spans +50.0 +100.0/);
    expect(stdout).toMatch(/^spurious\t.*\[\[Lisbon\]\]/);
  });

  it('skips a mention whose context is missing, unless most are', () => {
    const orphan = (name: string) =>
      `\nnif:${name} nif:referenceContext <urn:gone>;\n nif:beginIndex 0; nif:endIndex 1 .`;
    const one = run({ 'g.ttl': NIF + orphan('a') }, 'g.ttl');
    expect([one.status, one.stdout]).toEqual([0, run({ 'g.ttl': NIF }, 'g.ttl').stdout]);
    expect(one.stderr).toMatch(/^g\.ttl:4: skipped: the context of <.*#a> has no nif:isString\n$/);
    expect(run({ 'g.ttl': NIF + orphan('a') + orphan('b') }, 'g.ttl')).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^adel: g\.ttl:4: the context of/),
    });
  });

  it("scores another system's output, with and without same-as statements", () => {
    const files = {
      'g.jsonl': line('Oslo', 'Lisbon'),
      'p.jsonl': line('Oslo', 'Olisipo_(x)'),
      's.nt': `<${dbr('Olisipo_%28x%29')}> <http://www.w3.org/2002/07/owl#sameAs> <${dbr('Lisbon')}> .`,
    };
    expect(run(files, 'g.jsonl', '--predictions', 'p.jsonl').stdout).toMatch(/A2KB( +50.0){3}/);
    expect(run(files, 'g.jsonl', '--predictions', 'p.jsonl', '--same-as', 's.nt').stdout).toMatch(/A2KB( +100.0){3}/);
  });

  it('refuses gold without mentions', () =>
    expect(run({ 'g.jsonl': JSON.stringify({ text }) }, 'g.jsonl').stderr).toContain('nothing to score'));

  it.each([
    ['g.jsonl', `${line('Oslo', 'Lisbon')}\n{`, 'adel: g.jsonl:2: not valid JSON.\n'],
    ['g.ttl', `${NIF}\n<a> <b>`, expect.stringMatching(/^adel: g\.ttl:4: not valid Turtle.*\n$/)],
    ['g.conll', 'Oslo B-LOC\nOslo', 'adel: g.conll:2: expected a token and a tag such as O or B-PER.\n'],
  ])('names the file and line of a fault in %s', (name, content, stderr) => {
    expect(run({ [name]: content }, name)).toMatchObject({ status: 1, stdout: '', stderr });
  });
});

describe('adel train', () => {
  const sentence = (i: number) =>
    `We O\nsequenced O\nZq${'abcdefghij'[i % 10]}${'klmnop'[i % 6]} B-Gene\nin O\nOslo B-LOC\n. O\n\n`;
  const gold = Array.from({ length: 60 }, (_, i) => sentence(i)).join('');
  const mentions = (cwd: string, input: string, ...args: string[]) =>
    JSON.parse(adel(['annotate', '-', '--format', 'jsonl', ...args], { cwd, input }).stdout).mentions;

  it('learns a new type from CoNLL, the same way each time, and does not overwrite', () => {
    const cwd = folderWith({ 'g.conll': gold });
    for (const out of ['a.json', 'b.json']) expect(adel(['train', 'g.conll', '--out', out], { cwd }).status).toBe(0);
    expect(readFileSync(join(cwd, 'a.bin')).equals(readFileSync(join(cwd, 'b.bin')))).toBe(true);
    expect(mentions(cwd, 'We sequenced Zqzz in Lisbon.', '--profile', 'a.json')).toMatchObject([
      { text: 'Zqzz', type: 'Gene' },
      { label: 'Lisbon' },
    ]);
    expect(adel(['train', 'g.conll', '--out', 'a.json'], { cwd })).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('--overwrite'),
    });
  });

  it('writes no profile that a built-in one would hide', () =>
    expect(adel(['train', 'g.conll', '--out', 'oke1'], { cwd: folderWith() }).stderr).toContain('must end in .json'));

  it('refuses gold that leaves plain names unmarked', () => {
    const cwd = folderWith({ 'g.conll': gold.replaceAll('B-LOC', 'O') });
    expect(adel(['train', 'g.conll', '--out', 'a.json'], { cwd })).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/unmarked, such as "Oslo" in .*g\.conll/),
    });
  });

  it("learns from the user's choices", () => {
    const note = 'We asked Zorblat about the budget in Oslo.\n\n';
    const choices = JSON.stringify({ formatVersion: 1, choices: [{ name: 'Zorblat', action: 'ignore' }] });
    const cwd = folderWith({ 'work/note.md': note.repeat(40), 'work/.adel/choices.json': choices });
    expect(adel(['train', '--choices', 'work/note.md', '--out', 'p.json'], { cwd }).status).toBe(0);
    expect(mentions(cwd, note)).toMatchObject([{ text: 'Zorblat' }, { text: 'Oslo' }]);
    expect(mentions(cwd, note, '--profile', 'p.json')).toMatchObject([{ text: 'Oslo' }]);
  });
});
