import { codeAt } from '../../../shared/src/characters';

/** Appends numbers and text to a buffer that grows. Whole numbers take seven bits a byte. */
export class ByteWriter {
  length = 0;
  #buffer: Buffer;

  constructor(capacity = 256) {
    this.#buffer = Buffer.allocUnsafeSlow(capacity);
  }

  /** What was written. It is valid until the next write. */
  get bytes(): Buffer {
    return this.#buffer.subarray(0, this.length);
  }

  clear(): this {
    this.length = 0;
    return this;
  }

  whole(value: number): this {
    this.#reserve(8);
    for (; value >= 2 ** 31; value = Math.floor(value / 128)) this.#buffer[this.length++] = (value & 127) | 128;
    for (; value > 127; value >>= 7) this.#buffer[this.length++] = (value & 127) | 128;
    this.#buffer[this.length++] = value;
    return this;
  }

  uint32(value: number): this {
    this.#reserve(4);
    const buffer = this.#buffer;
    const at = (this.length += 4);
    buffer[at - 4] = value;
    buffer[at - 3] = value >> 8;
    buffer[at - 2] = value >> 16;
    buffer[at - 1] = value >> 24;
    return this;
  }

  /** A whole number of up to 53 bits, always in eight bytes. */
  wide(value: number): this {
    return this.uint32(value | 0).uint32((value / 2 ** 32) | 0);
  }

  text(value: string): this {
    if (value === '') return this.whole(0);
    if (this.#addShortAscii(value)) return this;
    const size = Buffer.byteLength(value);
    this.whole(size).#reserve(size);
    this.length += this.#buffer.write(value, this.length);
    return this;
  }

  raw(source: Uint8Array, from = 0, to = source.length): this {
    this.#reserve(to - from);
    if (to - from > 64) this.#buffer.set(source.subarray(from, to), this.length);
    else for (let i = from; i < to; i++) this.#buffer[this.length + i - from] = source[i];
    this.length += to - from;
    return this;
  }

  /** Another writer's bytes, after their count. */
  sized(other: ByteWriter): this {
    return this.whole(other.length).raw(other.#buffer, 0, other.length);
  }

  /** Most texts are these, and a call into Node costs more than copying one. */
  #addShortAscii(value: string): boolean {
    const { length } = value;
    if (length > 100) return false;
    this.#reserve(length + 1);
    const buffer = this.#buffer;
    const at = this.length + 1;
    for (let i = 0; i < length; i++) if ((buffer[at + i] = codeAt(value, i)) > 127) return false;
    buffer[at - 1] = length;
    this.length = at + length;
    return true;
  }

  #reserve(size: number): void {
    if (this.length + size <= this.#buffer.length) return;
    const larger = Buffer.allocUnsafeSlow(Math.max(this.#buffer.length * 2, this.length + size));
    this.#buffer.copy(larger, 0, 0, this.length);
    this.#buffer = larger;
  }
}

/** Reads what a `ByteWriter` wrote. */
export class ByteReader {
  constructor(
    readonly buffer: Buffer,
    public at = 0,
    public end = buffer.length,
  ) {}

  get hasMore(): boolean {
    return this.at < this.end;
  }

  whole(): number {
    const byte = this.buffer[this.at++];
    return byte < 128 ? byte : this.#longWhole(byte);
  }

  #longWhole(first: number): number {
    const { buffer } = this;
    let { at } = this;
    let value = first & 127;
    let byte = first;
    for (let shift = 7; byte > 127 && shift < 28; shift += 7) value |= ((byte = buffer[at++]) & 127) << shift;
    this.at = at;
    // Arithmetic on small integers is faster, and nearly every number is one.
    return byte > 127 ? value + this.whole() * 2 ** 28 : value;
  }

  uint32(): number {
    const { buffer } = this;
    const at = (this.at += 4);
    return (buffer[at - 4] | (buffer[at - 3] << 8) | (buffer[at - 2] << 16) | (buffer[at - 1] << 24)) >>> 0;
  }

  wide(): number {
    return this.uint32() + this.uint32() * 2 ** 32;
  }

  text(): string {
    const size = this.whole();
    return size === 0 ? '' : this.buffer.toString('utf8', this.at, (this.at += size));
  }

  /** Passes over a text or a sized record. */
  skip(): void {
    const size = this.whole();
    this.at += size;
  }
}
