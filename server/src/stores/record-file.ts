import type { ByteReader, ByteWriter } from './bytes';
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

export class RecordFile {
  readonly #data: PagedFile;
  readonly #offsets: PagedFile;
  readonly #stride: number;

  constructor(open: (name: string, isTable: boolean) => PagedFile, name: string, stride: number) {
    this.#data = open(name, false);
    this.#offsets = open(`${name}-offsets`, true);
    this.#stride = stride;
  }

  /** The reader is valid until the next read. */
  read(index: number): ByteReader {
    const offsets = this.#offsets.read(Math.floor(index / this.#stride) * OFFSET_SIZE, 2 * OFFSET_SIZE);
    const from = offsets.uint32() + offsets.whole() * 2 ** 32;
    const to = offsets.uint32() + offsets.whole() * 2 ** 32;
    const reader = this.#data.read(from, to - from);
    for (let before = index % this.#stride; before > 0; before--) reader.skip();
    const size = reader.whole();
    reader.end = reader.at + size;
    return reader;
  }
}
