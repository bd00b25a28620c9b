import { AdelError } from '../../../shared/src/errors';
import { bytesOf, pack, unpack } from './container';
import { HIDDEN, Network } from './network';

export const NETWORKS = ['tagger', 'sifter', 'localRanker', 'ranker', 'pruner'] as const;
export type NetworkName = (typeof NETWORKS)[number];

/** The trained weights of the recogniser and the linker. */
export interface Model extends Readonly<Record<NetworkName, Network>> {
  /** The types that the tagger tells apart, one for each of its outputs. */
  readonly labels: readonly string[];
}

interface Header {
  readonly labels: readonly string[];
  readonly shapes: readonly [rows: number, outputs: number][];
}

/** A row with no larger weight is as it was before training: noise, which would not compress. */
const UNTRAINED = 0.0101;

/** One byte a weight, and one scale a row. */
function quantise({ weights }: Network): Uint8Array[] {
  const scales = new Float32Array(weights.length / HIDDEN);
  const steps = new Int8Array(weights.length);
  for (let row = 0; row < scales.length; row++) {
    const own = weights.subarray(row * HIDDEN, (row + 1) * HIDDEN);
    const largest = Math.max(...Array.from(own, Math.abs));
    if (largest < UNTRAINED) continue;
    scales[row] = largest / 127;
    own.forEach((weight, h) => (steps[row * HIDDEN + h] = Math.round(weight / scales[row])));
  }
  return [bytesOf(scales), bytesOf(steps)];
}

function restore([rows, outputs]: [number, number], scales: Uint8Array, steps: Uint8Array): Network {
  const weights = new Int8Array(steps.buffer, steps.byteOffset, steps.length);
  return new Network(rows, outputs, weights, new Float32Array(scales.buffer, scales.byteOffset, scales.length / 4));
}

export function encodeModel(model: Model): Uint8Array {
  const shapes = NETWORKS.map((name): [number, number] => [model[name].rows, model[name].outputs]);
  return pack<Header>({
    header: { labels: model.labels, shapes },
    parts: NETWORKS.flatMap((name) => quantise(model[name].copy())),
  });
}

/** `name` is for messages. */
export function decodeModel(file: Uint8Array, name: string): Model {
  const { header, parts } = unpack<Header | null>(file, name);
  const fits = ([rows, outputs]: [number, number], i: number): boolean =>
    parts[2 * i + 1]?.length === (rows + outputs) * HIDDEN;
  if (header?.shapes.length !== NETWORKS.length || !header.shapes.every(fits))
    throw new AdelError(`${name} does not hold the weights of a model. Train it again.`);
  const [tagger, sifter, localRanker, ranker, pruner] = header.shapes.map((shape, i) =>
    restore(shape, parts[2 * i], parts[2 * i + 1]),
  );
  return { labels: header.labels, tagger, sifter, localRanker, ranker, pruner };
}
