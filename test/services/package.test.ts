import { execFileSync } from 'node:child_process';
import { chmodSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, test } from 'vitest';
import { packagePath } from '../../shared/src/package-root';
import { folderWith } from '../support/files';

const NOBODY = 65_534;
const TEXT = 'Ada Lovelace was born in London.';
const LINK = 'http://dbpedia.org/resource/Ada_Lovelace';

const PROGRAM = `
import { AdelError, type EntityMention, openAnnotator, writeDocuments } from 'adel-linker';

const annotator = await openAnnotator({ index: ['starter'] });
const text = '${TEXT}';
const mentions = await annotator.annotate(text, { candidates: 2 });
const names: EntityMention[] = mentions.filter((mention) => mention.kind === 'entity');
console.log(names[0].uri, await writeDocuments('markdown', [{ text, mentions }]));
await annotator.close();
// @ts-expect-error A document is no number, and the types must say so.
await annotator.annotate(1).catch((error) => console.log(error instanceof AdelError));
`;

const run = (cwd: string, command: string, ...args: string[]) =>
  execFileSync(command, args, { cwd, encoding: 'utf8', stdio: 'pipe' });

function tarball() {
  const folder = folderWith();
  run(packagePath(), 'npm', 'pack', '--pack-destination', folder);
  return join(folder, readdirSync(folder)[0]);
}

describe.each([
  ['a tarball', tarball],
  [
    'a git URL',
    () => `git+${pathToFileURL(packagePath()).href}#${run(packagePath(), 'git', 'rev-parse', 'HEAD').trim()}`,
  ],
])('installed from %s', (_, source) => {
  let cwd: string;
  /** With no home, and no right to write anywhere in the folder. */
  const asUser = (command: string, ...args: string[]) =>
    execFileSync(command, args, {
      cwd,
      uid: NOBODY,
      gid: NOBODY,
      env: { PATH: process.env.PATH },
      encoding: 'utf8',
      maxBuffer: 1 << 30,
    });
  const adel = (...args: string[]) => asUser(join(cwd, 'node_modules/.bin/adel'), ...args);

  beforeAll(() => {
    const corpus = `${JSON.stringify({ text: TEXT })}\n`.repeat(6000);
    cwd = folderWith({ 'package.json': '{"type":"module"}', 'note.md': TEXT, 'corpus.jsonl': corpus });
    run(cwd, 'npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', source());
    for (const folder of [process.env.ADEL_HOME!, cwd]) chmodSync(folder, 0o755);
    expect(cwd).toContain(' ');
    expect(() => asUser('test', '-w', '.')).toThrow();
  }, 900_000);

  test('it brings no other package, and no sources', () => {
    const list = (path: string) => readdirSync(join(cwd, 'node_modules', path)).filter((name) => name[0] !== '.');
    expect(list('')).toEqual(['adel-linker']);
    expect(list('adel-linker/server/data')).toEqual(['models', 'profiles']);
    expect(list('adel-linker')).not.toContain('test');
    expect(list('adel-linker/dist')).toContain('THIRD-PARTY-NOTICES.txt');
  });

  test('the command needs no set-up, for a note or for a corpus on threads', () => {
    expect(adel('annotate', 'note.md')).toContain(LINK);
    expect(adel('annotate', 'note.md', '--method', 'paper', '--format', 'nif')).toContain(LINK);
    expect(adel('annotate', 'corpus.jsonl', '--format', 'csv').split(LINK)).toHaveLength(6001);
  });

  test("a program compiles against the library's types, and runs", () => {
    writeFileSync(join(cwd, 'program.ts'), PROGRAM);
    const tsc = packagePath('node_modules/.bin/tsc');
    run(cwd, tsc, 'program.ts', '--strict', '--module', 'nodenext', '--target', 'es2022');
    expect(asUser('node', 'program.js')).toMatch(new RegExp(`^${LINK} \\[Ada Lovelace\\]\\(${LINK}\\).*\\ntrue\\n$`));
  });
});
