let leastShift = 0;

/** Keeps every cache of this process to `2 ** bits` values, for a process that lives long and reads little. */
export function limitCaches(bits: number): void {
  leastShift = 32 - bits;
}

/**
 * Remembers recently used values under whole-number keys of up to 53 bits. Each key has two possible places, and a
 * newcomer pushes out the staler, so it allocates nothing. A `Map` is several times slower with keys this large.
 */
export class NumberCache<Value> {
  readonly #keys: Float64Array;
  readonly #values: (Value | undefined)[];
  readonly #shift: number;

  /** It holds `2 ** bits` values. */
  constructor(bits: number) {
    this.#keys = new Float64Array(2 ** bits);
    this.#values = new Array<Value | undefined>(2 ** bits).fill(undefined);
    this.#shift = 32 - bits;
  }

  get(key: number): Value | undefined {
    const at = this.#place(key);
    if (this.#keys[at] === key) return this.#values[at];
    const value = this.#keys[at + 1] === key ? this.#values[at + 1] : undefined;
    return value === undefined ? undefined : this.set(key, value);
  }

  set(key: number, value: Value): Value {
    const at = this.#place(key);
    this.#keys[at + 1] = this.#keys[at];
    this.#values[at + 1] = this.#values[at];
    this.#keys[at] = key;
    return (this.#values[at] = value);
  }

  #place(key: number): number {
    return (Math.imul(key | 0, 0x9e3779b1) >>> Math.max(this.#shift, leastShift)) & ~1;
  }
}
