import { entityMentions, type GoldDocument } from '../knowledge/gold';
import { Indexes, searchedColumns } from '../knowledge/indexes';
import { nameKey } from '../knowledge/keys';
import type { KnowledgeBase } from '../knowledge/knowledge-base';
import { columnOf, POSTING_SIZE } from '../knowledge/postings';
import { findLeads } from '../link/leads';
import { queriesOf, type Wanted } from '../link/queries';
import { wordsOf } from '../text/tokens';
import { greedyCover } from './column-cover';

const BATCH = 500;
const TIMED_RUNS = 3;

/** A mention's text with the entity that it means. */
interface Pair extends Wanted {
  readonly id: number;
}

export interface ColumnTrial {
  readonly columns: readonly string[];
  /** How many pairs have their entity among the mention's candidates. */
  readonly covered: number;
  /** The time that finding and reading the candidates of all pairs takes. */
  readonly milliseconds: number;
}

export interface ColumnOptimisation {
  /** The distinct pairs in the gold, and those whose entity the index holds. */
  readonly pairs: number;
  readonly held: number;
  readonly every: ColumnTrial;
  readonly before: ColumnTrial;
  readonly after: ColumnTrial;
}

function* batchesOf<Item>(items: readonly Item[]): Iterable<Item[]> {
  for (let from = 0; from < items.length; from += BATCH) yield items.slice(from, from + BATCH);
}

async function readPairs(gold: readonly GoldDocument[], store: KnowledgeBase): Promise<{ all: number; held: Pair[] }> {
  const distinct = new Map<string, { text: string; uri: string }>();
  for (const document of gold) {
    for (const { start, end, uri } of entityMentions(document)) {
      const text = document.text.slice(start, end);
      if (uri) distinct.set(`${uri} ${text}`, { text, uri });
    }
  }
  const held: Pair[] = [];
  for (const batch of batchesOf([...distinct.values()])) {
    const entities = await new Indexes([store]).findByUri(batch.map(({ uri }) => uri));
    for (const { text, uri } of batch) {
      const [words, id] = [wordsOf(text.replace(/['’]s$/, '')), entities.get(uri)?.ref];
      if (id !== undefined) held.push({ words, key: nameKey(words), qualified: undefined, id });
    }
  }
  return { all: distinct.size, held };
}

/** Spares trying each of hundreds of columns: only these have a pair's entity under a key of its mention. */
async function promisingColumns(pairs: readonly Pair[], store: KnowledgeBase): Promise<Set<string>> {
  const names = new Set(store.info.textColumns);
  for (const batch of batchesOf(pairs)) {
    const asked = batch.flatMap((pair) => [pair, ...queriesOf(pair)].map(({ key }) => ({ key, id: pair.id })));
    (await store.lookUp(asked.map(({ key }) => key))).forEach((record, i) => {
      const postings = record?.postings ?? [];
      for (let at = 0; at < postings.length; at += POSTING_SIZE)
        if (postings[at] === asked[i].id) names.add(store.info.columns[columnOf(postings[at + 2])].name);
    });
  }
  return names;
}

/** Runs candidate generation on some columns, and gives the places of the pairs that it covers. */
async function coveredBy(columns: readonly string[], pairs: readonly Pair[], store: KnowledgeBase): Promise<number[]> {
  const indexes = new Indexes([store], () => columns);
  const found: number[][] = [];
  for (const batch of batchesOf(pairs)) {
    const ids = (await findLeads(indexes, batch)).map(({ leads }) => leads.map(({ sense }) => sense.ref));
    await indexes.entities(ids.flat());
    found.push(...ids);
  }
  return [...pairs.keys()].filter((i) => found[i].includes(pairs[i].id));
}

async function withStore<Result>(
  open: () => Promise<KnowledgeBase>,
  work: (store: KnowledgeBase) => Promise<Result>,
): Promise<Result> {
  const store = await open();
  try {
    return await work(store);
  } finally {
    await store.close();
  }
}

/** The paper's column optimisation. The store is opened afresh for each timing, so that none gains from its caches. */
export function optimiseColumns(
  gold: readonly GoldDocument[],
  open: () => Promise<KnowledgeBase>,
): Promise<ColumnOptimisation> {
  return withStore(open, async (store) => {
    const { all, held } = await readPairs(gold, store);
    const promising = await promisingColumns(held, store);
    // Of two columns that find as much, the more official names are kept.
    const every = store.info.columns.toSorted((a, b) => a.role - b.role).map(({ name }) => name);
    const finds = new Map<string, number[]>();
    for (const name of every) if (promising.has(name)) finds.set(name, await coveredBy([name], held, store));

    const trials = [every, searchedColumns(store.info), greedyCover(finds)].map((columns) => ({
      columns,
      covered: 0,
      milliseconds: Infinity,
    }));
    for (let run = 0; run < TIMED_RUNS; run++) {
      for (const trial of trials) {
        await withStore(open, async (fresh) => {
          const start = performance.now();
          trial.covered = (await coveredBy(trial.columns, held, fresh)).length;
          trial.milliseconds = Math.min(trial.milliseconds, performance.now() - start);
        });
      }
    }
    return { pairs: all, held: held.length, every: trials[0], before: trials[1], after: trials[2] };
  });
}
