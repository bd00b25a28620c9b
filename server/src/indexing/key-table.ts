import { type Column, isNameRole, Role } from '../knowledge/entity';
import { nameKey } from '../knowledge/keys';
import { columnOf, type KeyRecord, Part, partOf, POSTING_SIZE } from '../knowledge/postings';
import { type ByteReader, ByteWriter } from '../stores/bytes';
import { wordsOf } from '../text/tokens';
import { hasCapital } from '../text/words';
import type { KeySink } from './entity-keys';
import { Sorter } from './sorter';
import { type Scratch, Spool } from './spool';

export const MOST_POSTINGS = 250;
/** Stands in place of an entity's id, which is stored plus one. */
const FREQUENCY = 0;

/** Gathers the postings of each key, and orders and cuts them, the same for every store. */
export class KeyTable implements KeySink {
  readonly sorter: Sorter;
  readonly prefixes: Spool;
  readonly #columns: readonly Column[];
  readonly #record = new ByteWriter();

  constructor(scratch: Scratch, columns: readonly Column[]) {
    this.sorter = new Sorter(scratch, 2 ** 53);
    this.prefixes = new Spool(scratch);
    this.#columns = columns;
  }

  posting(key: number, id: number, count: number, traits: number): void {
    this.sorter.add(
      key,
      this.#record
        .clear()
        .whole(id + 1)
        .whole(count)
        .whole(traits),
    );
  }

  prefix(key: number): void {
    this.prefixes.next().wide(key);
  }

  frequency(name: string, linked: number, seen: number): void {
    const words = wordsOf(name);
    // How often "turkey" is a link says nothing about "Turkey".
    if (words.some(hasCapital))
      this.sorter.add(nameKey(words), this.#record.clear().whole(FREQUENCY).whole(linked).whole(seen));
  }

  batches(): Iterable<{ key: number; record: KeyRecord }[]> {
    return this.sorter.groups((key, records) => {
      const record = this.#merge(records);
      return record.total === 0 ? undefined : { key, record };
    });
  }

  #merge(records: readonly ByteReader[]): KeyRecord {
    const postings: number[] = [];
    let linked = 0;
    let seen = 0;
    for (const record of records) {
      const id = record.whole();
      const count = record.whole();
      const traits = record.whole();
      const last = postings.length - POSTING_SIZE;
      if (id === FREQUENCY) {
        linked += count;
        seen += traits;
      } else if (last >= 0 && postings[last] === id - 1 && postings[last + 2] === traits) postings[last + 1] += count;
      else postings.push(id - 1, count, traits);
    }
    const total = postings.length / POSTING_SIZE;
    return { postings: total > MOST_POSTINGS ? this.#cut(postings) : postings, total, linked, seen };
  }

  /** Keeps whole labels, then names by their link counts, then by popularity, which is the order of the ids. */
  #cut(postings: readonly number[]): number[] {
    const worth = (at: number): number => {
      const { role } = this.#columns[columnOf(postings[at + 2])];
      if (role === Role.Label && partOf(postings[at + 2]) === Part.Whole) return Number.MAX_SAFE_INTEGER;
      return isNameRole(role) ? postings[at + 1] : -1;
    };
    const places = Array.from({ length: postings.length / POSTING_SIZE }, (_, i) => i * POSTING_SIZE);
    const kept = places.map((at) => ({ at, worth: worth(at) })).sort((a, b) => b.worth - a.worth || a.at - b.at);
    return kept
      .slice(0, MOST_POSTINGS)
      .sort((a, b) => a.at - b.at)
      .flatMap(({ at }) => postings.slice(at, at + POSTING_SIZE));
  }
}
