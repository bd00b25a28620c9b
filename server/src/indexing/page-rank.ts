import type { Spool } from './spool';

const DAMPING = 0.85;
const ROUNDS = 25;

/** Tells how much of a stage is done, and throws if the build was cancelled. */
export type Report = (share: number) => Promise<void>;

/** Hands over the edges in a spool, many pairs at a time. In a tight loop, their scattered reads of memory overlap. */
export async function forEdges(edges: Spool, visit: (pairs: Int32Array) => void, report: Report): Promise<void> {
  let done = 0;
  for (const { buffer } of edges.chunks()) {
    visit(new Int32Array(buffer.buffer, buffer.byteOffset, buffer.length / 4));
    await report((done += buffer.length / 8) / (edges.count || 1));
  }
}

/** The same pairs, with each node replaced by its entry in a table. */
export function renumbered(pairs: Int32Array, table: Int32Array): Int32Array {
  const numbers = new Int32Array(pairs.length);
  for (let i = 0; i < pairs.length; i++) numbers[i] = table[pairs[i]];
  return numbers;
}

/** PageRank with the edges left on disk. It is not normalised: a node without incoming links has 0.15. */
export async function pageRank(edges: Spool, nodeCount: number, report: Report): Promise<Float32Array> {
  const ranks = new Float32Array(nodeCount).fill(1 - DAMPING);
  const degrees = new Int32Array(nodeCount);
  const shares = new Float32Array(nodeCount);
  const count = (pairs: Int32Array): void => {
    for (let i = 0; i < pairs.length; i += 2) degrees[pairs[i]]++;
  };
  const spread = (pairs: Int32Array): void => {
    for (let i = 0; i < pairs.length; i += 2) ranks[pairs[i + 1]] += shares[pairs[i]];
  };
  await forEdges(edges, count, () => report(0));
  for (let round = 0; round < ROUNDS && edges.count > 0; round++) {
    for (let node = 0; node < nodeCount; node++) shares[node] = (DAMPING * ranks[node]) / (degrees[node] || 1);
    ranks.fill(1 - DAMPING);
    await forEdges(edges, spread, (share) => report((round + share) / ROUNDS));
  }
  return ranks;
}
