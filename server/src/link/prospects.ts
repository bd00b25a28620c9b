import { casingOf } from '../knowledge/keys';
import type { CoarseType } from '../knowledge/types';
import type { Spot } from './linker';
import { type Lead, Origin } from './queries';

// How well known an entry of the user's own vocabulary is says nothing beside an encyclopaedia's.
const OWN_POPULARITY = 40;

/** What the indexes' names say about an entity that a mention may mean. It is known without reading the entity. */
export interface Prospect {
  readonly ref: number;
  type: CoarseType;
  /** A bit for each `Origin`. */
  origins: number;
  /** The `way` bits of the whole name, and of its words. */
  ways: number;
  wordWays: number;
  count: number;
  popularity: number;
  isOwn: boolean;
  fitsCasing: boolean;
}

export const hasOrigin = ({ origins }: Prospect, origin: Origin): boolean => (origins & (1 << origin)) !== 0;

export function blankProspect(ref: number, type: CoarseType): Prospect {
  return { ref, type, origins: 0, ways: 0, wordWays: 0, count: 0, popularity: 0, isOwn: false, fitsCasing: false };
}

/** Makes one prospect of all the leads to each entity. */
export function prospectsOf({ words }: Spot, leads: readonly Lead[]): Prospect[] {
  const prospects: Prospect[] = [];
  const casing = 1 << casingOf(words);
  for (const { origin, sense } of leads) {
    let at = 0;
    while (at < prospects.length && prospects[at].ref !== sense.ref) at++;
    const prospect = (prospects[at] ??= blankProspect(sense.ref, sense.type));
    prospect.origins |= 1 << origin;
    prospect.popularity = sense.isOwn ? Math.min(OWN_POPULARITY, sense.popularity) : sense.popularity;
    if (origin === Origin.Word) prospect.wordWays |= sense.ways;
    else if (origin <= Origin.Shortened) prospect.ways |= sense.ways;
    if (origin !== Origin.Exact) continue;
    prospect.count += sense.count;
    prospect.isOwn ||= sense.isOwn;
    prospect.fitsCasing ||= (sense.casings & casing) !== 0;
  }
  return prospects;
}

/** Adds what a second index says about the same entity. */
export function addProspect(into: Prospect, other: Prospect): void {
  into.type ||= other.type;
  into.origins |= other.origins;
  into.ways |= other.ways;
  into.wordWays |= other.wordWays;
  into.count += other.count;
  into.popularity = Math.max(into.popularity, other.popularity);
  into.isOwn ||= other.isOwn;
  into.fitsCasing ||= other.fitsCasing;
}
