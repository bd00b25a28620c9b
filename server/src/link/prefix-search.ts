import type { Indexes } from '../knowledge/indexes';
import type { KnowledgeBase } from '../knowledge/knowledge-base';
import { foldName } from '../text/tokens';
import type { ScoredEntity } from './linker';
import { searchEntities } from './search';

/** Stores answer only whole words, so half a word is looked for among this many of each index's best-known entities. */
const MOST_COMPLETED = 20_000;
const BATCH_SIZE = 1000;

/** By id, each with a space in front. */
const foldedLabels = new WeakMap<KnowledgeBase, string[]>();

async function labelsOf(store: KnowledgeBase): Promise<string[]> {
  const labels = foldedLabels.get(store) ?? [];
  const count = Math.min(MOST_COMPLETED, store.info.counts.entities);
  while (labels.length < count) {
    const ids = Array.from({ length: Math.min(BATCH_SIZE, count - labels.length) }, (_, i) => labels.length + i);
    for (const { label } of await store.entities(ids)) labels.push(` ${foldName(label.replace(/ \(.*\)$/, ''))}`);
  }
  foldedLabels.set(store, labels);
  return labels;
}

/** The entities with a word in their label that starts as `typed` does: the user's own first, then the best known. */
async function searchPrefix(typed: string, indexes: Indexes, limit: number): Promise<ScoredEntity[]> {
  const { stores } = indexes;
  const wanted = ` ${foldName(typed)}`;
  const refs: number[] = [];
  for (const [slot, store] of stores.entries()) {
    const labels = await labelsOf(store);
    for (let id = 0, left = limit; id < labels.length && left > 0; id++) {
      if (!labels[id].includes(wanted)) continue;
      refs.push(id * stores.length + slot);
      left--;
    }
  }
  const scored = [...(await indexes.entities(refs)).values()].map((entity) => ({
    entity,
    score: stores[indexes.slotOf(entity.ref)].info.kind === 'vocabulary' ? 1 : entity.popularity / 256,
  }));
  return scored.sort((a, b) => b.score - a.score || a.entity.ref - b.entity.ref).slice(0, limit);
}

/** A search for words that are still being typed. An obscure bearer of the letters so far does not hide a famous name. */
export async function completeEntities(typed: string, indexes: Indexes, limit: number): Promise<ScoredEntity[]> {
  const [whole, begun] = [await searchEntities(typed, indexes, limit), await searchPrefix(typed, indexes, limit)];
  const both = whole.filter(({ entity }) => begun.some((other) => other.entity.uri === entity.uri));
  // Half of the list is kept for whole words, which find any entity.
  return [
    ...new Map(
      [...both, ...begun.slice(0, limit / 2), ...whole, ...begun].map((one) => [one.entity.uri, one]),
    ).values(),
  ].slice(0, limit);
}
