import { closeSync, fsyncSync, openSync, readSync, writeFileSync } from 'node:fs';
import { ByteReader, ByteWriter } from './bytes';

// A file is a series of pages, each 252 bytes of data and a checksum. Every page is checked as it is read, so a damaged
// index gives an error and never a wrong link, while opening one still reads nothing. Pages are small because records are.
const PAGE = 256;
export const PAGE_DATA = PAGE - 4;
const WORDS = PAGE / 4;
const LONG_READ = 4096 * PAGE_DATA;

function checksum(words: Int32Array, from: number, page: number): number {
  let sum = page + 1;
  for (let i = from; i < from + WORDS - 1; i++) sum = Math.imul((sum << 5) | (sum >>> 27), 0x9e3779b1) ^ words[i];
  return sum;
}

export class PagedFileWriter {
  /** Write here, and call `flush` now and then. */
  readonly pending = new ByteWriter();
  readonly #file: number;
  #pages = 0;

  constructor(path: string) {
    this.#file = openSync(path, 'wx');
  }

  /** How much data has been written. */
  get position(): number {
    return this.#pages * PAGE_DATA + this.pending.length;
  }

  flush(): void {
    if (this.pending.length > 1 << 20) this.#writePages(Math.floor(this.pending.length / PAGE_DATA));
  }

  /** Returns the size of the file. */
  finish(): number {
    this.#writePages(Math.ceil(this.pending.length / PAGE_DATA));
    fsyncSync(this.#file);
    return this.#pages * PAGE;
  }

  close(): void {
    closeSync(this.#file);
  }

  #writePages(count: number): void {
    const data = this.pending.bytes;
    const words = new Int32Array(count * WORDS);
    const bytes = new Uint8Array(words.buffer);
    for (let i = 0; i < count; i++) {
      bytes.set(data.subarray(i * PAGE_DATA, (i + 1) * PAGE_DATA), i * PAGE);
      words[(i + 1) * WORDS - 1] = checksum(words, i * WORDS, this.#pages++);
    }
    writeFileSync(this.#file, bytes);
    this.pending.clear().raw(Buffer.from(data.subarray(count * PAGE_DATA)));
  }
}

/** Reads on demand. It keeps nothing, since the system caches the file and callers cache what they decode. */
export class PagedFile {
  /** How much data it holds, with the padding of its last page. */
  readonly length: number;
  readonly #file: number;
  readonly #damaged: () => Error;
  #words = new Int32Array(0);
  #bytes = Buffer.alloc(0);

  constructor(path: string, size: number, damaged: () => Error) {
    this.#file = openSync(path, 'r');
    this.length = (size / PAGE) * PAGE_DATA;
    this.#damaged = damaged;
  }

  /** The reader is valid until the next read. */
  read(position: number, length: number): ByteReader {
    const first = Math.floor(position / PAGE_DATA);
    const offset = (position - first * PAGE_DATA) | 0;
    const pages = Math.ceil((offset + length) / PAGE_DATA);
    if (pages * WORDS > this.#words.length) {
      this.#words = new Int32Array(2 * pages * WORDS);
      this.#bytes = Buffer.from(this.#words.buffer);
    }
    const words = this.#words;
    if (readSync(this.#file, this.#bytes, 0, pages * PAGE, first * PAGE) < pages * PAGE) throw this.#damaged();
    for (let i = 0; i < pages; i++) {
      const from = i * WORDS;
      if (words[from + WORDS - 1] !== checksum(words, from, first + i)) throw this.#damaged();
      // Closes the gaps that the checksums leave.
      if (i > 0) words.copyWithin(from - i, from, from + WORDS - 1);
    }
    return new ByteReader(this.#bytes, offset, (offset + length) | 0);
  }

  /** Checks every page. */
  verify(): void {
    for (let at = 0; at < this.length; at += LONG_READ) this.read(at, Math.min(LONG_READ, this.length - at));
  }

  close(): void {
    closeSync(this.#file);
  }
}
