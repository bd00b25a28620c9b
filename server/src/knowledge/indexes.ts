import { titleOfUri } from '../../../shared/src/uris';
import { NumberCache } from '../text/number-cache';
import { wordsOf } from '../text/tokens';
import { type Columns, type Entity, isNameRole, Role } from './entity';
import { nameKey, uriKey } from './keys';
import type { IndexInfo, KnowledgeBase, Run } from './knowledge-base';
import { type Answer, Name, type Sense, way } from './name';
import { type KeyRecord, Part } from './postings';

/** An entity with the number by which the indexes in use know it. Its neighbours are such numbers too. */
export interface KnownEntity extends Entity {
  readonly ref: number;
  /** A place for the linker to keep what it has worked out, which is far faster than a map. */
  memo?: unknown;
}

export interface NameInRun {
  readonly start: number;
  readonly length: number;
  readonly name: Name;
}

const NO_NAME = new Name(0, []);

/** The columns that candidates come from: those that column optimisation kept, or else all that hold names or full text. */
export function searchedColumns({ columns, searchColumns, textColumns }: IndexInfo): readonly string[] {
  return (
    searchColumns ?? columns.flatMap(({ name, role }) => (isNameRole(role) || textColumns?.includes(name) ? name : []))
  );
}

/** The indexes in use, seen as one. Each method makes at most one call to each store. */
export class Indexes {
  readonly stores: readonly KnowledgeBase[];
  readonly #roles: number[][];
  readonly #names = new NumberCache<Name>(15);
  readonly #entities = new NumberCache<KnownEntity>(15);

  constructor(stores: readonly KnowledgeBase[], searched = searchedColumns) {
    this.stores = stores;
    this.#roles = stores.map(({ info }) => {
      const names = new Set(searched(info));
      return info.columns.map(({ name, role }) => (names.has(name) ? role : -1));
    });
  }

  /** The names in each run, by start and then length. The user's own terms may start at any word. */
  async matchNames(runs: readonly Run[]): Promise<NameInRun[][]> {
    const everywhere = (): Run[] => runs.map(({ words }) => ({ words, starts: words.map((_, i) => i) }));
    const answers = await Promise.all(
      this.stores.map((store) => store.matchNames(store.info.kind === 'vocabulary' ? everywhere() : runs)),
    );
    const matches = answers.flatMap((list, slot) => list.map((match) => ({ match, slot })));
    if (answers.length > 1)
      matches.sort(({ match: a }, { match: b }) => a.run - b.run || a.start - b.start || a.length - b.length);
    const found = runs.map((): NameInRun[] => []);
    for (let from = 0, to = 0; from < matches.length; from = to) {
      const { run, start, length, key } = matches[from].match;
      while (
        to < matches.length &&
        matches[to].match.key === key &&
        matches[to].match.start === start &&
        matches[to].match.run === run
      )
        to++;
      const isComplete = this.stores.length === 1 || runs[run].starts.includes(start);
      let name = isComplete ? this.#names.get(key) : undefined;
      if (!name) {
        name = new Name(
          key,
          matches.slice(from, to).map(({ match, slot }) => this.#answer(match.record, slot)),
        );
        if (isComplete) this.#names.set(key, name);
      }
      if (name.ways !== 0) found[run].push({ start, length, name });
    }
    return found;
  }

  /** One name for each key. A key that no index has gives a name without senses. */
  async lookUp(keys: readonly number[]): Promise<Name[]> {
    const names = keys.map((key) => this.#names.get(key));
    const wanted = keys.filter((_, i) => !names[i]);
    const records = wanted.length === 0 ? [] : await Promise.all(this.stores.map((store) => store.lookUp(wanted)));
    let next = 0;
    return names.map((known) => {
      if (known) return known;
      const answers: Answer[] = [];
      for (let slot = 0; slot < records.length; slot++) {
        const record = records[slot][next];
        if (record) answers.push(this.#answer(record, slot));
      }
      const key = wanted[next++];
      return this.#names.set(key, answers.length === 0 ? NO_NAME : new Name(key, answers));
    });
  }

  /** The entities that have each folded phrase in a long column, in the stores that search full text. */
  async searchText(phrases: readonly string[], limit: number): Promise<Sense[][]> {
    const found = phrases.map((): Sense[] => []);
    for (const [slot, store] of this.stores.entries()) {
      const { columns, textColumns } = store.info;
      if (!textColumns) continue;
      const ids = columns.flatMap(({ name }, id) =>
        this.#roles[slot][id] >= 0 && textColumns.includes(name) ? id : [],
      );
      const records = ids.length > 0 ? await store.searchText?.(phrases, ids, limit) : [];
      records?.forEach((record, i) => found[i].push(...new Name(0, [this.#answer(record, slot)]).senses()));
    }
    return found;
  }

  async entities(refs: Iterable<number>): Promise<Map<number, KnownEntity>> {
    const entities = new Map<number, KnownEntity>();
    const missing = new Set<number>();
    for (const ref of refs) {
      const entity = this.#entities.get(ref);
      if (entity) entities.set(ref, entity);
      else missing.add(ref);
    }
    const slots = this.stores.length;
    await this.#bySlot(
      [...missing],
      (store, ids) => store.entities(ids),
      (ref, entity) => {
        const { uri, label, description, type, types, popularity, pageRank, topics, sameAs } = entity;
        const neighbours = slots === 1 ? entity.neighbours : entity.neighbours.map((id) => id * slots + (ref % slots));
        entities.set(
          ref,
          this.#entities.set(ref, {
            ref,
            uri,
            label,
            description,
            type,
            types,
            popularity,
            pageRank,
            neighbours,
            topics,
            sameAs,
            memo: undefined,
          }),
        );
      },
    );
    return entities;
  }

  async columns(refs: readonly number[]): Promise<Map<number, Columns>> {
    const columns = new Map<number, Columns>();
    await this.#bySlot(
      refs,
      (store, ids) => store.columns(ids),
      (ref, values) => columns.set(ref, values),
    );
    return columns;
  }

  /** The entities that canonical URIs name. A DBpedia redirect, or a former title, gives its target. */
  async findByUri(uris: readonly string[]): Promise<Map<string, KnownEntity>> {
    const titles = uris.map((uri) => titleOfUri(uri));
    const keys = uris.map((uri, i) =>
      titles[i] === undefined ? [uriKey(uri)] : [uriKey(uri), nameKey(wordsOf(titles[i]))],
    );
    // A URI finds its entity whichever columns optimisation has kept.
    const isOptimised = this.stores.some(({ info }) => info.searchColumns);
    const whole = isOptimised ? new Indexes(this.stores, ({ columns }) => columns.map(({ name }) => name)) : this;
    const names = await whole.lookUp(keys.flat());
    let next = 0;
    const ways = way(Role.Label, Part.Whole) | way(Role.Redirect, Part.Whole);
    const refs = keys.map((list) =>
      list
        .flatMap(() => names[next++].senses())
        .filter((sense) => sense.ways & ways)
        .map(({ ref }) => ref),
    );
    const entities = await this.entities(refs.flat());
    const exact = uris.map((uri, i) => refs[i].find((ref) => entities.get(ref)?.uri === uri));
    const columns = await this.columns(refs.filter((_, i) => exact[i] === undefined).flat());
    const found = new Map<string, KnownEntity>();
    uris.forEach((uri, i) => {
      const ref =
        exact[i] ?? refs[i].find((other) => columns.get(other)?.['dbo:wikiPageRedirects']?.includes(titles[i] ?? ''));
      const entity = entities.get(ref ?? -1);
      if (entity) found.set(uri, entity);
    });
    return found;
  }

  /** The place in `stores` of the index that an entity comes from. */
  slotOf(ref: number): number {
    return ref % this.stores.length;
  }

  async close(): Promise<void> {
    await Promise.all(this.stores.map((store) => store.close()));
  }

  #answer(record: KeyRecord, slot: number): Answer {
    return {
      record,
      slot,
      slots: this.stores.length,
      roles: this.#roles[slot],
      isOwn: this.stores[slot].info.kind === 'vocabulary',
    };
  }

  async #bySlot<Value>(
    refs: readonly number[],
    read: (store: KnowledgeBase, ids: number[]) => Promise<Value[]>,
    take: (ref: number, value: Value) => void,
  ): Promise<void> {
    if (refs.length === 0) return;
    const reads = this.stores.map(async (store, slot) => {
      const own = refs.filter((ref) => this.slotOf(ref) === slot);
      if (own.length > 0)
        (
          await read(
            store,
            own.map((ref) => (ref - slot) / this.stores.length),
          )
        ).forEach((value, i) => take(own[i], value));
    });
    await Promise.all(reads);
  }
}
