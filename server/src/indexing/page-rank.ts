import type { Spool } from './spool';

const DAMPING = 0.85;
const ROUNDS = 25;

/** Tells how much of a stage is done, and throws if the build was cancelled. */
export type Report = (share: number) => Promise<void>;

/** Calls `visit` for each pair of numbers in a spool. */
export async function forEachEdge(
  edges: Spool,
  visit: (from: number, to: number) => void,
  report: Report,
): Promise<void> {
  let done = 0;
  for (const { buffer } of edges.chunks()) {
    const pairs = new Int32Array(buffer.buffer, buffer.byteOffset, buffer.length / 4);
    for (let i = 0; i < pairs.length; i += 2) visit(pairs[i], pairs[i + 1]);
    await report((done += pairs.length / 2) / (edges.count || 1));
  }
}

/** PageRank with the edges left on disk. It is not normalised: a node without incoming links has 0.15. */
export async function pageRank(edges: Spool, nodeCount: number, report: Report): Promise<Float32Array> {
  const ranks = new Float32Array(nodeCount).fill(1 - DAMPING);
  const degrees = new Int32Array(nodeCount);
  const shares = new Float32Array(nodeCount);
  await forEachEdge(
    edges,
    (from) => degrees[from]++,
    () => report(0),
  );
  for (let round = 0; round < ROUNDS && edges.count > 0; round++) {
    for (let node = 0; node < nodeCount; node++) shares[node] = (DAMPING * ranks[node]) / (degrees[node] || 1);
    ranks.fill(1 - DAMPING);
    await forEachEdge(
      edges,
      (from, to) => (ranks[to] += shares[from]),
      (share) => report((round + share) / ROUNDS),
    );
  }
  return ranks;
}
