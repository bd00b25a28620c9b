import { mix } from '../text/hash';
import { ByteRows, MOST_ROWS } from './byte-rows';
import { DIMENSIONS, dot, zeroVector } from './vectors';

export const HIDDEN = DIMENSIONS;
/** A stored network sums in steps of this size, so a hidden unit may reach 64, far above any trained value. */
const UNIT = 2 ** -17;
const NOTHING = zeroVector();

/** The input of a network: for each feature, a hash that picks its row of weights, and a value. */
export interface FeatureList {
  readonly hashes: Int32Array;
  readonly values: Float32Array;
  readonly length: number;
}

/** A reusable buffer in which features are listed. */
export class Features implements FeatureList {
  readonly hashes = new Int32Array(MOST_ROWS);
  readonly values = new Float32Array(MOST_ROWS);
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
  readonly hidden = zeroVector();
  readonly #shared = zeroVector();
  /** These two are for a stored network, whose weights no longer change. */
  readonly #bytes: ByteRows | undefined;
  readonly #outputRows: readonly number[][] | undefined;

  /**
   * `rows` is a power of two, and at least 4,096. Each row's weights are multiplied by its scale. A stored network keeps
   * its weights as bytes, of which four times as many fit in the processor's caches.
   */
  constructor(
    readonly rows: number,
    readonly outputs: number,
    readonly weights: Float32Array | Int8Array = new Float32Array((rows + outputs) * HIDDEN),
    readonly scales: Float32Array = new Float32Array(rows + outputs).fill(1),
  ) {
    if (weights instanceof Float32Array) return;
    this.#bytes = new ByteRows(weights);
    this.#outputRows = Array.from({ length: outputs }, (_, output) => this.#row(rows + output));
  }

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
  run(features: FeatureList, out: number[], at = 0, shared = 0): void {
    const { hidden } = this;
    this.#sum(features, shared, shared > 0 ? this.#shared : NOTHING, hidden);
    for (let h = 0; h < HIDDEN; h++) hidden[h] = (hidden[h] + Math.abs(hidden[h])) / 2;
    for (let output = 0; output < this.outputs; output++)
      out[at + output] = dot(hidden, this.#outputRows?.[output] ?? this.#row(this.rows + output));
  }

  #row(row: number): number[] {
    const vector = zeroVector();
    for (let h = 0; h < HIDDEN; h++) vector[h] = this.weights[row * HIDDEN + h] * this.scales[row];
    return vector;
  }

  #sum({ hashes, values, length }: FeatureList, from: number, base: readonly number[], hidden: number[]): void {
    const { weights, scales } = this;
    const bytes = this.#bytes;
    const mask = this.rows - 1;
    if (bytes) {
      const { starts, factors } = bytes;
      for (let i = from; i < length; i++) {
        const row = hashes[i] & mask;
        starts[i - from] = row * HIDDEN;
        factors[i - from] = Math.floor((values[i] * scales[row]) / UNIT + 0.5);
      }
      return bytes.sum(length - from, UNIT, base, hidden);
    }
    for (let h = 0; h < HIDDEN; h++) {
      let sum = base[h];
      for (let i = from; i < length; i++) sum += values[i] * weights[(hashes[i] & mask) * HIDDEN + h];
      hidden[h] = sum;
    }
  }
}

/** Turns scores into probabilities in place, beside one further outcome whose score is 0. */
export function softmaxBesideZero(scores: number[]): number[] {
  let top = 0;
  for (let i = 0; i < scores.length; i++) if (scores[i] > top) top = scores[i];
  let sum = Math.exp(-top);
  for (let i = 0; i < scores.length; i++) sum += scores[i] = Math.exp(scores[i] - top);
  for (let i = 0; i < scores.length; i++) scores[i] /= sum;
  return scores;
}
