import { DIMENSIONS } from './vectors';

export const MOST_ROWS = 192;
const LANE = 2 ** 24;
const BIAS = 128;

// Four bytes are read at once. The outer two and the inner two each become one number, high × LANE + low + BIAS, so
// that one multiplication serves two weights.
const outer = (four: number): number => (four ^ BIAS) & 0xff0000ff;
const inner = (four: number): number => (((four << 16) | (four >>> 16)) ^ BIAS) & 0xff0000ff;

/**
 * Sums rows of `DIMENSIONS` signed bytes, each times a whole number. The sums are exact as long as they stay below
 * 2 ** 23. Fill `starts` and `factors`, then call `sum`.
 */
export class ByteRows {
  readonly starts = new Int32Array(MOST_ROWS);
  readonly factors = new Float64Array(MOST_ROWS);
  readonly #view: DataView;
  readonly #pairs = new Float64Array(DIMENSIONS / 2);

  constructor(bytes: Int8Array) {
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  /** Sets `out` to `base` plus `unit` times the sum of the first `count` rows. */
  sum(count: number, unit: number, base: readonly number[], out: number[]): void {
    const { starts, factors } = this;
    const view = this.#view;
    const pairs = this.#pairs;
    let bias = 0;
    for (let i = 0; i < count; i++) bias += BIAS * factors[i];
    // Eight sums at a time stay in registers.
    for (let half = 0; half < 2; half++) {
      let s0 = -bias;
      let s1 = -bias;
      let s2 = -bias;
      let s3 = -bias;
      let s4 = -bias;
      let s5 = -bias;
      let s6 = -bias;
      let s7 = -bias;
      for (let i = 0; i < count; i++) {
        const at = (starts[i] + half * 16) | 0;
        const factor = factors[i];
        const a = view.getInt32(at, true);
        const b = view.getInt32((at + 4) | 0, true);
        const c = view.getInt32((at + 8) | 0, true);
        const d = view.getInt32((at + 12) | 0, true);
        s0 += factor * outer(a);
        s1 += factor * inner(a);
        s2 += factor * outer(b);
        s3 += factor * inner(b);
        s4 += factor * outer(c);
        s5 += factor * inner(c);
        s6 += factor * outer(d);
        s7 += factor * inner(d);
      }
      const to = half * 8;
      pairs[to] = s0;
      pairs[to + 1] = s1;
      pairs[to + 2] = s2;
      pairs[to + 3] = s3;
      pairs[to + 4] = s4;
      pairs[to + 5] = s5;
      pairs[to + 6] = s6;
      pairs[to + 7] = s7;
    }
    for (let pair = 0; pair < DIMENSIONS / 2; pair++) {
      const high = Math.floor(pairs[pair] / LANE + 0.5);
      // The outer pair holds bytes 0 and 3 of its four, and the inner one bytes 2 and 1.
      const low = pair * 2;
      out[low] = base[low] + unit * (pairs[pair] - high * LANE);
      out[low ^ 3] = base[low ^ 3] + unit * high;
    }
  }
}
