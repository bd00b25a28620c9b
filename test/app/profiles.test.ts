import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { openAnnotator } from '../../server/src/app/factory';
import { parseProfile } from '../../server/src/app/profile-file';
import { profileNames } from '../../server/src/app/profiles';
import { packagePath } from '../../shared/src/package-root';
import { folderWith } from '../support/files';
import { entitiesIn, expectMarked } from '../support/marked';
import { useAnnotator } from '../support/small-index';

it.each(profileNames())('the built-in profile %s is valid', (name) => {
  expect(parseProfile(readFileSync(packagePath(`server/data/profiles/${name}.json`), 'utf8'), name).formatVersion).toBe(
    1,
  );
});

describe('oke1', () => {
  const oke1 = useAnnotator({ profile: 'oke1' });
  it('keeps three types, with titles and possessives', () =>
    expectMarked(
      oke1.annotator,
      "⟦President Donald Trump→Donald Trump⟧ installed Apache Airflow in ⟦Kenya's→Kenya⟧ capital.",
    ));
});

describe('oke2', () => {
  const oke2 = useAnnotator({ profile: 'oke2' });
  it('finds common nouns of the wider classes', async () => {
    expect(await entitiesIn(oke2.annotator, 'a surgeon caught malaria while playing tennis')).toMatchObject([
      { text: 'surgeon', type: 'Other', types: ['dbo:PersonFunction'] },
      { text: 'malaria', type: 'Other', types: ['dbo:Disease'], uri: 'http://dbpedia.org/resource/Malaria' },
      { text: 'tennis', type: 'Other', types: ['dbo:Sport', 'dbo:Activity'] },
    ]);
  });
});

describe("a user's profile", () => {
  const open = (files: Record<string, string | Uint8Array>) =>
    openAnnotator({ profile: join(folderWith(files), 'p.json') });
  const weights = () => readFileSync(packagePath('server/data/models/default.bin'));

  it('adds the names and expressions of a dictionary', async () => {
    const annotator = await open({
      'p.json': '\ufeff{"dictionary": "d.tsv"}',
      'd.tsv': 'night owl\tOther\thttps://example.org/owl\r\n\r\n/TKT-\\d+/\tWork\r\n',
    });
    expect(await entitiesIn(annotator, 'a night owl closed TKT-42')).toMatchObject([
      { text: 'night owl', uri: 'https://example.org/owl' },
      { text: 'TKT-42', type: 'Work' },
    ]);
    await annotator.close();
  });

  it.each([
    ['broken JSON', { 'p.json': '{\n"model": 1,,}' }, /p\.json:2: not valid JSON/],
    ['an unknown field', { 'p.json': '{"modle": "m.bin"}' }, /p\.json: .*modle/],
    ['a newer format', { 'p.json': '{"formatVersion": 2}' }, /newer ADEL/],
    ['a loop', { 'p.json': '{"extends": "p.json"}' }, /extends itself/],
    ['missing weights', { 'p.json': '{"model": "m.bin"}' }, /m\.bin: no such file/],
    [
      'truncated weights',
      { 'p.json': '{"model": "m.bin"}', 'm.bin': weights().subarray(0, 100_000) },
      /m\.bin is damaged/,
    ],
    [
      'altered weights',
      { 'p.json': '{"model": "m.bin"}', 'm.bin': weights().fill(7, 300_000, 300_004) },
      /m\.bin is damaged/,
    ],
    ['newer weights', { 'p.json': '{"model": "m.bin"}', 'm.bin': weights().fill(2, 4, 5) }, /newer ADEL/],
  ])('with %s gives a message', (_, files, message) => expect(open(files)).rejects.toThrow(message));
});
