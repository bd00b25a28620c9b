import { Role } from './entity';
import type { Casing } from './keys';
import { casingIn, columnOf, type KeyRecord, Part, partOf, popularityOf, POSTING_SIZE, typeOf } from './postings';
import { CoarseType } from './types';

/** One index's answer for a key, with what is needed to read it. */
export interface Answer {
  readonly record: KeyRecord;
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

/** What the indexes in use say about one key. */
export class Name {
  /** The `ways` of all its senses. */
  readonly ways: number = 0;
  /** The casings, type and popularity of the senses that it really names. */
  readonly casings: number = 0;
  readonly type: CoarseType = CoarseType.Unknown;
  readonly popularity: number = -1;
  /** Its casings in the user's own vocabularies. */
  readonly ownCasings: number = 0;
  readonly count: number = 0;
  /** How many postings it has, before any cut. */
  readonly total: number = 0;
  /** The share of its occurrences that are links, or -1. */
  readonly linkShare: number = -1;
  /** Whether it has senses that the indexes left out. */
  readonly isCut: boolean = false;
  readonly #answers: readonly Answer[];

  constructor(
    readonly key: number,
    answers: readonly Answer[],
  ) {
    this.#answers = answers;
    for (const { record, roles, isOwn } of answers) {
      const { postings } = record;
      this.total += record.total;
      this.isCut ||= record.total * POSTING_SIZE > postings.length;
      if (record.seen > 0) this.linkShare = Math.min(1, record.linked / record.seen);
      for (let at = 0; at < postings.length; at += POSTING_SIZE) {
        const traits = postings[at + 2];
        const role = roles[columnOf(traits)];
        if (role < 0) continue;
        this.ways |= way(role, partOf(traits));
        this.count += postings[at + 1];
        if (isOwn && partOf(traits) === Part.Whole) this.ownCasings |= 1 << casingIn(traits);
        if (role > Role.Redirect) continue;
        this.casings |= 1 << casingIn(traits);
        if (popularityOf(traits) <= this.popularity) continue;
        this.popularity = popularityOf(traits);
        this.type = typeOf(traits);
      }
    }
  }

  /** What only the user's own vocabularies say. */
  ownPart(): Name {
    return new Name(
      this.key,
      this.#answers.filter(({ isOwn }) => isOwn),
    );
  }

  hasCasing(casing: Casing): boolean {
    return (this.casings & (1 << casing)) !== 0;
  }

  has(ref: number): boolean {
    for (const { record, slot, slots } of this.#answers) {
      if (ref % slots !== slot) continue;
      const { postings } = record;
      const id = (ref - slot) / slots;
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
    return false;
  }

  /** The best known first within each index, at most `limit` from each, and none less popular than `lowest`. */
  senses(limit = Infinity, accept?: (ref: number) => boolean, lowest = 0): Sense[] {
    const senses: Sense[] = [];
    for (const { record, roles, slot, slots, isOwn } of this.#answers) {
      const { postings } = record;
      const end = senses.length + limit;
      let sense: Sense | undefined;
      for (let at = 0; at < postings.length; at += POSTING_SIZE) {
        const ref = postings[at] * slots + slot;
        const traits = postings[at + 2];
        const role = roles[columnOf(traits)];
        if (popularityOf(traits) < lowest && !isOwn) break;
        if (role < 0 || (accept && !accept(ref))) continue;
        if (sense?.ref !== ref) {
          if (senses.length === end) break;
          sense = { ref, popularity: popularityOf(traits), type: typeOf(traits), isOwn, count: 0, ways: 0, casings: 0 };
          senses.push(sense);
        }
        sense.count += postings[at + 1];
        sense.ways |= way(role, partOf(traits));
        sense.casings |= 1 << casingIn(traits);
      }
    }
    return senses;
  }
}
