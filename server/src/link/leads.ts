import { sortSmall } from '../../../shared/src/sort-small';
import type { Indexes } from '../knowledge/indexes';
import { type Name, NAMING_WAYS, type Sense } from '../knowledge/name';
import { joinFolded } from '../text/tokens';
import { type Lead, Origin, queriesOf, type Query, type Wanted } from './queries';
import { topPlaces } from './ranking';

const MOST_EXACT = 24;
const MOST_BY_WORDS = 10;
/** How far below the best bearer of the very name another may be in popularity, for one word and for several. */
const GAPS = [70, 15];
const MOST_OTHERS = 4;
const MOST_BY_TEXT = 4;

export interface Findings {
  readonly exact: Name;
  /** The entities that have each of its words in a longer name, the shortest list first. */
  readonly wordLists: readonly Name[];
  readonly leads: Lead[];
}

/** Half by how often the name meant them and half by popularity, since an index may have either kind of evidence. */
function likeliest(name: Name, limit: number): Sense[] {
  const senses = name.senses();
  if (senses.length <= limit) return senses;
  const worths = senses.map(
    ({ count, popularity, ways, isOwn }) =>
      (isOwn ? 1000 : 0) + popularity + (ways & NAMING_WAYS ? 40 : 0) + 150 * Math.sqrt(count / (name.count + 3)),
  );
  return topPlaces(worths, limit).map((place) => senses[place]);
}

/** Whether an entity is in each list but the first. With `trustsCut`, a list that was cut is taken to have it. */
export function isInOtherLists(ref: number, lists: readonly Name[], trustsCut: boolean): boolean {
  for (let i = 1; i < lists.length; i++) if (!(trustsCut && lists[i].isCut) && !lists[i].has(ref)) return false;
  return true;
}

/** The best-known entities that have all the words. */
function withAllWords(lists: readonly Name[], limit: number, lowest: number): Sense[] {
  const rarest = lists[0];
  const hasAll = (ref: number): boolean => isInOtherLists(ref, lists, rarest.total < 20);
  return rarest.senses(limit, lists.length === 1 ? undefined : hasAll, lowest);
}

function addLeads(leads: Lead[], origin: Origin, senses: readonly Sense[], lowest: number): void {
  for (const sense of senses) if (sense.popularity >= lowest || sense.isOwn) leads.push({ origin, sense });
}

const byTotal = (a: Name, b: Name): number => a.total - b.total;

function findingsOf(spot: Wanted, exact: Name, queries: readonly Query[], answers: Name[], more: number): Findings {
  const leads: Lead[] = [];
  addLeads(leads, Origin.Exact, likeliest(exact, MOST_EXACT + more), 0);
  if (spot.qualified) addLeads(leads, Origin.Qualified, likeliest(spot.qualified, 2), 0);
  // A well-known bearer of the very name leaves little chance to an obscure one of a similar name.
  const lowest = more > 0 ? 0 : exact.popularity - GAPS[spot.words.length === 1 ? 0 : 1];
  const wordLists: Name[] = [];
  for (let i = 0; i < queries.length; i++) {
    const { origin } = queries[i];
    if (origin === Origin.Word) wordLists.push(answers[i]);
    else if (answers[i].total > 0)
      addLeads(leads, origin, likeliest(answers[i], origin === Origin.Shortened ? 2 : MOST_OTHERS), lowest);
  }
  sortSmall(wordLists, byTotal);
  if (wordLists.length > 0) addLeads(leads, Origin.Word, withAllWords(wordLists, MOST_BY_WORDS + more, lowest), lowest);
  return { exact, wordLists: wordLists.slice(), leads };
}

/**
 * Asks the indexes about a batch of mentions. Full text is searched only for those that are no entity's own name. A
 * search asks for `more`, however obscure.
 */
export async function findLeads(indexes: Indexes, spots: readonly Wanted[], more = 0): Promise<Findings[]> {
  // Finding the mentions has nearly always brought these into the cache.
  const exacts = await indexes.lookUp(spots.map(({ key }) => key));
  const asked = spots.map((spot, i) => queriesOf(spot, exacts[i], more > 0));
  const keys: number[] = [];
  for (const queries of asked) for (const { key } of queries) keys.push(key);
  const names = await indexes.lookUp(keys);
  let next = 0;
  const findings = asked.map((queries, i) =>
    findingsOf(spots[i], exacts[i], queries, names.slice(next, (next += queries.length)), more),
  );
  if (!indexes.stores.some(({ info }) => info.textColumns)) return findings;

  const unnamed = [...spots.keys()].filter((i) => (exacts[i].ways & NAMING_WAYS) === 0);
  const found = await indexes.searchText(
    unnamed.map((i) => joinFolded(spots[i].words)),
    MOST_BY_TEXT,
  );
  unnamed.forEach((at, i) => findings[at].leads.push(...found[i].map((sense) => ({ origin: Origin.Text, sense }))));
  return findings;
}
