import { mix } from '../text/hash';

/** Seeded, so that training gives the same weights every time. */
export class Random {
  readonly #seed: number;
  #count = 0;

  constructor(seed: number) {
    this.#seed = mix(seed, 1);
  }

  /** From 0 up to 1. */
  next(): number {
    return (mix(this.#count++, this.#seed) >>> 0) / 2 ** 32;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[Math.floor(this.next() * items.length)];
  }

  shuffle<Item>(items: Item[]): Item[] {
    for (let i = items.length - 1; i > 0; i--) {
      const other = Math.floor(this.next() * (i + 1));
      [items[i], items[other]] = [items[other], items[i]];
    }
    return items;
  }
}
