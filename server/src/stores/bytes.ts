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
    for (; value > 127; value = Math.floor(value / 128)) this.#buffer[this.length++] = (value & 127) | 128;
    this.#buffer[this.length++] = value;
    return this;
  }

  uint32(value: number): this {
    this.#reserve(4);
    for (let shift = 0; shift < 32; shift += 8) this.#buffer[this.length++] = value >>> shift;
    return this;
  }

  double(value: number): this {
    this.#reserve(8);
    this.length = this.#buffer.writeDoubleLE(value, this.length);
    return this;
  }

  text(value: string): this {
    if (value === '') return this.whole(0);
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
    let byte = this.buffer[this.at++];
    let value = byte & 127;
    for (let scale = 128; byte > 127; scale *= 128) {
      byte = this.buffer[this.at++];
      value += (byte & 127) * scale;
    }
    return value;
  }

  uint32(): number {
    const { buffer } = this;
    const at = (this.at += 4);
    return (buffer[at - 4] | (buffer[at - 3] << 8) | (buffer[at - 2] << 16) | (buffer[at - 1] << 24)) >>> 0;
  }

  double(): number {
    return this.buffer.readDoubleLE((this.at += 8) - 8);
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

  /** A count, then that many items. */
  list<Item>(read: () => Item): Item[] {
    // An array that has grown is a third longer than it needs to be.
    const items = new Array<Item>(this.whole());
    for (let i = 0; i < items.length; i++) items[i] = read();
    return items;
  }
}
