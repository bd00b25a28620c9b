import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, readdirSync, readFileSync, statSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { DBPEDIA } from '../../shared/src/uris';
import { adel, CLI, folderWith } from '../support/files';
import { buildSmallIndex } from '../support/small-index';

const OSLO = 'We flew to Oslo.';
const LINKED = `We flew to [Oslo](${DBPEDIA}Oslo).`;
const line = (id: unknown, text = OSLO, rest = {}) => `${JSON.stringify({ id, text, ...rest })}\n`;
const parsed = (output: string) => output.split('\n').flatMap((row) => (row ? [JSON.parse(row)] : []));

let index: string;
beforeAll(async () => void (index = await buildSmallIndex()));

function annotate(files: Parameters<typeof folderWith>[0] | string, args: string, input?: string) {
  const cwd = typeof files === 'string' ? files : folderWith(files);
  const read = (path: string) => readFileSync(join(cwd, path), 'utf8');
  const list = (path: string) =>
    readdirSync(join(cwd, path), { recursive: true, encoding: 'utf8' })
      .map((name) => name.replaceAll('\\', '/'))
      .sort();
  return { ...adel(['annotate', '--index', index, ...args.split(' ')], { cwd, input }), read, list };
}

const startOnPipe = (...args: string[]) =>
  spawn(process.execPath, [CLI, 'annotate', '--index', index, '--input-format=jsonl', '--jobs=1', ...args]);

describe('input', () => {
  test('standard input is one document, shown as a list', () => {
    const { stdout, stderr, status } = annotate({}, '-', OSLO);
    expect([status, stderr]).toEqual([0, '']);
    expect(stdout).toMatch(/^stdin\n +1:12 +Oslo +Place +\S+Oslo \d+%\n +A large city\n1 name, 1 linked\n/);
  });

  test('a folder gives its documents in natural order, and nothing else', () => {
    const files = ['10.md', '2.TXT', 'in/3.md', '.hidden/a.md', 'node_modules/a.md', 'a.png'].map((name) => [
      name,
      OSLO,
    ]);
    const { stdout, status } = annotate(
      Object.fromEntries([...files, ['a.ttl', '<urn:a> <urn:b> 1 .']]),
      '. --format jsonl',
    );
    expect([status, parsed(stdout).map(({ id }) => id)]).toEqual([0, ['2.TXT', '10.md', join('in', '3.md')]]);
  });

  test('a byte-order mark, CRLF and empty lines change nothing in a corpus', () => {
    const saved = `\ufeff${line('a')}\n${line('b')}`.replaceAll('\n', '\r\n').trimEnd();
    const [a, b, ...again] = parsed(
      annotate({ 'a.jsonl': line('a') + line('b'), 'b.jsonl': saved }, '. --format jsonl').stdout,
    );
    expect(again).toEqual([a, b]);
  });

  test('spans in a corpus count only with --given-spans', () => {
    const corpus = line('a', 'We flew from Oslo to Lisbon.', { mentions: [{ start: 21, end: 27 }] });
    const names = (more: string) =>
      parsed(annotate({}, `- --input-format jsonl --format jsonl${more}`, corpus).stdout)[0].mentions.map(
        ({ text }) => text,
      );
    expect([names(''), names(' --given-spans')]).toEqual([['Oslo', 'Lisbon'], ['Lisbon']]);
  });

  test("the workspace's choices hold", () => {
    const choices = JSON.stringify({ formatVersion: 1, choices: [{ name: 'Oslo', action: 'nil' }] });
    const { stdout } = annotate({ '.adel/choices.json': choices, 'in/a.md': OSLO }, 'in --format jsonl');
    expect(parsed(stdout)[0].mentions).toMatchObject([{ text: 'Oslo', uri: null }]);
  });

  test('threads give what one does, in order, and go on after a bad line', () => {
    const lines = Array.from({ length: 400 }, (_, i) => line(i, `${OSLO} It was day ${i}. `.repeat(i % 7 ? 5 : 150)));
    const folder = folderWith({ 'a.jsonl': lines.with(300, '{"text":\n').join('') });
    const [one, two] = [1, 2].map((jobs) => annotate(folder, `a.jsonl --format jsonl --jobs ${jobs}`));
    expect([two.status, two.stderr]).toEqual([1, expect.stringContaining('adel: a.jsonl:301: not valid JSON.\n')]);
    expect(parsed(two.stdout).map(({ id }) => +id)).toEqual([...lines.keys()].toSpliced(300, 1));
    expect(two.stdout === one.stdout).toBe(true);
  });

  test('a pipe is answered line by line, and a reader may leave early', async () => {
    const child = startOnPipe('--format=jsonl');
    child.stdin.write(line('a'));
    expect(String(await once(child.stdout, 'data'))).toContain('"id":"a"');
    child.stdout.destroy();
    child.stdin.end(line('b'));
    expect(await once(child, 'exit')).toEqual([0, null]);
  });
});

describe('bad input', () => {
  test('each fault gets one line, and the rest is done', () => {
    const folder = folderWith({
      'latin.txt': Buffer.from('One\nJosé', 'latin1'),
      'a.jsonl': Buffer.concat([Buffer.from(`${line('a')}{\n`), Buffer.from([0xff, 10]), Buffer.from(line('b'))]),
      'a.ttl': '\n\noops',
      'huge.txt': '',
      'empty/a.png': '',
    });
    truncateSync(join(folder, 'huge.txt'), 100_000_001);
    const { stdout, stderr, status } = annotate(
      folder,
      'gone.md empty latin.txt a.ttl huge.txt a.jsonl --format jsonl --jobs 1',
    );
    expect(stderr.trimEnd().split('\n')).toEqual(
      [
        'gone.md: no such file',
        'empty: it has no Markdown',
        'latin.txt:2: not UTF-8',
        'a.ttl:3: not valid Turtle',
        'huge.txt: over 100 MB',
        'a.jsonl:2: not valid JSON',
        'a.jsonl:3: not UTF-8',
      ].map((start) => expect.stringContaining(`adel: ${start}`)),
    );
    expect([status, parsed(stdout).map(({ id }) => id)]).toEqual([1, ['a', 'b']]);
  });

  test.each([
    [1, 'a.md --index nowhere', 'There is no index "nowhere"'],
    [1, 'a.md --profile nowhere', 'There is no profile "nowhere"'],
    [1, 'a.jsonl.gz', 'it is packed'],
    [1, 'a.md --out b.md', 'b.md is a file'],
    [2, 'a.md --format pdf', 'Allowed choices'],
    [2, 'a.md --min-confidence 80', 'from 0 to 1'],
    [2, 'a.md --format markdown --overwrite', 'needs --out'],
    [2, 'a.md --links first', 'needs --format markdown'],
    [2, 'a.md --given-spans', 'needs JSON Lines'],
    [2, 'a.md b.md --format markdown', 'need --out'],
  ])('status %i for %s', (expected, args, cause) => {
    const { stdout, stderr, status } = annotate({ 'a.md': OSLO, 'b.md': OSLO, 'a.jsonl.gz': '' }, args);
    expect([status, stdout, stderr]).toEqual([expected, '', expect.stringContaining(cause)]);
    expect(stderr).not.toMatch(/^ +at /m);
  });
});

describe('--out', () => {
  test('it mirrors the inputs, keeps namesakes apart, and is not read again', () => {
    const folder = folderWith({ 'a.md': OSLO, 'a.txt': OSLO, 'in/b.md': OSLO });
    annotate(folder, '. --format jsonl --out out');
    const { list, status } = annotate(folder, '. --format jsonl --out out');
    expect([status, list('out')]).toEqual([0, ['a.md.jsonl', 'a.txt.jsonl', 'in', 'in/b.jsonl']]);
  });

  test('an id cannot lead out of it', () => {
    const { list, read } = annotate({ 'c.jsonl': line('../../a') + line('b') }, 'c.jsonl --format brat --out out');
    expect(list('out')).toEqual(['c', 'c/1-_a.ann', 'c/1-_a.txt', 'c/2-b.ann', 'c/2-b.txt']);
    expect(read('out/c/2-b.txt')).toBe(OSLO);
  });

  test('an input is not replaced, even through a link', () => {
    const folder = folderWith({ 'in/a.md': OSLO });
    symlinkSync(join(folder, 'in'), join(folder, 'alias'), 'junction');
    const { status, stderr, read } = annotate(folder, 'in --format markdown --out alias');
    expect([status, stderr, read('in/a.md')]).toEqual([1, expect.stringContaining('--overwrite'), OSLO]);
  });

  test('--overwrite links a file in place, and keeps its mark, line breaks and mode', () => {
    const folder = folderWith({ 'a.md': `\ufeff${OSLO}\r\n` });
    chmodSync(join(folder, 'a.md'), 0o600);
    const { mode } = statSync(join(folder, 'a.md'));
    for (let round = 0; round < 2; round++)
      expect(annotate(folder, 'a.md --format markdown --out . --overwrite').read('a.md')).toBe(`\ufeff${LINKED}\r\n`);
    expect(statSync(join(folder, 'a.md')).mode).toBe(mode);
  });

  test('a corpus with a bad line is not replaced', () => {
    const corpus = `${line('a')}oops\n`;
    const { status, read, list } = annotate({ 'a.jsonl': corpus }, 'a.jsonl --format jsonl --out . --overwrite');
    expect([status, read('a.jsonl'), list('.')]).toEqual([1, corpus, ['a.jsonl']]);
  });

  test("a link to a workspace's file starts from the output", () => {
    const choices = [{ name: 'Oslo', action: 'link', uri: 'places/oslo.md', label: 'Oslo' }];
    const files = { '.adel/choices.json': JSON.stringify({ formatVersion: 1, choices }), 'a.md': OSLO };
    expect(annotate(files, 'a.md --format markdown --out out').read('out/a.md')).toContain('(../places/oslo.md)');
  });

  test.skipIf(process.platform === 'win32')('a run that is stopped leaves no half file', async () => {
    const out = join(folderWith(), 'out');
    const child = startOnPipe('--out', out);
    child.stdin.write(line('a'));
    await vi.waitUntil(() => existsSync(out) && readdirSync(out).length > 0, 30_000);
    child.kill('SIGINT');
    expect([await once(child, 'exit'), readdirSync(out)]).toEqual([[130, null], []]);
  });
});
