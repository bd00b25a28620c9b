import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Columns, Entity } from '../knowledge/entity';
import { GrowingKey, LONGEST_NAME } from '../knowledge/keys';
import type { IndexInfo, KnowledgeBase, Run, RunMatch } from '../knowledge/knowledge-base';
import type { KeyRecord } from '../knowledge/postings';
import { NumberCache } from '../text/number-cache';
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
  readonly #filter: PagedFile;
  readonly #records = new NumberCache<KeyRecord>(15);

  constructor(folder: string, info: IndexInfo, layout: format.EmbeddedLayout) {
    this.info = info;
    this.#layout = layout;
    const pathOf = (name: string): string => join(folder, layout.generation, name);
    for (const [name, size] of Object.entries(layout.files)) {
      if (statSync(pathOf(name), { throwIfNoEntry: false })?.size !== size) {
        throw damagedIndex(folder, `its file "${name}" is missing or has the wrong size`);
      }
    }
    const open = (name: string, isTable: boolean): PagedFile => {
      const file = new PagedFile(pathOf(name), layout.files[name], isTable, () =>
        damagedIndex(folder, `its file "${name}" fails a checksum`),
      );
      this.#files.push(file);
      return file;
    };
    try {
      this.#entities = new RecordFile(open, 'entities', format.ENTITY_STRIDE);
      this.#columns = new RecordFile(open, 'columns', format.COLUMNS_STRIDE);
      this.#keys = new RecordFile(open, 'keys', 1);
      this.#filter = open('filter', true);
    } catch (error) {
      void this.close();
      throw error;
    }
  }

  async matchNames(runs: readonly Run[]): Promise<RunMatch[]> {
    const matches: RunMatch[] = [];
    runs.forEach(({ words, starts }, run) => {
      for (const start of starts) {
        const growing = new GrowingKey();
        for (let length = 1; length <= LONGEST_NAME && start + length <= words.length; length++) {
          const key = growing.add(words[start + length - 1]);
          const bits = this.#filterWord(key);
          const record = this.#find(key, bits);
          if (record) matches.push({ run, start, length, key, record });
          if (format.prefixBits(key) & ~bits) break;
        }
      }
    });
    return matches;
  }

  async lookUp(keys: readonly number[]): Promise<(KeyRecord | undefined)[]> {
    return keys.map((key) => this.#find(key, this.#filterWord(key)));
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

  #filterWord(key: number): number {
    return this.#filter.read(format.slotOf(key, this.#layout.filterWords) * 4, 4).uint32() | 0;
  }

  #find(key: number, filterWord: number): KeyRecord | undefined {
    if (format.keyBits(key) & ~filterWord) return undefined;
    const known = this.#records.get(key);
    if (known) return known;
    // The bucket stands for the key's high bits, so only the low ones are stored.
    for (const bucket = this.#keys.read(format.slotOf(key, this.#layout.buckets)); bucket.hasMore; bucket.skip()) {
      if (bucket.uint32() !== key >>> 0) continue;
      const size = bucket.whole();
      bucket.end = bucket.at + size;
      return this.#records.set(key, format.readKeyRecord(bucket));
    }
    return undefined;
  }
}
