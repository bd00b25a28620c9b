import { canonicalUri, DBPEDIA } from '../../../../shared/src/uris';
import { type Column, Role } from '../../knowledge/entity';
import { COMMENT, CONTEXT, LABEL, type StatementSink } from '../statements';

export const ENTITY_KINDS = ['artist', 'release-group', 'work'] as const;
export type EntityKind = (typeof ENTITY_KINDS)[number];

/** Any field may be missing or null, so each is read through `fields`, `list` or `text`. */
export type Fields = Readonly<Record<string, unknown>>;

const ALIAS: Column = { name: 'skos:altLabel', role: Role.Alias };
const PART_TITLE: Column = { name: 'partTitle', role: Role.Alias };
const LATIN_NAME: Column = { name: 'latinName', role: Role.Alias };
const SEARCH_HINT: Column = { name: 'skos:hiddenLabel', role: Role.Anchor };

const MBID = /^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;
const VARIOUS_ARTISTS = '89ad4ac3-39f7-470e-963a-56509c546377';
// Placeholders are named in brackets, but so are a few real bands.
const PLACEHOLDER =
  /^\[(?:unknown|anonymous|traditional|no artist|data|dialogue|theatre|disney|[a-z ]+ (?:music|sounds|chimes|instruction))\]$/i;
const WRITERS = new Set(['composer', 'writer', 'lyricist', 'librettist']);
const MOST_NAMED = 3;
const COUNTRIES = new Intl.DisplayNames('en', { type: 'region', fallback: 'none' });

export const CLASSES: Record<EntityKind, string> = {
  artist: 'mo:MusicArtist',
  'release-group': 'mo:SignalGroup',
  work: 'mo:MusicalWork',
};
/** By a record's `type` or `primary-type`. */
const FINER_CLASSES = new Map([
  ['Person', 'dbo:MusicalArtist'],
  ['Character', 'dbo:FictionalCharacter'],
  ['Group', 'dbo:Band'],
  ['Orchestra', 'dbo:Band'],
  ['Choir', 'dbo:Band'],
  ['Album', 'dbo:Album'],
  ['EP', 'dbo:Album'],
  ['Single', 'dbo:Single'],
  ['Song', 'dbo:Song'],
]);

export const fields = (value: unknown): Fields => (typeof value === 'object' && value ? (value as Fields) : {});
const list = (value: unknown): Fields[] => (Array.isArray(value) ? value.map(fields) : []);
const text = (value: unknown): string => (typeof value === 'string' ? value : '');
const year = (date: unknown): string => /^\d{4}/.exec(text(date))?.[0] ?? '';
const joined = (parts: readonly (string | undefined)[], separator: string): string =>
  parts.filter(Boolean).join(separator);

function uriOf(kind: string, { id }: Fields): string | undefined {
  return MBID.test(text(id)) ? `https://musicbrainz.org/${kind}/${text(id)}` : undefined;
}

export function isPlaceholder({ id, name, disambiguation }: Fields): boolean {
  return id === VARIOUS_ARTISTS || PLACEHOLDER.test(text(name)) || /^special purpose/i.test(text(disambiguation));
}

/** What a record is, by the fields that labels, recordings and the other entities lack. */
export function kindOfRecord(record: Fields): EntityKind | undefined {
  if ('primary-type' in record) return 'release-group';
  if ('sort-name' in record) return 'country' in record && !('label-code' in record) ? 'artist' : undefined;
  return 'title' in record && 'type' in record && !('artist-credit' in record) ? 'work' : undefined;
}

/** "Group (United Kingdom, 1957–1970)" */
function describeArtist(artist: Fields): string {
  const type = text(artist.type);
  const [begin, end] = [year(fields(artist['life-span']).begin), year(fields(artist['life-span']).end)];
  const years = end
    ? begin
      ? `${begin}–${end}`
      : `until ${end}`
    : begin && `${type === 'Person' ? 'born' : 'since'} ${begin}`;
  const country = /^[A-Z]{2}$/.test(text(artist.country)) ? COUNTRIES.of(text(artist.country)) : undefined;
  const facts = joined([country ?? text(fields(artist.area).name), years], ', ');
  const noun = ['', 'Person', 'Other'].includes(type) ? 'Music artist' : type;
  return joined([text(artist.disambiguation) || noun, facts && `(${facts})`], ' ');
}

function describeTitle(what: string, by: string, { disambiguation }: Fields): string {
  return joined([what, by && `by ${by}`, text(disambiguation) && `(${text(disambiguation)})`], ' ');
}

/** "1969 album by The Beatles" */
function describeReleaseGroup(group: Fields): string {
  const type = text(group['primary-type']);
  const secondary: unknown[] = Array.isArray(group['secondary-types']) ? group['secondary-types'] : [];
  const noun = type === '' || type === 'Other' ? 'release' : type === 'EP' ? type : type.toLowerCase();
  const credit = list(group['artist-credit']).map(
    ({ name, artist, joinphrase }) => (text(name) || text(fields(artist).name)) + text(joinphrase),
  );
  const what = joined([year(group['first-release-date']), text(secondary[0]).toLowerCase(), noun], ' ');
  return describeTitle(what, credit.join(''), group);
}

/** "Song by John Lennon and Paul McCartney" */
function describeWork(work: Fields): string {
  const writers = list(work.relations)
    .filter(({ type, artist }) => WRITERS.has(text(type)) && !isPlaceholder(fields(artist)))
    .map(({ artist }) => text(fields(artist).name));
  const names = [...new Set(writers)].filter(Boolean).slice(0, MOST_NAMED);
  const by = joined([names.slice(0, -1).join(', '), names.at(-1)], ' and ');
  return describeTitle(text(work.type) || 'Musical work', by, work);
}

const DESCRIBERS: Record<EntityKind, (record: Fields) => string> = {
  artist: describeArtist,
  'release-group': describeReleaseGroup,
  work: describeWork,
};

/** People write a song from a cycle or a show without the whole: "Speak Low" for "One Touch of Venus: Speak Low". */
function partTitle(title: string): string {
  const colon = title.lastIndexOf(': ');
  return colon < 0 ? '' : title.slice(colon + 2).replace(/^(?:[IVXL]+[a-z]?\.|No\. \d+\.?) |["“”]/g, '');
}

/** An artist is named in their own script, and sorted in Latin letters, often with a patronymic: "Stravinsky, Igor Fyodorovich". */
function addLatinNames(uri: string, name: string, sortName: string, sink: StatementSink): void {
  if (/\p{Script=Latin}/u.test(name) || sortName === name) return;
  const [family, given = ''] = sortName.split(', ');
  for (const first of new Set([given, given.split(' ')[0]])) sink.literal(uri, LATIN_NAME, `${first} ${family}`);
}

/** The same thing in DBpedia or Wikidata. */
function sameThing({ type, url }: Fields): string | undefined {
  const address = text(fields(url).resource);
  const item = type === 'wikidata' ? /\/(Q\d+)$/.exec(address)?.[1] : undefined;
  if (item) return `http://www.wikidata.org/entity/${item}`;
  // A link to a section is about something larger.
  const article = type === 'wikipedia' && !address.includes('#') ? canonicalUri(address) : '';
  return article.startsWith(DBPEDIA) ? article : undefined;
}

/** The dumps hold no popularity. Credits and relations give a graph, and the other relations show how much is known. */
function addRelations(uri: string, kind: EntityKind, record: Fields, sink: StatementSink): void {
  const targets = new Set(list(record['artist-credit']).map(({ artist }) => uriOf('artist', fields(artist))));
  let [pages, others] = [0, 0];
  for (const relation of list(record.relations)) {
    const key = text(relation['target-type']);
    const targetKind = key.replace('_', '-');
    const same = sameThing(relation);
    if (same) sink.sameAs(uri, same);
    // Both ends list a relation. Rank flows from a work or a release to its artists, and not back.
    if (key === 'artist' || targetKind === kind) targets.add(uriOf(targetKind, fields(relation[key])));
    else if (key === 'url') pages += same ? 3 : 1;
    else others++;
    if (kind !== 'work' || key !== 'recording') continue;
    for (const { artist } of list(fields(relation.recording)['artist-credit']))
      targets.add(uriOf('artist', fields(artist)));
  }
  for (const target of targets) if (target) sink.link(uri, target);
  const fame = pages + list(record.aliases).length / 2 + (kind === 'work' ? others : Math.sqrt(others));
  if (fame > 0) sink.fame(uri, fame);
}

/** Gives the statements of one record, or returns why it cannot. Tags, genres, ratings and annotations are not CC0, and are not read. */
export function addRecord(kind: EntityKind, record: Fields, sink: StatementSink): string | undefined {
  const uri = uriOf(kind, record);
  const nameField = kind === 'artist' ? 'name' : 'title';
  const name = text(record[nameField]);
  if (!uri) return 'its "id" is not a MusicBrainz identifier';
  if (name.trim() === '') return `it has no "${nameField}"`;
  if (kind === 'artist' && isPlaceholder(record)) return undefined;

  sink.literal(uri, LABEL, name);
  for (const alias of list(record.aliases))
    sink.literal(uri, alias.type === 'Search hint' ? SEARCH_HINT : ALIAS, text(alias.name));
  if (kind === 'artist') addLatinNames(uri, name, text(record['sort-name']), sink);
  if (kind === 'work') sink.literal(uri, PART_TITLE, partTitle(name));
  const description = DESCRIBERS[kind](record);
  sink.literal(
    uri,
    COMMENT,
    description.replace(/^./u, (first) => first.toUpperCase()),
  );
  sink.literal(uri, CONTEXT, text(fields(record['begin-area'] ?? record.begin_area).name));
  const finer = FINER_CLASSES.get(text(record['primary-type'] ?? record.type));
  if (finer) sink.type(uri, finer);
  sink.type(uri, CLASSES[kind]);
  addRelations(uri, kind, record, sink);
  return undefined;
}
