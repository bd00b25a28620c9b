import { basename, join } from 'node:path';
import type { AssembledIndex } from '../knowledge/knowledge-base';
import { ByteWriter } from './bytes';
import * as format from './embedded-format';
import { PagedFileWriter } from './paged-file';
import { RecordFileWriter } from './record-file';

type Create = (name: string) => PagedFileWriter;

const KEYS_IN_BUCKET = 8;
const KEYS_IN_FILTER_WORD = 4;

async function writeEntities(index: AssembledIndex, create: Create): Promise<void> {
  const entities = new RecordFileWriter(create, 'entities', format.ENTITY_STRIDE);
  const columns = new RecordFileWriter(create, 'columns', format.COLUMNS_STRIDE);
  const classIds = format.idsOf(index.info().classes);
  const columnIds = format.idsOf(index.info().columns.map(({ name }) => name));
  const record = new ByteWriter();
  for await (const batch of index.entities()) {
    for (const item of batch) {
      entities.add(format.writeEntity(record.clear(), item.entity, classIds));
      columns.add(format.writeColumns(record.clear(), item.columns, columnIds));
    }
  }
  entities.markOffset();
  columns.markOffset();
}

async function writeKeys(index: AssembledIndex, create: Create): Promise<{ buckets: number; filterWords: number }> {
  const sizes = index.sizes();
  // The sizes count repeats, which are about half of the keys and more of the prefixes.
  const buckets = Math.ceil(sizes.keys / 2 / KEYS_IN_BUCKET) + 1;
  const filter = new Int32Array(Math.ceil((sizes.keys + sizes.prefixes) / 2 / KEYS_IN_FILTER_WORD) + 1);
  const file = new RecordFileWriter(create, 'keys', 1);
  const bucket = new ByteWriter();
  const value = new ByteWriter();
  const advanceTo = (next: number): void => {
    for (; file.count < next; bucket.clear()) file.add(bucket);
  };
  for await (const batch of index.keys()) {
    for (const { key, record } of batch) {
      advanceTo(format.slotOf(key, buckets));
      bucket.uint32(key >>> 0).sized(format.writeKeyRecord(value.clear(), record));
      filter[format.slotOf(key, filter.length)] |= format.keyBits(key);
    }
  }
  advanceTo(buckets);
  file.markOffset();
  for (const key of index.prefixes()) filter[format.slotOf(key, filter.length)] |= format.prefixBits(key);
  create('filter').pending.raw(new Uint8Array(filter.buffer));
  return { buckets, filterWords: filter.length };
}

/** Writes one generation of an embedded index into an empty folder. */
export async function writeEmbedded(index: AssembledIndex, folder: string): Promise<format.EmbeddedLayout> {
  const writers = new Map<string, PagedFileWriter>();
  const create: Create = (name) => {
    const writer = new PagedFileWriter(join(folder, name));
    writers.set(name, writer);
    return writer;
  };
  try {
    await writeEntities(index, create);
    const sizes = await writeKeys(index, create);
    const files = Object.fromEntries([...writers].map(([name, writer]) => [name, writer.finish()]));
    return { type: 'embedded', generation: basename(folder), ...sizes, files };
  } finally {
    for (const writer of writers.values()) writer.close();
  }
}
