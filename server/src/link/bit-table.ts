/** A scratch map from integers to sets of bits. It is only as large as it needs to be, so it stays in the processor's cache. */
export class BitTable {
  isEmpty = true;
  /** Open addressing, two numbers a slot: the key, and the bits, which are 0 in a free slot. */
  #slots = new Int32Array(32);
  #shift = 28;

  /** Empties it, and makes room for this many keys. No more may be added. */
  clear(room: number): void {
    this.#shift = Math.min(28, Math.clz32(room) - 2);
    const size = 2 << (32 - this.#shift);
    if (size > this.#slots.length) this.#slots = new Int32Array(size);
    else if (!this.isEmpty || room > 0) this.#slots.fill(0, 0, size);
    this.isEmpty = true;
  }

  add(key: number, bits: number): void {
    const at = this.#find(key);
    this.#slots[at] = key;
    this.#slots[at + 1] |= bits;
    this.isEmpty = false;
  }

  addAll(keys: readonly number[], bits: number): void {
    for (let i = 0; i < keys.length; i++) this.add(keys[i], bits);
  }

  get(key: number): number {
    return this.#slots[this.#find(key) + 1];
  }

  #find(key: number): number {
    const slots = this.#slots;
    let slot = Math.imul(key, 0x9e3779b1) >>> this.#shift;
    while (slots[2 * slot + 1] !== 0 && slots[2 * slot] !== key) slot = (slot + 1) & (-1 >>> this.#shift);
    return 2 * slot;
  }
}
