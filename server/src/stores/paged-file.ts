import { closeSync, fsyncSync, openSync, readSync, writeFileSync } from 'node:fs';
import { cacheSize } from '../text/number-cache';
import { ByteReader, ByteWriter } from './bytes';

// A file is a series of pages, each 1,020 bytes of data and a checksum. Every page is checked as it is read, so a
// damaged index gives an error and never a wrong link, while opening one still reads nothing.
const PAGE = 1024;
const DATA = PAGE - 4;
const WORDS = PAGE / 4;
const CACHED_PAGE_BITS = 14;
/** Every look-up passes through the small tables, so they are cached whole and read many pages at a time. */
const TABLE_PAGES = 32768;
const TABLE_STEP = 16;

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
    return this.#pages * DATA + this.pending.length;
  }

  flush(): void {
    if (this.pending.length > 1 << 20) this.#writePages(Math.floor(this.pending.length / DATA));
  }

  /** Returns the size of the file. */
  finish(): number {
    this.#writePages(Math.ceil(this.pending.length / DATA));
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
      bytes.set(data.subarray(i * DATA, (i + 1) * DATA), i * PAGE);
      words[(i + 1) * WORDS - 1] = checksum(words, i * WORDS, this.#pages++);
    }
    writeFileSync(this.#file, bytes);
    this.pending.clear().raw(Buffer.from(data.subarray(count * DATA)));
  }
}

/** Reads on demand through a cache of fixed size, in which each page has one possible slot. */
export class PagedFile {
  readonly #file: number;
  readonly #pages: number;
  readonly #damaged: () => Error;
  readonly #words: Int32Array;
  readonly #bytes: Buffer;
  readonly #step: number;
  /** For each slot, one more than the number of the page that it holds, and negative until that has been checked. */
  readonly #held: Int32Array;
  readonly #joined = new ByteWriter();

  constructor(path: string, size: number, isTable: boolean, damaged: () => Error) {
    this.#file = openSync(path, 'r');
    this.#pages = size / PAGE;
    this.#damaged = damaged;
    const isWhole = isTable && this.#pages <= TABLE_PAGES;
    this.#step = isWhole ? TABLE_STEP : 1;
    this.#held = new Int32Array(
      Math.max(1, isWhole ? this.#pages : Math.min(cacheSize(CACHED_PAGE_BITS), this.#pages)),
    );
    this.#words = new Int32Array(this.#held.length * WORDS);
    this.#bytes = Buffer.from(this.#words.buffer);
  }

  /** The reader is valid until the next read. */
  read(position: number, length: number): ByteReader {
    let page = Math.floor(position / DATA);
    let offset = position - page * DATA;
    if (length === 0) return new ByteReader(this.#bytes, 0, 0);
    if (offset + length <= DATA) {
      const at = this.#load(page) + offset;
      return new ByteReader(this.#bytes, at, at + length);
    }
    for (this.#joined.clear(); this.#joined.length < length; offset = 0) {
      const at = this.#load(page++) + offset;
      this.#joined.raw(this.#bytes, at, at + Math.min(DATA - offset, length - this.#joined.length));
    }
    return new ByteReader(this.#joined.bytes);
  }

  /** Checks every page. */
  verify(): void {
    for (let page = 0; page < this.#pages; page++) this.#load(page);
  }

  close(): void {
    closeSync(this.#file);
  }

  #load(page: number): number {
    const slot = page % this.#held.length;
    if (this.#held[slot] === page + 1) return slot * PAGE;
    if (this.#held[slot] !== -page - 1) this.#fetch(page - (page % this.#step));
    const stored = this.#words[(slot + 1) * WORDS - 1];
    if (this.#held[slot] !== -page - 1 || stored !== checksum(this.#words, slot * WORDS, page)) throw this.#damaged();
    this.#held[slot] = page + 1;
    return slot * PAGE;
  }

  #fetch(first: number): void {
    const slot = first % this.#held.length;
    const wanted = Math.min(this.#step, this.#held.length - slot);
    const count = Math.floor(readSync(this.#file, this.#bytes, slot * PAGE, wanted * PAGE, first * PAGE) / PAGE);
    for (let i = 0; i < wanted; i++) this.#held[slot + i] = i < count ? -(first + i) - 1 : 0;
  }
}
