import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { type Annotator, openAnnotator } from '../../server/src/app/factory';
import { DBPEDIA } from '../../shared/src/uris';
import { entitiesIn } from '../support/marked';
import { album, artist, indexOf, lines, mbid, relation, song, uriOf } from '../support/musicbrainz';

const person = (name: string, country: string | null, fields = {}) =>
  artist(name, { type: 'Person', country, ...fields });
const band = (name: string, country: string, fields = {}) => artist(name, { type: 'Group', country, ...fields });

const DUMP = {
  artist: lines([
    band('The Beatles', 'GB', {
      aliases: [{ name: 'Fab Four' }],
      relations: [relation('member of band', 'Paul McCartney')],
    }),
    person('Paul McCartney', 'GB'),
    person('Joni Mitchell', 'CA'),
    person('Gilbert O’Sullivan', 'IE'),
    person('Olek', 'IT'),
    person('Prince', 'JP'),
    person('John Williams', 'US'),
    person('John Williams', 'US', { id: mbid('another') }),
    person('Michael Jordan', 'US'),
    band('Chicago', 'US'),
    band('Weezer', 'US'),
    band('Human Resources', 'US'),
    person('Игорь Стравинский', 'RU', {
      'sort-name': 'Stravinsky, Igor',
      relations: [
        { type: 'wikipedia', 'target-type': 'url', url: { resource: 'https://en.wikipedia.org/wiki/Igor_Stravinsky' } },
      ],
    }),
  ]),
  'release-group': lines([
    album('Help!', 'The Beatles'),
    album('Abbey Road', 'The Beatles'),
    album('Blue', 'Joni Mitchell'),
    album('Blue', 'Weezer', { id: mbid('the other Blue') }),
    ...['Friends', 'Tomorrow', 'Next Steps', 'Summary', 'Evensong'].map((title) => album(title, 'Chicago')),
  ]),
  work: lines([song('Yesterday', ['Paul McCartney']), song('Alone Again (Naturally)', ['Gilbert O’Sullivan'])]),
};

const ARTICLES = [
  ['The Beatles', 'Band', 'English rock band from Liverpool'],
  ['Paul McCartney', 'MusicalArtist', 'English singer and bassist of the Beatles'],
  ['Joni Mitchell', 'MusicalArtist', 'Canadian singer-songwriter'],
  ['Blue (Joni Mitchell album)', 'Album', '1971 album by Joni Mitchell'],
  ['Prince (musician)', 'MusicalArtist', 'American singer and guitarist'],
  ['John Williams', 'MusicalArtist', 'American film composer'],
  ['Michael Jordan', 'BasketballPlayer', 'American basketball player'],
  ['Chicago', 'City', 'City in Illinois, United States'],
  ['Igor Stravinsky', 'Person', 'Author of The Rite of Spring'],
].map(([title, type, description]) => {
  const subject = `<${DBPEDIA}${title.replaceAll(' ', '_')}>`;
  return `${subject} <http://www.w3.org/2000/01/rdf-schema#label> "${title}"@en ; a <http://dbpedia.org/ontology/${type}> ;
    <http://www.w3.org/2000/01/rdf-schema#comment> "${description}"@en .`;
});

const annotators = {} as Record<'oke3' | 'starter' | 'both' | 'musicFirst', Annotator>;

beforeAll(async () => {
  const music = (await indexOf(DUMP)).folder;
  const dbpedia = (await indexOf({ 'articles.ttl': ARTICLES.join('\n') })).folder;
  annotators.oke3 = await openAnnotator({ index: [music], profile: 'oke3' });
  annotators.starter = await openAnnotator({ index: ['starter', music] });
  annotators.both = await openAnnotator({ index: [dbpedia, music] });
  annotators.musicFirst = await openAnnotator({ index: [music, dbpedia] });
});
afterAll(() => Promise.all(Object.values(annotators).map((annotator) => annotator.close())));

describe('oke3', () => {
  const found = async (text: string) =>
    (await entitiesIn(annotators.oke3, text)).map(({ text, type, uri }) => [text, type, uri]);

  it('gives the three types, and leaves other names out', async () => {
    expect(await found('In London the Beatles put "Yesterday" on the album *Help!* in 1965.')).toEqual([
      ['Beatles', 'MusicArtist', uriOf('artist', 'The Beatles')],
      ['Yesterday', 'MusicalWork', uriOf('work', 'Yesterday')],
      ['Help!', 'SignalGroup', uriOf('release-group', 'Help!')],
    ]);
  });

  it('finds what the index lacks', async () => {
    expect(await found('The singer Marta Quillfeather opens her album *Tin Harbour* with "Slow Boat Home".')).toEqual([
      ['Marta Quillfeather', 'MusicArtist', null],
      ['Tin Harbour', 'SignalGroup', null],
      ['Slow Boat Home', 'MusicalWork', null],
    ]);
  });

  it('tells albums of one title apart by their artists', async () => {
    expect((await found('Joni Mitchell released *Blue* that summer.'))[1][2]).toBe(uriOf('release-group', 'Blue'));
    expect((await found('Weezer released *Blue* that summer.'))[1][2]).toBe(uriOf('release-group', 'the other Blue'));
  });

  it('knows an alias, and a name in Latin letters', async () => {
    expect((await found('Igor Stravinsky never heard the Fab Four play.')).map(([, , uri]) => uri)).toEqual([
      uriOf('artist', 'Игорь Стравинский'),
      uriOf('artist', 'The Beatles'),
    ]);
  });

  it.each([
    ['She sang "Don\'t Think Twice, It\'s All Right," and left.', ["Don't Think Twice, It's All Right"]],
    ['She sang “(Sittin’ On) The Dock of the Bay” and left.', ['(Sittin’ On) The Dock of the Bay']],
    ['We listened to "Help!" in the car.', ['Help!']],
    ['She said "we should all go home" and left.', []],
    ['Yesterday it rained. Help! Friends are coming.', []],
  ])('finds the whole titles in: %s', async (text, titles) => {
    expect((await found(text)).map(([title]) => title)).toEqual(titles);
  });
});

describe('the default profile, with the starter and MusicBrainz', () => {
  const musicLinks = async (text: string) =>
    (await entitiesIn(annotators.starter, text)).flatMap(({ uri, sameAs = [] }) =>
      [uri, ...sameAs].filter((link) => link?.includes('musicbrainz')),
    );

  it.each([
    'Yesterday we met. Tomorrow we decide. Help! Friends are coming.',
    '# Summary\n\nThe budget is late.\n\n## Next Steps\n\nAsk Olek to write to Human Resources.',
    'We flew to Chicago, saw the cathedral and stayed for Evensong.',
    'Yesterday the band played a concert.',
    'Click "Summary", and then choose **Next Steps** or *Friends*.',
    'She sang the song "Friends" at the concert.',
  ])('links no music in: %s', async (text) => {
    expect(await musicLinks(text)).toEqual([]);
  });

  it.each([
    ['She kept humming "Yesterday" at work.', uriOf('work', 'Yesterday')],
    ['I listened to *Help!* last week.', uriOf('release-group', 'Help!')],
    ['I bought the album Help! last week.', uriOf('release-group', 'Help!')],
    ['The Beatles released Help! in 1965.', uriOf('release-group', 'Help!')],
    ['Paul McCartney wrote Yesterday in his sleep.', uriOf('work', 'Yesterday')],
  ])('takes the cue in: %s', async (text, uri) => {
    expect(await musicLinks(text)).toContain(uri);
  });

  it('takes in the bracket that closes a title', async () => {
    const mentions = await entitiesIn(annotators.starter, 'Gilbert O’Sullivan sang "Alone Again (Naturally)" twice.');
    expect(mentions[1].text).toBe('Alone Again (Naturally)');
  });
});

describe('DBpedia and MusicBrainz together', () => {
  const links = async (name: string, annotator = annotators.both) => {
    const text = `Joni Mitchell made the album Blue, and then sang at a concert with ${name} that year.`;
    const mentions = await entitiesIn(annotator, text, { candidates: 10 });
    return mentions.map(({ uri, sameAs = [] }) => [uri, ...sameAs]);
  };

  it('give one mention both links, that of the first index first', async () => {
    const twins = [
      [`${DBPEDIA}Joni_Mitchell`, uriOf('artist', 'Joni Mitchell')],
      [`${DBPEDIA}Blue_(Joni_Mitchell_album)`, uriOf('release-group', 'Blue')],
      [`${DBPEDIA}The_Beatles`, uriOf('artist', 'The Beatles')],
    ];
    expect(await links('the Beatles')).toEqual(twins);
    expect(await links('the Beatles', annotators.musicFirst)).toEqual(twins.map((pair) => pair.toReversed()));
  });

  it('follow a stated identity, whatever the names', async () => {
    expect((await links('Igor Stravinsky'))[2]).toEqual([
      `${DBPEDIA}Igor_Stravinsky`,
      uriOf('artist', 'Игорь Стравинский'),
    ]);
  });

  it.each([
    ['Prince', 'of another country'],
    ['John Williams', 'one of two who fit'],
    ['Michael Jordan', 'not a musician in DBpedia'],
    ['Chicago', 'a band beside a city'],
  ])('keep %s apart, as %s', async (name) => {
    expect((await links(name))[2]).toHaveLength(1);
  });
});
