import { Role } from './entity';
import type { Casing } from './keys';
import {
  casingIn,
  columnOf,
  hasBreakIn,
  type KeyRecord,
  Part,
  partOf,
  popularityOf,
  POSTING_SIZE,
  typeOf,
} from './postings';
import { CoarseType } from './types';

/** What is needed to read one index's records. */
export interface Shelf {
  /** The index's place among those in use, and their number. An entity's `ref` is `id * slots + slot`. */
  readonly slot: number;
  readonly slots: number;
  /** The role of each column, or -1 for one that is not searched. */
  readonly roles: readonly number[];
  readonly isOwn: boolean;
}

/** An entity that a key may mean, as far as that is known without reading the entity. */
export interface Sense {
  readonly ref: number;
  readonly popularity: number;
  readonly type: CoarseType;
  /** Whether it is from the user's own vocabulary. */
  readonly isOwn: boolean;
  count: number;
  /** A `way` bit for each way in which the entity has this key. */
  ways: number;
  /** A bit for each `Casing` in which it has it. */
  casings: number;
}

export function way(role: Role, part: Part): number {
  return 1 << (Math.min(role, Role.Anchor) * 4 + part);
}

/** The ways in which a name is really the entity's, and not only something that was once linked to it. */
export const NAMING_WAYS = [Role.Label, Role.Alias, Role.Redirect].reduce(
  (bits, role) => bits | way(role, Part.Whole) | way(role, Part.Bare),
  0,
);

const BLANK = {
  ways: 0,
  casings: 0,
  type: CoarseType.Unknown,
  popularity: -1,
  ownCasings: 0,
  hasOwnBreak: false,
  count: 0,
};

/** What the indexes in use say about one key: one index's record, and what the indexes before it say. */
export class Name {
  /** The low bits of its key. */
  readonly hash: number;
  /** The `ways` of all its senses. */
  readonly ways: number;
  /** The casings, type and popularity of the senses that it really names. */
  readonly casings: number;
  readonly type: CoarseType;
  readonly popularity: number;
  /** Its casings in the user's own vocabularies. */
  readonly ownCasings: number;
  /** Whether one of those terms has a break between its words. */
  readonly hasOwnBreak: boolean;
  readonly count: number;
  /** How many postings it has, before any cut. */
  readonly total: number;
  /** Whether it has senses that the indexes left out. */
  readonly isCut: boolean;
  readonly #record: KeyRecord;
  readonly #shelf: Shelf;
  readonly #earlier: Name | undefined;

  constructor(key: number, record: KeyRecord, shelf: Shelf, earlier?: Name) {
    const { postings } = record;
    let { ways, casings, type, popularity, ownCasings, hasOwnBreak, count } = earlier ?? BLANK;
    for (let at = 0; at < postings.length; at += POSTING_SIZE) {
      const traits = postings[at + 2];
      const role = shelf.roles[columnOf(traits)];
      if (role < 0) continue;
      ways |= way(role, partOf(traits));
      count += postings[at + 1];
      if (shelf.isOwn && partOf(traits) === Part.Whole) ownCasings |= 1 << casingIn(traits);
      hasOwnBreak ||= shelf.isOwn && hasBreakIn(traits);
      if (role > Role.Redirect) continue;
      casings |= 1 << casingIn(traits);
      if (popularityOf(traits) <= popularity) continue;
      popularity = popularityOf(traits);
      type = typeOf(traits);
    }
    this.hash = key | 0;
    this.ways = ways;
    this.casings = casings;
    this.type = type;
    this.popularity = popularity;
    this.ownCasings = ownCasings;
    this.hasOwnBreak = hasOwnBreak;
    this.count = count;
    this.total = record.total + (earlier?.total ?? 0);
    this.isCut = record.total * POSTING_SIZE > postings.length || earlier?.isCut === true;
    this.#record = record;
    this.#shelf = shelf;
    this.#earlier = earlier;
  }

  /** The share of its occurrences that are links, or -1. */
  get linkShare(): number {
    const { linked, seen } = this.#record;
    return seen > 0 ? Math.min(1, linked / seen) : (this.#earlier?.linkShare ?? -1);
  }

  /** What only the user's own vocabularies say, or only the other indexes. */
  part(isOwn: boolean): Name | undefined {
    const earlier = this.#earlier?.part(isOwn);
    return this.#shelf.isOwn === isOwn ? new Name(this.hash, this.#record, this.#shelf, earlier) : earlier;
  }

  hasCasing(casing: Casing): boolean {
    return (this.casings & (1 << casing)) !== 0;
  }

  has(ref: number): boolean {
    const { slot, slots } = this.#shelf;
    if (slots > 1 && ref % slots !== slot) return this.#earlier?.has(ref) ?? false;
    const { postings } = this.#record;
    const id = slots > 1 ? (ref - slot) / slots : ref;
    // A list that was cut ends long before most ids.
    if (postings.length === 0 || id > postings[postings.length - POSTING_SIZE]) return false;
    let low = 0;
    for (let high = postings.length / POSTING_SIZE; low < high;) {
      const middle = (low + high) >>> 1;
      if (postings[middle * POSTING_SIZE] < id) low = middle + 1;
      else high = middle;
    }
    return postings[low * POSTING_SIZE] === id;
  }

  /** The best known first within each index, at most `limit` from each, and none less popular than `lowest`. */
  senses(limit = Infinity, accept?: (ref: number) => boolean, lowest = 0): Sense[] {
    const senses = this.#earlier?.senses(limit, accept, lowest) ?? [];
    const { roles, slot, slots, isOwn } = this.#shelf;
    const { postings } = this.#record;
    const end = senses.length + limit;
    let sense: Sense | undefined;
    for (let at = 0; at < postings.length; at += POSTING_SIZE) {
      const ref = postings[at] * slots + slot;
      const traits = postings[at + 2];
      if (popularityOf(traits) < lowest && !isOwn) break;
      if (accept && !accept(ref)) continue;
      const role = roles[columnOf(traits)];
      if (role < 0) continue;
      if (sense?.ref !== ref) {
        if (senses.length === end) break;
        sense = { ref, popularity: popularityOf(traits), type: typeOf(traits), isOwn, count: 0, ways: 0, casings: 0 };
        senses.push(sense);
      }
      sense.count += postings[at + 1];
      sense.ways |= way(role, partOf(traits));
      sense.casings |= 1 << casingIn(traits);
    }
    return senses;
  }
}
