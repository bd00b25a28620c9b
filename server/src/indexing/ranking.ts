import { type Collector, NAMED } from './collector';
import { forEdges, pageRank, renumbered, type Report } from './page-rank';
import { type Scratch, Spool } from './spool';

const LONGEST_REDIRECT_CHAIN = 10;
// The rank at which popularity reaches 0. It is fixed, so that popularity means the same in every index.
const LAST_RANK = 20_000_000;
const NODE_RANGE = 2 ** 29;
const SCORE_RANGE = 2 ** 23;

/** The entities of a build, numbered from the best known down. */
export interface Ranking {
  readonly count: number;
  /** For each node, the id of the entity that it is or redirects to, or -1. */
  readonly ids: Int32Array;
  readonly popularity: Uint8Array;
  readonly pageRanks: Float32Array;
  /** Pairs of nodes that are both entities. */
  readonly edges: Spool;
}

/** The entity's node for each node, or -1 where redirects loop or lead to no entity. */
function followRedirects({ nodes, status }: Collector): Int32Array {
  return Int32Array.from({ length: nodes.count }, (_, node) => {
    for (let step = 0; step < LONGEST_REDIRECT_CHAIN && status.get(node) > 0; step++) node = status.get(node) - 1;
    return status.get(node) === NAMED ? node : -1;
  });
}

export async function rankEntities(collector: Collector, scratch: Scratch, report: Report): Promise<Ranking> {
  const targets = followRedirects(collector);
  const { weight } = collector;
  const edges = new Spool(scratch);
  const keep = (pairs: Int32Array): void => {
    const ends = renumbered(pairs, targets);
    for (let i = 0; i < pairs.length; i += 2) {
      const from = ends[i];
      const to = ends[i + 1];
      if (from === pairs[i] && to >= 0 && to !== from) edges.next().uint32(from).uint32(to);
    }
  };
  await forEdges(collector.edges, keep, () => report(0));
  const ranks = await pageRank(edges, targets.length, report);

  let count = 0;
  targets.forEach((target, node) => {
    if (target === node) count++;
    else if (target >= 0) weight.add(target, weight.get(node));
  });
  // Score and node share one number, so that the engine's own sort orders millions of them.
  const order = new Float64Array(count);
  for (let node = 0, i = 0; node < targets.length; node++) {
    if (targets[node] !== node) continue;
    const score = Math.round(Math.log1p(weight.get(node) + 10 * Math.max(0, ranks[node] - 0.1501)) * 2 ** 17);
    order[i++] = (SCORE_RANGE - score) * NODE_RANGE + node;
  }
  order.sort();

  const ids = new Int32Array(targets.length).fill(-1);
  const popularity = new Uint8Array(count);
  const pageRanks = new Float32Array(count);
  // Entities that tie all take the last rank of their tie.
  for (let id = count - 1, tie = SCORE_RANGE, rank = LAST_RANK; id >= 0; id--) {
    const node = order[id] % NODE_RANGE;
    const level = Math.floor(order[id] / NODE_RANGE);
    if (level !== tie) [tie, rank] = [level, id + 1];
    ids[node] = id;
    popularity[id] = Math.max(0, Math.round(255 * (1 - Math.log(rank) / Math.log(LAST_RANK))));
    pageRanks[id] = ranks[node];
  }
  targets.forEach((target, node) => (ids[node] = target < 0 ? -1 : ids[target]));
  return { count, ids, popularity, pageRanks, edges };
}
