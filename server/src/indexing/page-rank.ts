import type { Spool } from './spool';

const DAMPING = 0.85;
const ROUNDS = 25;

/** Calls `visit` for each pair of numbers in a spool. */
export function forEachEdge(edges: Spool, visit: (from: number, to: number) => void): void {
  for (const { buffer } of edges.chunks()) {
    const pairs = new Int32Array(buffer.buffer, buffer.byteOffset, buffer.length / 4);
    for (let i = 0; i < pairs.length; i += 2) visit(pairs[i], pairs[i + 1]);
  }
}

/** PageRank with the edges left on disk. It is not normalised: a node without incoming links has 0.15. */
export async function pageRank(
  edges: Spool,
  nodeCount: number,
  report: (share: number) => Promise<void>,
): Promise<Float32Array> {
  const ranks = new Float32Array(nodeCount).fill(1 - DAMPING);
  const degrees = new Int32Array(nodeCount);
  const shares = new Float32Array(nodeCount);
  forEachEdge(edges, (from) => degrees[from]++);
  for (let round = 0; round < ROUNDS && edges.count > 0; round++) {
    for (let node = 0; node < nodeCount; node++) shares[node] = (DAMPING * ranks[node]) / (degrees[node] || 1);
    ranks.fill(1 - DAMPING);
    forEachEdge(edges, (from, to) => (ranks[to] += shares[from]));
    await report(round / ROUNDS);
  }
  return ranks;
}
