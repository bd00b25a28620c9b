import { DBPEDIA } from '../../../shared/src/uris';
import { hashText, SECOND_SEED } from '../text/hash';

/** A typed array that grows as it is written. Unwritten places read as 0. */
export class NumberList {
  #values: Int32Array | Float32Array;
  readonly #create: new (length: number) => Int32Array | Float32Array;

  constructor(create: new (length: number) => Int32Array | Float32Array) {
    this.#create = create;
    this.#values = new create(1024);
  }

  get(index: number): number {
    return index < this.#values.length ? this.#values[index] : 0;
  }

  set(index: number, value: number): void {
    if (index >= this.#values.length) {
      const larger = new this.#create(Math.ceil(index * 1.5));
      larger.set(this.#values);
      this.#values = larger;
    }
    this.#values[index] = value;
  }

  add(index: number, amount: number): void {
    this.set(index, this.get(index) + amount);
  }
}

/** Numbers URIs in the order in which they are first seen. It keeps a 64-bit hash of each, never the text. */
export class NodeNumbers {
  count = 0;
  /** Open addressing, three numbers a slot: the two halves of the hash, and the node's number plus one. */
  #slots = new Int32Array(3 * 1024);
  #lastUri = '';
  #lastNode = -1;

  /** Dumps repeat a subject on consecutive lines, so the last one is remembered. */
  subject(uri: string): number {
    if (uri !== this.#lastUri || this.#lastNode < 0) this.#lastNode = this.of((this.#lastUri = uri));
    return this.#lastNode;
  }

  of(uri: string): number {
    const name = uri.startsWith(DBPEDIA) ? uri.slice(DBPEDIA.length - 1) : uri;
    const high = hashText(name);
    const low = hashText(name, SECOND_SEED);
    const at = this.#find(high, low);
    if (this.#slots[at + 2] !== 0) return this.#slots[at + 2] - 1;
    this.#put(at, high, low, ++this.count);
    if (this.count * 4 > this.#slots.length) this.#grow();
    return this.count - 1;
  }

  /** Frees the table. The count stays. */
  release(): void {
    this.#slots = new Int32Array(0);
  }

  #find(high: number, low: number): number {
    const slots = this.#slots;
    let at = ((high >>> 1) % (slots.length / 3)) * 3;
    while (slots[at + 2] !== 0 && (slots[at] !== high || slots[at + 1] !== low)) at = (at + 3) % slots.length;
    return at;
  }

  #put(at: number, high: number, low: number, value: number): void {
    this.#slots[at] = high;
    this.#slots[at + 1] = low;
    this.#slots[at + 2] = value;
  }

  #grow(): void {
    const old = this.#slots;
    this.#slots = new Int32Array(Math.ceil(old.length / 2) * 3);
    for (let at = 0; at < old.length; at += 3) {
      if (old[at + 2] !== 0) this.#put(this.#find(old[at], old[at + 1]), old[at], old[at + 1], old[at + 2]);
    }
  }
}
