import { isUriOfTitle, uriOfTitle } from '../../../shared/src/uris';
import type { Column, Columns, Entity } from '../knowledge/entity';
import { type KeyRecord, POSTING_SIZE } from '../knowledge/postings';
import type { ByteReader, ByteWriter } from './bytes';

// The embedded store's records. Writer and reader stand side by side so that they change together.

export interface EmbeddedLayout {
  readonly type: 'embedded';
  readonly generation: string;
  readonly buckets: number;
  readonly filterWords: number;
  /** The size of each file. */
  readonly files: Readonly<Record<string, number>>;
}

export const ENTITY_STRIDE = 4;
export const COLUMNS_STRIDE = 16;

/** Keys are spread evenly, so their order is also the order of their buckets and filter words. */
export function slotOf(key: number, slots: number): number {
  return Math.floor((key / 2 ** 53) * slots);
}

// One word of a Bloom filter answers both questions about a run of words, each with three bits.
export function keyBits(key: number): number {
  return (1 << key) | (1 << (key >>> 5)) | (1 << (key >>> 10));
}

export function prefixBits(key: number): number {
  return keyBits(key >>> 15);
}

export function idsOf(names: readonly string[]): Map<string, number> {
  return new Map(names.map((name, id) => [name, id]));
}

/** In hundredths, as it is stored. */
const LOWEST_PAGE_RANK = 15;
const NONE = new Array<never>(0);

/** An array that has grown is a third longer than it needs to be, and most of these are empty. */
const room = <Item>(length: number): Item[] => (length === 0 ? NONE : new Array<Item>(length));

export function writeEntity(out: ByteWriter, entity: Entity, classIds: ReadonlyMap<string, number>): ByteWriter {
  const { uri, label, description, types, neighbours, topics, sameAs } = entity;
  const ownUri = isUriOfTitle(uri, label) ? '' : uri;
  const pageRank = Math.round(entity.pageRank * 100) - LOWEST_PAGE_RANK;
  out.text(label).whole(entity.popularity).whole(entity.type).whole(types.length);
  for (const name of types) out.whole(classIds.get(name) ?? 0);
  // Most entities of a large index have nothing more.
  if (!ownUri && !description && pageRank + neighbours.length + topics.length + sameAs.length === 0) return out;
  out.text(ownUri).text(description).whole(pageRank).whole(neighbours.length);
  for (let i = 0; i < neighbours.length; i++) out.whole(neighbours[i] - (i === 0 ? 0 : neighbours[i - 1]));
  out.whole(topics.length);
  for (const topic of topics) out.uint32(topic);
  out.whole(sameAs.length);
  for (const other of sameAs) out.text(other);
  return out;
}

export function readEntity(from: ByteReader, classes: readonly string[]): Entity {
  const label = from.text();
  const popularity = from.whole();
  const type = from.whole();
  const types = room<string>(from.whole());
  for (let i = 0; i < types.length; i++) types[i] = classes[from.whole()];
  const isFull = from.hasMore;
  const uri = (isFull && from.text()) || uriOfTitle(label);
  const description = isFull ? from.text() : '';
  const pageRank = (LOWEST_PAGE_RANK + (isFull ? from.whole() : 0)) / 100;
  const neighbours = room<number>(isFull ? from.whole() : 0);
  for (let i = 0, id = 0; i < neighbours.length; i++) neighbours[i] = id += from.whole();
  const topics = room<number>(isFull ? from.whole() : 0);
  for (let i = 0; i < topics.length; i++) topics[i] = from.uint32() | 0;
  const sameAs = room<string>(isFull ? from.whole() : 0);
  for (let i = 0; i < sameAs.length; i++) sameAs[i] = from.text();
  return { uri, label, description, type, types, popularity, pageRank, neighbours, topics, sameAs };
}

export function writeColumns(out: ByteWriter, columns: Columns, ids: ReadonlyMap<string, number>): ByteWriter {
  for (const name in columns) {
    const values = columns[name];
    out.whole(ids.get(name) ?? 0).whole(values.length);
    for (const value of values) out.text(value);
  }
  return out;
}

export function readColumns(from: ByteReader, known: readonly Column[]): Columns {
  const entries: [string, string[]][] = [];
  while (from.hasMore)
    entries.push([known[from.whole()].name, Array.from({ length: from.whole() }, () => from.text())]);
  return Object.fromEntries(entries);
}

export function writeKeyRecord(out: ByteWriter, { postings, total, linked, seen }: KeyRecord): ByteWriter {
  const count = postings.length / POSTING_SIZE;
  out.whole(count);
  for (let at = 0, id = 0; at < postings.length; id = postings[at], at += POSTING_SIZE)
    out
      .whole(postings[at] - id)
      .whole(postings[at + 1])
      .whole(postings[at + 2]);
  return total === count && seen === 0 && linked === 0 ? out : out.whole(total).whole(linked).whole(seen);
}

export function readKeyRecord(from: ByteReader): KeyRecord {
  const count = from.whole();
  const postings = new Array<number>(count * POSTING_SIZE);
  for (let at = 0, id = 0; at < postings.length; at += POSTING_SIZE) {
    postings[at] = id += from.whole();
    postings[at + 1] = from.whole() | 0;
    postings[at + 2] = from.whole();
  }
  if (!from.hasMore) return { postings, total: count, linked: 0, seen: 0 };
  return { postings, total: from.whole(), linked: from.whole(), seen: from.whole() };
}
