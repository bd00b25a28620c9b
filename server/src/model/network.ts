import { mix } from '../text/hash';

export const HIDDEN = 32;
const MOST_FEATURES = 192;
const NOTHING = new Float32Array(HIDDEN);

/** The input of a network: for each feature, a hash that picks its row of weights, and a value. */
export interface FeatureList {
  readonly hashes: Int32Array;
  readonly values: Float32Array;
  readonly length: number;
}

/** A reusable buffer in which features are listed. */
export class Features implements FeatureList {
  readonly hashes = new Int32Array(MOST_FEATURES);
  readonly values = new Float32Array(MOST_FEATURES);
  length = 0;

  /** A measured feature. Its name, a number below 256, is also its row. */
  amount(name: number, value: number): void {
    if (value === 0) return;
    this.hashes[this.length] = name;
    this.values[this.length++] = value;
  }

  /** A feature that is one of many alternatives, such as the previous word. */
  choice(name: number, alternative: number): void {
    const hash = mix(name + 1, alternative);
    // The measured features have large weights, so no choice may land on one of their rows.
    this.hashes[this.length] = (hash & 0xf00) === 0 ? hash | 0x100 : hash;
    this.values[this.length++] = 1;
  }

  copy(): FeatureList {
    return {
      hashes: this.hashes.slice(0, this.length),
      values: this.values.slice(0, this.length),
      length: this.length,
    };
  }
}

/**
 * One hidden layer over hashed features. The tagger, the sifter, both rankers and the pruner are each one of these.
 * `weights` holds rows of `HIDDEN` numbers: one per feature row, then one per output.
 */
export class Network {
  /** The hidden layer of the last call. */
  readonly hidden = new Float32Array(HIDDEN);
  readonly #shared = new Float32Array(HIDDEN);
  readonly #starts = new Int32Array(MOST_FEATURES);
  readonly #factors = new Float64Array(MOST_FEATURES);

  /**
   * `rows` is a power of two, and at least 4,096. Each row's weights are multiplied by its scale. A stored network keeps
   * its weights as bytes, of which four times as many fit in the processor's caches.
   */
  constructor(
    readonly rows: number,
    readonly outputs: number,
    readonly weights: Float32Array | Int8Array = new Float32Array((rows + outputs) * HIDDEN),
    readonly scales: Float32Array = new Float32Array(rows + outputs).fill(1),
  ) {}

  /** A copy that can be trained, since its scales are all 1. */
  copy(): Network {
    const weights = new Float32Array(this.weights);
    for (let i = 0; i < weights.length; i++) weights[i] *= this.scales[(i / HIDDEN) | 0];
    return new Network(this.rows, this.outputs, weights);
  }

  /** Sums the features that the next calls have in common, and gives their number, to pass as `shared`. */
  share(features: FeatureList): number {
    this.#sum(features, 0, NOTHING, this.#shared);
    return features.length;
  }

  /** Writes the outputs to `out`, from `at`. */
  run(features: FeatureList, out: Float32Array | number[], at = 0, shared = 0): void {
    const { weights, hidden } = this;
    this.#sum(features, shared, shared > 0 ? this.#shared : NOTHING, hidden);
    for (let h = 0; h < HIDDEN; h++) hidden[h] = (hidden[h] + Math.abs(hidden[h])) / 2;
    for (let output = 0; output < this.outputs; output++) {
      const row = (this.rows + output) * HIDDEN;
      let sum = 0;
      for (let h = 0; h < HIDDEN; h++) sum += hidden[h] * weights[row + h];
      out[at + output] = sum * this.scales[this.rows + output];
    }
  }

  #sum({ hashes, values, length }: FeatureList, from: number, start: Float32Array, hidden: Float32Array): void {
    const { weights, scales } = this;
    const starts = this.#starts;
    const factors = this.#factors;
    for (let i = from; i < length; i++) {
      const row = hashes[i] & (this.rows - 1);
      starts[i] = row * HIDDEN;
      factors[i] = values[i] * scales[row];
    }
    // Eight sums at a time stay in registers, which is twice as fast as adding row by row.
    for (let h = 0; h < HIDDEN; h += 8) {
      let s0 = start[h];
      let s1 = start[h + 1];
      let s2 = start[h + 2];
      let s3 = start[h + 3];
      let s4 = start[h + 4];
      let s5 = start[h + 5];
      let s6 = start[h + 6];
      let s7 = start[h + 7];
      for (let i = from; i < length; i++) {
        const row = starts[i] + h;
        const value = factors[i];
        s0 += value * weights[row];
        s1 += value * weights[row + 1];
        s2 += value * weights[row + 2];
        s3 += value * weights[row + 3];
        s4 += value * weights[row + 4];
        s5 += value * weights[row + 5];
        s6 += value * weights[row + 6];
        s7 += value * weights[row + 7];
      }
      hidden[h] = s0;
      hidden[h + 1] = s1;
      hidden[h + 2] = s2;
      hidden[h + 3] = s3;
      hidden[h + 4] = s4;
      hidden[h + 5] = s5;
      hidden[h + 6] = s6;
      hidden[h + 7] = s7;
    }
  }
}

/** Turns scores into probabilities in place, beside one further outcome whose score is 0. */
export function softmaxBesideZero(scores: number[]): number[] {
  let top = 0;
  for (const score of scores) top = Math.max(top, score);
  let sum = Math.exp(-top);
  for (let i = 0; i < scores.length; i++) sum += scores[i] = Math.exp(scores[i] - top);
  for (let i = 0; i < scores.length; i++) scores[i] /= sum;
  return scores;
}
