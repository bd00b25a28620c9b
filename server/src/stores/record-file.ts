import type { ByteReader, ByteWriter } from './bytes';
import { CachedTable } from './cached-table';
import type { PagedFile, PagedFileWriter } from './paged-file';

// Numbered records of any size: one file holds them, each after its length, and another the offset of every
// `stride`th, in five bytes.
const OFFSET_SIZE = 5;

export class RecordFileWriter {
  count = 0;
  readonly #data: PagedFileWriter;
  readonly #offsets: PagedFileWriter;
  readonly #stride: number;

  constructor(create: (name: string) => PagedFileWriter, name: string, stride: number) {
    this.#data = create(name);
    this.#offsets = create(`${name}-offsets`);
    this.#stride = stride;
  }

  add(record: ByteWriter): void {
    if (this.count++ % this.#stride === 0) this.markOffset();
    this.#data.pending.sized(record);
    this.#data.flush();
  }

  /** Call once more after the last record. */
  markOffset(): void {
    const { position } = this.#data;
    this.#offsets.pending.uint32(position % 2 ** 32).whole(Math.floor(position / 2 ** 32));
    this.#offsets.flush();
  }
}

const offsetAt = (view: DataView, at: number): number => view.getUint32(at, true) + view.getUint8(at + 4) * 2 ** 32;

export class RecordFile {
  readonly #data: PagedFile;
  readonly #offsets: CachedTable;
  readonly #stride: number;

  constructor(open: (name: string) => PagedFile, name: string, stride: number) {
    this.#data = open(name);
    this.#offsets = new CachedTable(open(`${name}-offsets`));
    this.#stride = stride;
  }

  /** The reader is valid until the next read. */
  read(index: number): ByteReader {
    const at = Math.floor(index / this.#stride) * OFFSET_SIZE;
    const offsets = this.#offsets.view(at, 2 * OFFSET_SIZE);
    const from = offsetAt(offsets, at);
    const to = offsetAt(offsets, at + OFFSET_SIZE);
    const reader = this.#data.read(from, to - from);
    for (let before = index % this.#stride; before > 0; before--) reader.skip();
    const size = reader.whole();
    reader.end = reader.at + size;
    return reader;
  }
}
