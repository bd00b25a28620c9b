/** Remembers recently used values. It keeps two generations and drops the older whole, which is cheaper than true LRU. */
export class Cache<Key, Value> {
  readonly #size: number;
  #young = new Map<Key, Value>();
  #old = new Map<Key, Value>();

  constructor(size: number) {
    this.#size = size;
  }

  get(key: Key): Value | undefined {
    const young = this.#young.get(key);
    if (young !== undefined) return young;
    const old = this.#old.get(key);
    if (old !== undefined) this.set(key, old);
    return old;
  }

  set(key: Key, value: Value): Value {
    if (this.#young.size >= this.#size) {
      this.#old = this.#young;
      this.#young = new Map();
    }
    this.#young.set(typeof key === 'string' ? (detach(key) as Key) : key, value);
    return value;
  }
}

/** Copies a substring. V8 would otherwise keep the whole document alive for as long as a cache holds the slice. */
export function detach(text: string): string {
  return text.length < 13 ? text : (' ' + text).slice(1);
}
