import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Columns, Entity } from '../knowledge/entity';
import { type IndexInfo, type KnowledgeBase, Outlook } from '../knowledge/knowledge-base';
import type { KeyRecord } from '../knowledge/postings';
import { CachedTable } from './cached-table';
import * as format from './embedded-format';
import { damagedIndex } from './manifest';
import { PagedFile } from './paged-file';
import { RecordFile } from './record-file';

/** An index in immutable files, read on demand. */
export class EmbeddedStore implements KnowledgeBase {
  readonly info: IndexInfo;
  readonly #layout: format.EmbeddedLayout;
  readonly #files: PagedFile[] = [];
  readonly #entities: RecordFile;
  readonly #columns: RecordFile;
  readonly #keys: RecordFile;
  readonly #filter: CachedTable;

  constructor(folder: string, info: IndexInfo, layout: format.EmbeddedLayout) {
    this.info = info;
    this.#layout = layout;
    const pathOf = (name: string): string => join(folder, layout.generation, name);
    for (const [name, size] of Object.entries(layout.files)) {
      if (statSync(pathOf(name), { throwIfNoEntry: false })?.size !== size) {
        throw damagedIndex(folder, `its file "${name}" is missing or has the wrong size`);
      }
    }
    const open = (name: string): PagedFile => {
      const file = new PagedFile(pathOf(name), layout.files[name], () =>
        damagedIndex(folder, `its file "${name}" fails a checksum`),
      );
      this.#files.push(file);
      return file;
    };
    try {
      this.#entities = new RecordFile(open, 'entities', format.ENTITY_STRIDE);
      this.#columns = new RecordFile(open, 'columns', format.COLUMNS_STRIDE);
      this.#keys = new RecordFile(open, 'keys', 1);
      this.#filter = new CachedTable(open('filter'));
    } catch (error) {
      void this.close();
      throw error;
    }
  }

  outlook(key: number): number {
    const at = format.slotOf(key, this.#layout.filterWords) * 4;
    const absent = ~this.#filter.view(at, 4).getInt32(at, true);
    return (format.keyBits(key) & absent ? 0 : Outlook.Key) | (format.prefixBits(key) & absent ? 0 : Outlook.Prefix);
  }

  async lookUp(keys: readonly number[]): Promise<(KeyRecord | undefined)[]> {
    return keys.map((key) => (this.outlook(key) & Outlook.Key ? this.#find(key) : undefined));
  }

  async entities(ids: readonly number[]): Promise<Entity[]> {
    return ids.map((id) => format.readEntity(this.#entities.read(id), this.info.classes));
  }

  async columns(ids: readonly number[]): Promise<Columns[]> {
    return ids.map((id) => format.readColumns(this.#columns.read(id), this.info.columns));
  }

  /** Reads the whole index, and throws if any of it is damaged. */
  verify(): void {
    for (const file of this.#files) file.verify();
  }

  async close(): Promise<void> {
    for (const file of this.#files.splice(0)) file.close();
  }

  #find(key: number): KeyRecord | undefined {
    // The bucket stands for the key's high bits, so only the low ones are stored.
    for (const bucket = this.#keys.read(format.slotOf(key, this.#layout.buckets)); bucket.hasMore; bucket.skip()) {
      if (bucket.uint32() !== key >>> 0) continue;
      const size = bucket.whole();
      bucket.end = bucket.at + size;
      return format.readKeyRecord(bucket);
    }
    return undefined;
  }
}
