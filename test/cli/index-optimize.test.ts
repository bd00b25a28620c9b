import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { openAnnotator } from '../../server/src/app/factory';
import { buildNamedIndex, describeIndex } from '../../server/src/app/index-admin';
import { optimizeIndex } from '../../server/src/app/optimize';
import { adel, folderWith } from '../support/files';
import { GOLD, PEOPLE, PERSON } from '../support/people';

let cwd: string;
const gold = (name = 'gold.jsonl') => [join(cwd, name)];
const build = (name: string) => buildNamedIndex(name, [join(cwd, 'people.ttl')]);
const storedColumns = async (name: string) => (await describeIndex(name)).manifest.info.searchColumns;

/** What candidate generation gives for a name. */
async function candidates(index: string, text: string) {
  const annotator = await openAnnotator({ index: [index] });
  const [mention] = await annotator.annotate({ text }, { spans: [{ start: 0, end: text.length }], candidates: 5 });
  await annotator.close();
  return mention.kind === 'entity' ? mention.candidates?.map(({ uri }) => uri) : undefined;
}

beforeAll(() => {
  const line = (uri: string | null) => JSON.stringify({ id: 'a', text: 'Ada', mentions: [{ start: 0, end: 3, uri }] });
  cwd = folderWith({
    'people.ttl': PEOPLE,
    'gold.jsonl': GOLD,
    'nil.jsonl': line(null),
    'foreign.jsonl': line('https://example.org/absent'),
  });
});

it('keeps the fewest columns that cover the gold, uses only those, and can be undone', async () => {
  await build('people');
  expect([await candidates('people', 'Sparks'), await candidates('people', 'Quibbler')]).toEqual([
    [`${PERSON}ada`],
    [],
  ]);

  const { stdout } = adel(['index', 'optimize', 'people', 'gold.jsonl'], { cwd });
  expect(stdout).toContain('Gold pairs of mention and entity: 5. The index holds the entity of 4.');
  expect(stdout).toMatch(/^Before +3 +2 +50\.0% +[\d.]+ ms\nAfter +2 +3 +75\.0% +[\d.]+ ms$/m);
  expect(await storedColumns('people')).toEqual(['rdfs:label', `${PERSON}penName`]);
  expect([await candidates('people', 'Sparks'), await candidates('people', 'Quibbler')]).toEqual([[], [`${PERSON}bo`]]);

  expect(adel(['index', 'optimize', 'people', '--undo']).status).toBe(0);
  expect(await storedColumns('people')).toBeUndefined();
  expect(await candidates('people', 'Sparks')).toEqual([`${PERSON}ada`]);
});

it('leaves the index alone for a dry run or a copy', async () => {
  await build('original');
  await optimizeIndex('original', gold(), { dryRun: true });
  await optimizeIndex('original', gold(), { as: 'copy' });
  expect(await storedColumns('original')).toBeUndefined();
  expect(await candidates('copy', 'Quibbler')).toEqual([`${PERSON}bo`]);
  await expect(optimizeIndex('original', gold(), { as: 'copy' })).rejects.toThrow('already an index "copy"');
});

it.each([
  ['nil.jsonl', 'The gold has no linked mentions'],
  ['foreign.jsonl', 'No column of "kept" finds a gold entity'],
])('changes nothing for %s', async (name, message) => {
  await build('kept');
  const manifest = join((await describeIndex('kept')).folder, 'manifest.json');
  const before = readFileSync(manifest, 'utf8');
  await expect(optimizeIndex('kept', gold(name), {})).rejects.toThrow(message);
  expect(readFileSync(manifest, 'utf8')).toBe(before);
});

it('needs either gold or --undo', () => {
  expect(adel(['index', 'optimize', 'people'])).toMatchObject({ status: 2, stderr: expect.stringContaining('--undo') });
});
