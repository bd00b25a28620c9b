import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { openIndexes } from '../../server/src/app/indexes';
import { addRecord, ENTITY_KINDS } from '../../server/src/indexing/sources/musicbrainz-records';
import type { StatementSink } from '../../server/src/indexing/statements';
import { album, archive, artist, indexOf, lines, mbid, relation, song, uriOf } from '../support/musicbrainz';

/** The entities that some files give, by label. */
async function read(files: Record<string, string | Uint8Array>) {
  const { folder, skipped } = await indexOf(files);
  const indexes = await openIndexes([folder], '.');
  const [store] = indexes.stores;
  const ids = Array.from({ length: store.info.counts.entities }, (_, id) => id);
  const [entities, columns] = [await store.entities(ids), await store.columns(ids)];
  await indexes.close();
  const related = (id: number) => entities[id].neighbours.map((other) => entities[other].label).sort();
  const all = entities.map(
    (entity, id) => [entity.label, { ...entity, columns: columns[id], related: related(id) }] as const,
  );
  return { entities: Object.fromEntries(all), kind: store.info.kind, skipped };
}

const page = (type: string, resource: string) => ({ type, 'target-type': 'url', url: { resource } });

const ARTISTS = [
  artist('The Beatles', {
    type: 'Group',
    country: 'GB',
    'life-span': { begin: '1960-03', end: '1970-04-10' },
    aliases: [{ name: 'Fab Four' }, { name: 'Beetles', type: 'Search hint' }],
    relations: [
      relation('member of band', 'John Lennon'),
      page('wikipedia', 'https://en.wikipedia.org/wiki/The_Beatles'),
      page('wikidata', 'https://www.wikidata.org/wiki/Q1299'),
    ],
    tags: [{ name: 'merseybeat' }],
    annotation: 'merseybeat',
  }),
  artist('John Lennon', { type: 'Person', country: 'GB', 'life-span': { begin: '1940', end: null } }),
  artist('Nobody Much', { relations: [page('wikipedia', 'https://en.wikipedia.org/wiki/Skiffle#Revival')] }),
  artist('Игорь Стравинский', { 'sort-name': 'Stravinsky, Igor Fyodorovich', disambiguation: 'composer' }),
  artist('[unknown]', { aliases: [{ name: 'Chorus' }] }),
  artist('[spunge]'),
];
const GROUPS = [
  album('Abbey Road', 'The Beatles', { 'first-release-date': '1969-09-26' }),
  album('At the Hollywood Bowl', 'The Beatles', { 'secondary-types': ['Live'] }),
  album('Hey Jude', 'The Beatles', { 'primary-type': 'Single' }),
];
const WORKS = [song('Yesterday', ['John Lennon', 'Paul McCartney']), song('Carousel: If I Loved You', ['[unknown]'])];
const DUMP = { artist: lines(ARTISTS), 'release-group': lines(GROUPS), work: lines(WORKS) };

describe('the JSON dumps', () => {
  it('give artists, release groups and works, with readable descriptions', async () => {
    const { entities, kind, skipped } = await read(DUMP);
    expect([kind, skipped]).toEqual(['musicbrainz', []]);
    expect(Object.fromEntries(Object.values(entities).map(({ label, description }) => [label, description]))).toEqual({
      'The Beatles': 'Group (United Kingdom, 1960–1970)',
      'John Lennon': 'Music artist (United Kingdom, born 1940)',
      'Nobody Much': 'Music artist',
      'Игорь Стравинский': 'Composer',
      '[spunge]': 'Music artist',
      'Abbey Road': '1969 album by The Beatles',
      'At the Hollywood Bowl': 'Live album by The Beatles',
      'Hey Jude': 'Single by The Beatles',
      Yesterday: 'Song by John Lennon and Paul McCartney',
      'Carousel: If I Loved You': 'Song',
    });
    expect(entities['Abbey Road'].uri).toBe(uriOf('release-group', 'Abbey Road'));
    expect(entities['The Beatles'].types).toEqual(expect.arrayContaining(['dbo:Band', 'mo:MusicArtist']));
    expect(entities['Hey Jude'].types).toEqual(expect.arrayContaining(['dbo:Single', 'mo:SignalGroup']));
    expect(entities.Yesterday.types).toContain('mo:MusicalWork');
  });

  it('give other names and other addresses, and nothing that is not CC0', async () => {
    const { entities } = await read(DUMP);
    expect(entities['The Beatles'].columns).toMatchObject({
      'skos:altLabel': ['Fab Four'],
      'skos:hiddenLabel': ['Beetles'],
    });
    expect(entities['Игорь Стравинский'].columns.latinName).toEqual(['Igor Fyodorovich Stravinsky', 'Igor Stravinsky']);
    expect(entities['Carousel: If I Loved You'].columns.partTitle).toEqual(['If I Loved You']);
    expect(entities['The Beatles'].sameAs).toEqual([
      'http://dbpedia.org/resource/The_Beatles',
      'http://www.wikidata.org/entity/Q1299',
    ]);
    expect(entities['Nobody Much'].sameAs).toEqual([]);
    expect(JSON.stringify(entities)).not.toContain('merseybeat');
  });

  it('rank by credits and relations', async () => {
    const { entities } = await read(DUMP);
    expect(entities['The Beatles'].related).toEqual(['Abbey Road', 'At the Hollywood Bowl', 'Hey Jude', 'John Lennon']);
    expect(entities['John Lennon'].related).toEqual(['The Beatles', 'Yesterday']);
    expect(entities['Nobody Much'].pageRank).toBe(0.15);
    for (const name of ['The Beatles', 'John Lennon']) expect(entities[name].pageRank).toBeGreaterThan(0.5);
  });

  it('are the same in archives, under other names, and with a BOM and CRLF', async () => {
    const packed = Object.entries(DUMP).map(async ([kind, data]) => {
      const tar = await archive({ TIMESTAMP: 'now', COPYING: 'CC0', [`mbdump/${kind}`]: data });
      return [`${kind}.tar.gz`, gzipSync(tar)] as const;
    });
    const saved = `\ufeff${Object.values(DUMP).join('\n\n').replaceAll('\n', '\r\n')}\r\n`;
    const clean = await read(DUMP);
    expect(await read(Object.fromEntries(await Promise.all(packed)))).toEqual(clean);
    expect(await read({ 'mine.jsonl': saved })).toEqual(clean);
  });

  it('skip a bad line, and say which and why', async () => {
    const bad = ['{"id": "cut sh', lines([artist('A', { id: 'x' })]), lines([artist('B', { name: null })])];
    const { entities, skipped } = await read({ artist: [DUMP.artist, ...bad].join('\n') });
    expect(Object.keys(entities)).toHaveLength(5);
    expect(skipped).toEqual([
      '7: it is not one whole JSON object',
      '8: its "id" is not a MusicBrainz identifier',
      '9: it has no "name"',
    ]);
  });

  it('are refused when cut short, or of another entity', async () => {
    const whole = await archive({ 'mbdump/artist': DUMP.artist });
    await expect(read({ 'artist.tar': whole.subarray(0, 900) })).rejects.toThrow(/artist\.tar: .*cut short/);
    const labels = await archive({ 'mbdump/label': DUMP.artist });
    await expect(read({ 'artist.tar': labels })).rejects.toThrow(/holds none of mbdump\/artist/);
  });

  it('may hold anything in any field', () => {
    const keys = fc.constantFrom(
      ...`type name title artist url resource target-type recording artist-credit id begin end aliases relations life-span
      country area sort-name primary-type secondary-types first-release-date disambiguation joinphrase`.split(/\s+/),
    );
    const { record } = fc.letrec<{ value: unknown; record: Record<string, unknown> }>((tie) => ({
      value: fc.oneof(
        { maxDepth: 3 },
        keys,
        fc.jsonValue({ maxDepth: 0 }),
        tie('record'),
        fc.array(tie('record'), { maxLength: 2 }),
      ),
      record: fc.dictionary(keys, tie('value'), { maxKeys: 6 }),
    }));
    const check = (kind: (typeof ENTITY_KINDS)[number], fields: object) => {
      const texts: unknown[] = [];
      const sink = new Proxy({} as StatementSink, {
        get:
          () =>
          (...values: unknown[]) =>
            texts.push(...values),
      });
      addRecord(kind, { ...fields, id: mbid('x'), name: 'x', title: 'x' }, sink);
      expect(texts).not.toContain(undefined);
      expect(texts.filter((text) => typeof text === 'string').join(' ')).not.toMatch(/undefined|\[object|\bnull\b/);
    };
    fc.assert(fc.property(fc.constantFrom(...ENTITY_KINDS), record, check), { seed: 1, numRuns: 300 });
  });
});

describe('LinkedBrainz', () => {
  const node = (kind: string, name: string) => `<http://musicbrainz.org/${kind}/${mbid(name)}#_>`;
  const prefixes = `@prefix mo: <http://purl.org/ontology/mo/> . @prefix foaf: <http://xmlns.com/foaf/0.1/> .
    @prefix dc: <http://purl.org/dc/elements/1.1/> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> .\n`;
  const names = `${prefixes}
    ${node('artist', 'The Beatles')} a mo:MusicArtist, mo:MusicGroup ; foaf:name "The Beatles" ; skos:altLabel "Fab Four" ;
      foaf:isPrimaryTopicOf <http://en.wikipedia.org/wiki/The_Beatles> .
    ${node('artist', 'John Lennon')} a mo:MusicArtist ; foaf:name "John Lennon" ; mo:member_of ${node('artist', 'The Beatles')} .
    ${node('artist', '[unknown]')} a mo:MusicArtist ; foaf:name "[unknown]" ; skos:altLabel "Chorus" .
    ${node('release-group', 'Abbey Road')} a mo:SignalGroup ; dc:title "Abbey Road" .
    ${node('work', 'Yesterday')} a mo:MusicalWork ; dc:title "Yesterday" .
    ${node('work', 'Greensleeves')} a mo:MusicalWork ; dc:title "Greensleeves" .
    ${node('track', 'Something')} a mo:Track ; dc:title "Something" .`;
  const credits = `${prefixes}
    ${node('artist', 'The Beatles')} foaf:made <${uriOf('release-group', 'Abbey Road')}>, ${node('track', 'Something')} .
    ${node('artist', '[unknown]')} foaf:made ${node('work', 'Greensleeves')} .
    ${node('work', 'Yesterday')} foaf:maker ${node('artist', 'John Lennon')} .`;

  it.each([
    ['names', { 'a.ttl': names, 'b.ttl': credits }],
    ['credits', { 'a.ttl': credits, 'b.ttl': names }],
  ])('gives the same three kinds, with the %s read first', async (_, files) => {
    const { entities, kind } = await read(files);
    expect(kind).toBe('musicbrainz');
    expect(
      Object.values(entities)
        .map(({ label, description }) => `${label}: ${description}`)
        .sort(),
    ).toEqual([
      'Abbey Road: Release by The Beatles',
      'Greensleeves: Musical work',
      'John Lennon: Music artist',
      'The Beatles: Music artist',
      'Yesterday: Musical work by John Lennon',
    ]);
    expect(entities['The Beatles']).toMatchObject({
      uri: uriOf('artist', 'The Beatles'),
      types: expect.arrayContaining(['dbo:Band', 'mo:MusicArtist']),
      columns: { 'skos:altLabel': ['Fab Four'] },
      sameAs: ['http://dbpedia.org/resource/The_Beatles'],
      related: ['Abbey Road', 'John Lennon'],
    });
    expect(entities['The Beatles'].pageRank).toBeGreaterThan(entities['John Lennon'].pageRank);
    expect(entities['Abbey Road'].types).toContain('mo:SignalGroup');
  });
});
