import { uriOfTitle } from '../../../shared/src/uris';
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
const NONE: readonly never[] = [];

export function writeEntity(out: ByteWriter, entity: Entity, classIds: ReadonlyMap<string, number>): ByteWriter {
  const { uri, label, description, types, neighbours, topics, sameAs } = entity;
  const ownUri = uri === uriOfTitle(label) ? '' : uri;
  const pageRank = Math.round(entity.pageRank * 100) - LOWEST_PAGE_RANK;
  out.text(label).whole(entity.popularity).whole(entity.type).whole(types.length);
  for (const name of types) out.whole(classIds.get(name) ?? 0);
  // Most entities of a large index have nothing more.
  if (!ownUri && !description && pageRank + neighbours.length + topics.length + sameAs.length === 0) return out;
  out.text(ownUri).text(description).whole(pageRank).whole(neighbours.length);
  neighbours.forEach((id, i) => out.whole(i === 0 ? id : id - neighbours[i - 1]));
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
  const types = from.list(() => classes[from.whole()]);
  const isFull = from.hasMore;
  let neighbour = 0;
  return {
    label,
    popularity,
    type,
    types,
    uri: (isFull && from.text()) || uriOfTitle(label),
    description: isFull ? from.text() : '',
    pageRank: (LOWEST_PAGE_RANK + (isFull ? from.whole() : 0)) / 100,
    neighbours: isFull ? from.list(() => (neighbour += from.whole())) : NONE,
    topics: isFull ? from.list(() => from.uint32() | 0) : NONE,
    sameAs: isFull ? from.list(() => from.text()) : NONE,
  };
}

export function writeColumns(out: ByteWriter, columns: Columns, ids: ReadonlyMap<string, number>): ByteWriter {
  for (const [name, values] of Object.entries(columns)) {
    out.whole(ids.get(name) ?? 0).whole(values.length);
    for (const value of values) out.text(value);
  }
  return out;
}

export function readColumns(from: ByteReader, known: readonly Column[]): Columns {
  const entries: [string, string[]][] = [];
  while (from.hasMore) entries.push([known[from.whole()].name, from.list(() => from.text())]);
  return Object.fromEntries(entries);
}

export function writeKeyRecord(out: ByteWriter, { postings, total, linked, seen }: KeyRecord): ByteWriter {
  const count = postings.length / POSTING_SIZE;
  out.whole(count);
  for (let i = 0; i < postings.length; i++) out.whole(postings[i]);
  return total === count && seen === 0 && linked === 0 ? out : out.whole(total).whole(linked).whole(seen);
}

export function readKeyRecord(from: ByteReader): KeyRecord {
  const count = from.whole();
  // A typed array is half the size, but slow to make.
  const postings = count > 16 ? new Int32Array(count * POSTING_SIZE) : new Array<number>(count * POSTING_SIZE);
  for (let i = 0; i < postings.length; i++) postings[i] = from.whole() | 0;
  if (!from.hasMore) return { postings, total: count, linked: 0, seen: 0 };
  return { postings, total: from.whole(), linked: from.whole(), seen: from.whole() };
}
