import { DBPEDIA } from '../../../shared/src/uris';
import type { Entity } from '../knowledge/entity';
import { joinFolded, wordsOf } from '../text/tokens';
import { topicsOf } from '../text/words';
import type { Candidate } from './candidates';
import { isFromMusicBrainz, isInMusicBrainz, isTitleKind, musicKindOf, type MusicKind } from './music-entities';

/** The words for being from a country that do not start as its name does. */
const NATIONALITIES = new Map(
  Object.entries({
    'United States': 'American|US\\b',
    'United Kingdom': 'British|English|Scottish|Welsh|Northern Irish',
    Belgium: 'Belgian',
    Denmark: 'Danish',
    Finland: 'Finnish',
    France: 'French',
    Greece: 'Greek',
    Ireland: 'Irish',
    Netherlands: 'Dutch',
    Norway: 'Norwegian',
    Poland: 'Polish',
    Portugal: 'Portuguese',
    Spain: 'Spanish',
    Switzerland: 'Swiss',
    Türkiye: 'Turkish',
  }),
);

/** Each kind in MusicBrainz with what it may be in DBpedia, which has one article for a song and its single. */
const MATCHING_KINDS: Record<MusicKind, readonly (MusicKind | undefined)[]> = {
  person: ['person'],
  band: ['band'],
  artist: ['person', 'band'],
  album: ['album'],
  single: ['single', 'song'],
  song: ['single', 'song'],
};

const bareName = ({ portrait }: Candidate): string => joinFolded(portrait.words).replace(/^the /, '');
const isStated = (a: Entity, b: Entity): boolean => a.sameAs.includes(b.uri) || b.sameAs.includes(a.uri);

/** Whether the article names one of the artists in a description such as "1969 album by The Beatles". */
function sharesCredit({ description }: Entity, { portrait }: Candidate): boolean {
  const names = / by (.+?)(?: \(.*)?$/.exec(description)?.[1].split(/, | and | & /) ?? [];
  return names.some((name) => {
    const topics = topicsOf(wordsOf(name));
    return topics.length > 0 && topics.every((topic) => portrait.topics.includes(topic));
  });
}

/** Compares the country and birth in "Music artist (Canada, born 1943)" with the article's. Undefined if it has no country. */
function sharesOrigin({ description }: Entity, article: Entity): boolean | undefined {
  const country = /\((\p{Lu}[\p{L} ]+)(?:, [^()]*)?\)$/u.exec(description)?.[1];
  const [born, alsoBorn] = [description, article.description].map((text) => /\bborn\b[^)]*?(\d{4})/.exec(text)?.[1]);
  if (born && alsoBorn) return born === alsoBorn;
  if (!country || article.description === '') return undefined;
  return new RegExp(`\\b(?:${NATIONALITIES.get(country) ?? country.slice(0, -1)})`).test(article.description);
}

/** A shared name is not enough. Only a full name that nobody else bears needs no further agreement. */
function looksSame(record: Candidate, article: Candidate): boolean {
  const kind = musicKindOf(record.entity);
  if (!kind || !MATCHING_KINDS[kind].includes(musicKindOf(article.entity))) return false;
  if (bareName(record) !== bareName(article)) return false;
  if (isTitleKind(kind)) return sharesCredit(record.entity, article);
  return sharesOrigin(record.entity, article.entity) ?? bareName(record).includes(' ');
}

/** The pairs among a mention's candidates that are one thing, in MusicBrainz and in DBpedia. Doubtful ones are left apart. */
function findTwins(candidates: readonly Candidate[]): [Candidate, Candidate][] {
  const records = candidates.filter(({ entity }) => isFromMusicBrainz(entity));
  if (records.length === 0) return [];
  const articles = candidates.filter(({ entity }) => entity.uri.startsWith(DBPEDIA));
  const pairs = records.flatMap((record) => articles.map((article): [Candidate, Candidate] => [record, article]));
  const stated = pairs.filter(([record, article]) => isStated(record.entity, article.entity));
  const inferred = pairs.filter(
    ([record, article]) =>
      !record.entity.sameAs.some((uri) => uri.startsWith(DBPEDIA)) &&
      !isInMusicBrainz(article.entity) &&
      !stated.some(([a, b]) => a === record || b === article) &&
      looksSame(record, article),
  );
  const all = stated.concat(inferred);
  return all.filter((pair) => all.every((other) => other === pair || (other[0] !== pair[0] && other[1] !== pair[1])));
}

/** Makes one candidate of each pair of twins. It has the URI from the index that was chosen first, and the other in `sameAs`. */
export function mergeTwins(candidates: Candidate[], slotOf: (ref: number) => number): Candidate[] {
  for (const pair of findTwins(candidates)) {
    const [main, twin] = pair.sort((a, b) => slotOf(a.refs[0]) - slotOf(b.refs[0]));
    const sameAs = new Set([twin.entity.uri, ...main.entity.sameAs, ...twin.entity.sameAs]);
    sameAs.delete(main.entity.uri);
    main.entity = {
      ...main.entity,
      description: main.entity.description || twin.entity.description,
      sameAs: [...sameAs],
    };
    main.refs = main.refs.concat(twin.refs);
    main.neighbours = main.neighbours.concat(twin.neighbours);
    main.origins |= twin.origins;
    main.ways |= twin.ways;
    main.fitsCasing ||= twin.fitsCasing;
    candidates.splice(candidates.indexOf(twin), 1);
  }
  return candidates;
}
