/** Converts between the code points that NIF and brat count and the UTF-16 units that ADEL counts. */
export class CodePoints {
  /** The UTF-16 offset of each character that takes two units. */
  readonly #pairs: number[];

  constructor(text: string) {
    this.#pairs = Array.from(text.matchAll(/[\u{10000}-\u{10ffff}]/gu), ({ index }) => index);
  }

  toUnits(codePoints: number): number {
    return codePoints + this.#countWhile((offset, before) => offset - before < codePoints);
  }

  fromUnits(units: number): number {
    return units - this.#countWhile((offset) => offset < units);
  }

  #countWhile(holds: (offset: number, pairsBefore: number) => boolean): number {
    let [low, high] = [0, this.#pairs.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (holds(this.#pairs[middle], middle)) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
