import { ByteReader, ByteWriter } from '../stores/bytes';
import { type Scratch, Spool } from './spool';

const PARTITIONS = 512;
const CHUNK_SIZE = 60_000;
const BATCH = 1000;

/** The stable order of numbers that are spread over a range: a counting sort, then a full one where slots are shared. */
function sortedOrder(keys: Float64Array, lowest: number, width: number): Int32Array {
  const slotOf = (key: number): number =>
    Math.max(0, Math.min(keys.length - 1, Math.floor(((key - lowest) / width) * keys.length)));
  const next = new Int32Array(keys.length + 1);
  for (const key of keys) next[slotOf(key) + 1]++;
  for (let slot = 1; slot < next.length; slot++) next[slot] += next[slot - 1];
  const order = new Int32Array(keys.length);
  keys.forEach((key, i) => (order[next[slotOf(key)]++] = i));
  for (let slot = 0, from = 0; slot < keys.length; from = next[slot++]) {
    let i = from + 1;
    while (i < next[slot] && keys[order[i - 1]] <= keys[order[i]]) i++;
    if (i < next[slot]) order.subarray(from, next[slot]).sort((a, b) => keys[a] - keys[b] || a - b);
  }
  return order;
}

/** Groups any number of records by a numeric key. Ranges of keys go to disk apart, and only one is in memory at a time. */
export class Sorter {
  count = 0;
  readonly #partitions: Spool[];
  readonly #range: number;
  readonly #isSkewed: boolean;

  /** Keys are below `range`. If low keys have more records (`isSkewed`), they get narrower ranges. */
  constructor(scratch: Scratch, range: number, isSkewed = false) {
    this.#partitions = Array.from({ length: PARTITIONS }, () => new Spool(scratch, CHUNK_SIZE));
    this.#range = range;
    this.#isSkewed = isSkewed;
  }

  add(key: number, record: ByteWriter): void {
    this.count++;
    const share = this.#isSkewed ? Math.sqrt(key / this.#range) : key / this.#range;
    this.#partitions[Math.floor(share * PARTITIONS)].next().wide(key).sized(record);
  }

  /** Yields the groups in batches, by ascending key. A group's records come in the order in which they were added, and are valid during `collect`. */
  *groups<Group>(collect: (key: number, records: ByteReader[]) => Group | undefined): Generator<Group[]> {
    const held = new ByteWriter();
    for (let partition = this.#partitions.shift(); partition; partition = this.#partitions.shift()) {
      held.clear();
      for (const { buffer } of partition.chunks()) held.raw(buffer);
      const all = new ByteReader(held.bytes);
      const keys = new Float64Array(partition.count);
      const offsets = new Uint32Array(partition.count);
      let lowest = Infinity;
      let highest = 0;
      for (let i = 0; i < keys.length; i++, all.skip()) {
        keys[i] = all.wide();
        offsets[i] = all.at;
        lowest = Math.min(lowest, keys[i]);
        highest = Math.max(highest, keys[i]);
      }
      const order = sortedOrder(keys, lowest, highest - lowest + 1);
      let groups: Group[] = [];
      for (let i = 0; i < order.length;) {
        const key = keys[order[i]];
        const records: ByteReader[] = [];
        for (; i < order.length && keys[order[i]] === key; i++) {
          all.at = offsets[order[i]];
          const size = all.whole();
          records.push(new ByteReader(all.buffer, all.at, all.at + size));
        }
        const group = collect(key, records);
        if (group !== undefined) groups.push(group);
        if (groups.length < BATCH && i < order.length) continue;
        yield groups;
        groups = [];
      }
    }
  }
}
