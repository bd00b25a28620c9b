import { PAGE_DATA, type PagedFile } from './paged-file';

const STRETCH = 16 * PAGE_DATA;

/** A file that every look-up passes through, such as a filter. Each stretch stays in memory once it has been read. */
export class CachedTable {
  readonly #file: PagedFile;
  readonly #bytes: Uint8Array;
  readonly #view: DataView;
  readonly #isRead: Uint8Array;

  constructor(file: PagedFile) {
    this.#file = file;
    // The system gives no memory for the parts that are never written.
    this.#bytes = new Uint8Array(file.length);
    this.#view = new DataView(this.#bytes.buffer);
    this.#isRead = new Uint8Array(Math.ceil(file.length / STRETCH));
  }

  /** A view of the whole table, in which at least these few bytes are there. */
  view(position: number, length: number): DataView {
    const first = (position / STRETCH) | 0;
    const last = ((position + length - 1) / STRETCH) | 0;
    if (!this.#isRead[first]) this.#read(first);
    if (!this.#isRead[last]) this.#read(last);
    return this.#view;
  }

  #read(stretch: number): void {
    const from = stretch * STRETCH;
    const { buffer, end } = this.#file.read(from, Math.max(1, Math.min(STRETCH, this.#file.length - from)));
    this.#bytes.set(buffer.subarray(0, end), from);
    this.#isRead[stretch] = 1;
  }
}
