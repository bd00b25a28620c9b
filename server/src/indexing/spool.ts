import { closeSync, openSync, readSync, rmSync, writeFileSync } from 'node:fs';
import { ByteReader, ByteWriter } from '../stores/bytes';

/** The temporary file that all the spools of a build share. */
export class Scratch {
  readonly #file: number;
  #size = 0;

  constructor(path: string) {
    this.#file = openSync(path, 'ax+');
    // Without a name, its space comes back however the process ends.
    rmSync(path);
  }

  /** Returns where the bytes went. */
  append(bytes: Buffer): number {
    writeFileSync(this.#file, bytes);
    return (this.#size += bytes.length) - bytes.length;
  }

  read(position: number, into: Buffer): void {
    readSync(this.#file, into, 0, into.length, position);
  }

  close(): void {
    closeSync(this.#file);
  }
}

/** Records that go to disk in chunks and are read back in order. No record is split between chunks. */
export class Spool {
  count = 0;
  readonly #scratch: Scratch;
  readonly #chunkSize: number;
  readonly #pending = new ByteWriter();
  readonly #chunks: [position: number, length: number][] = [];

  constructor(scratch: Scratch, chunkSize = 1 << 20) {
    this.#scratch = scratch;
    this.#chunkSize = chunkSize;
  }

  /** Starts a record, and returns where to write it. */
  next(): ByteWriter {
    this.count++;
    if (this.#pending.length < this.#chunkSize) return this.#pending;
    this.#chunks.push([this.#scratch.append(this.#pending.bytes), this.#pending.length]);
    return this.#pending.clear();
  }

  /** Each reader is valid until the next. A buffer for each would set off a full garbage collection every few dozen. */
  *chunks(): Generator<ByteReader> {
    const buffer = Buffer.allocUnsafeSlow(this.#chunks.reduce((most, [, length]) => Math.max(most, length), 0));
    for (const [position, length] of this.#chunks) {
      const chunk = buffer.subarray(0, length);
      this.#scratch.read(position, chunk);
      yield new ByteReader(chunk);
    }
    yield new ByteReader(this.#pending.bytes);
  }
}
