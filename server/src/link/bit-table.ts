const SLOTS = 4096;

/** A scratch map from integers to sets of bits, which empties in constant time. At three quarters full it takes no new keys. */
export class BitTable {
  /** Open addressing, three numbers a slot: the round in which it was written, the key, and the bits. */
  readonly #slots = new Int32Array(SLOTS * 3);
  #round = 1;
  #size = 0;

  clear(): void {
    this.#size = 0;
    if (++this.#round < 2 ** 30) return;
    this.#slots.fill(0);
    this.#round = 1;
  }

  add(key: number, bits: number): void {
    const at = this.#find(key);
    if (this.#slots[at] === this.#round) this.#slots[at + 2] |= bits;
    else if (this.#size++ < SLOTS * 0.75) {
      this.#slots[at] = this.#round;
      this.#slots[at + 1] = key;
      this.#slots[at + 2] = bits;
    }
  }

  get(key: number): number {
    const at = this.#find(key);
    return this.#slots[at] === this.#round ? this.#slots[at + 2] : 0;
  }

  #find(key: number): number {
    const slots = this.#slots;
    let slot = Math.imul(key, 0x9e3779b1) >>> 20;
    while (slots[slot * 3] === this.#round && slots[slot * 3 + 1] !== key) slot = (slot + 1) & (SLOTS - 1);
    return slot * 3;
  }
}
