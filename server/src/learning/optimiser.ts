import { type FeatureList, HIDDEN, Network } from '../model/network';
import { dot, zeroVector } from '../model/vectors';
import type { Random } from './random';

/** A gradient smaller than this is not worth a step, which spares most of the work on easy examples. */
const NEGLIGIBLE = 1e-3;

export function randomNetwork(rows: number, outputs: number, spread: number, random: Random): Network {
  const network = new Network(rows, outputs);
  network.weights.forEach((_, i) => (network.weights[i] = (random.next() - 0.5) * (i < rows * HIDDEN ? spread : 0.8)));
  return network;
}

/** AdaGrad with one running sum for each row of weights. */
export class Optimiser {
  readonly #network: Network;
  readonly #sums: Float32Array;
  readonly #hiddenGradient = zeroVector();
  readonly #outputs: number[] = [];

  /** A larger `caution` makes the first steps smaller, which keeps rare features, and weights already trained, in place. */
  constructor(
    network: Network,
    public rate: number,
    caution: number,
  ) {
    this.#network = network;
    this.#sums = new Float32Array(network.rows + network.outputs).fill(caution);
  }

  /** Steps against the gradient of the loss with respect to the outputs for this input. */
  step(features: FeatureList, gradient: readonly number[]): void {
    if (gradient.every((value) => Math.abs(value) < NEGLIGIBLE)) return;
    const { weights, hidden, rows } = this.#network;
    const back = this.#hiddenGradient.fill(0);
    this.#network.run(features, this.#outputs);
    const hiddenSize = meanSquare(hidden);
    gradient.forEach((value, output) => {
      const row = (rows + output) * HIDDEN;
      for (let h = 0; h < HIDDEN; h++) if (hidden[h] > 0) back[h] += value * weights[row + h];
      this.#move(rows + output, hidden, value, hiddenSize);
    });
    const backSize = meanSquare(back);
    for (let i = 0; i < features.length; i++)
      this.#move(features.hashes[i] & (rows - 1), back, features.values[i], backSize);
  }

  #move(row: number, direction: readonly number[], scale: number, size: number): void {
    const { weights } = this.#network;
    const step = (this.rate * scale) / Math.sqrt((this.#sums[row] += scale * scale * size));
    for (let h = 0, at = row * HIDDEN; h < HIDDEN; h++) weights[at + h] -= step * direction[h];
  }
}

function meanSquare(vector: readonly number[]): number {
  return dot(vector, vector) / HIDDEN;
}
