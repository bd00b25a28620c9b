import { titleOfUri } from '../../../shared/src/uris';
import { NumberCache } from '../text/number-cache';
import { wordsOf } from '../text/tokens';
import { type Columns, type Entity, isNameRole, Role } from './entity';
import { nameKey, uriKey } from './keys';
import type { IndexInfo, KnowledgeBase } from './knowledge-base';
import { Name, type Sense, type Shelf, way } from './name';
import { type KeyRecord, Part } from './postings';

/** An entity with the number by which the indexes in use know it. Its neighbours are such numbers too. */
export interface KnownEntity extends Entity {
  readonly ref: number;
  /** A place for the linker to keep what it has worked out, which is far faster than a map. */
  memo?: unknown;
}

const NO_NAME = new Name(
  0,
  { postings: [], total: 0, linked: 0, seen: 0 },
  { slot: 0, slots: 1, roles: [], isOwn: false },
);

/** The columns that candidates come from: those that column optimisation kept, or else all that hold names or full text. */
export function searchedColumns({ columns, searchColumns, textColumns }: IndexInfo): readonly string[] {
  return (
    searchColumns ?? columns.flatMap(({ name, role }) => (isNameRole(role) || textColumns?.includes(name) ? name : []))
  );
}

/** The indexes in use, seen as one. Each method takes a batch, and its calls to the stores do not grow with it. */
export class Indexes {
  readonly stores: readonly KnowledgeBase[];
  /** Whether one of them is a vocabulary of the user's own. */
  readonly hasOwn: boolean;
  readonly #shelves: readonly Shelf[];
  readonly #names = new NumberCache<Name>(15);
  readonly #entities = new NumberCache<KnownEntity>(15);

  constructor(stores: readonly KnowledgeBase[], searched = searchedColumns) {
    this.stores = stores;
    this.hasOwn = stores.some(({ info }) => info.kind === 'vocabulary');
    this.#shelves = stores.map(({ info }, slot) => {
      const names = new Set(searched(info));
      const roles = info.columns.map(({ name, role }) => (names.has(name) ? role : -1));
      return { slot, slots: stores.length, roles, isOwn: info.kind === 'vocabulary' };
    });
  }

  /** The `Outlook` bits that some store cannot rule out. */
  outlook(key: number, isOwnOnly: boolean): number {
    let outlook = 0;
    for (let slot = 0; slot < this.stores.length; slot++)
      if (!isOwnOnly || this.#shelves[slot].isOwn) outlook |= this.stores[slot].outlook(key);
    return outlook;
  }

  /** One name for each key. A key that no index has gives a name without senses. */
  async lookUp(keys: readonly number[]): Promise<Name[]> {
    const names = new Array<Name>(keys.length);
    const wanted: number[] = [];
    const places = new Map<number, number>();
    for (let i = 0; i < keys.length; i++) {
      const name = this.#names.get(keys[i]);
      if (name) names[i] = name;
      else if (!places.has(keys[i])) places.set(keys[i], wanted.push(keys[i]) - 1);
    }
    if (wanted.length === 0) return names;
    const records = await this.#ask((store) => store.lookUp(wanted));
    const fresh = wanted.map((key, at) => this.#names.set(key, this.#nameOf(key, records, at)));
    for (let i = 0; i < keys.length; i++) names[i] ??= fresh[places.get(keys[i]) as number];
    return names;
  }

  /** The entities that have each folded phrase in a long column, in the stores that search full text. */
  async searchText(phrases: readonly string[], limit: number): Promise<Sense[][]> {
    const found = phrases.map((): Sense[] => []);
    for (const [slot, store] of this.stores.entries()) {
      const { columns, textColumns } = store.info;
      if (!textColumns) continue;
      const ids = columns.flatMap(({ name }, id) =>
        this.#shelves[slot].roles[id] >= 0 && textColumns.includes(name) ? id : [],
      );
      const records = ids.length > 0 ? await store.searchText?.(phrases, ids, limit) : [];
      records?.forEach((record, i) => found[i].push(...new Name(0, record, this.#shelves[slot]).senses()));
    }
    return found;
  }

  async entities(refs: Iterable<number>): Promise<Map<number, KnownEntity>> {
    const entities = new Map<number, KnownEntity | undefined>();
    const missing: number[] = [];
    for (const ref of refs) {
      if (entities.has(ref)) continue;
      const entity = this.#entities.get(ref);
      entities.set(ref, entity);
      if (!entity) missing.push(ref);
    }
    if (missing.length > 0) {
      const read = await this.#bySlot(missing, (store, ids) => store.entities(ids));
      missing.forEach((ref, i) => entities.set(ref, this.#entities.set(ref, this.#known(ref, read[i]))));
    }
    return entities as Map<number, KnownEntity>;
  }

  async columns(refs: readonly number[]): Promise<Map<number, Columns>> {
    const read = await this.#bySlot(refs, (store, ids) => store.columns(ids));
    return new Map(refs.map((ref, i) => [ref, read[i]]));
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

  #nameOf(key: number, records: readonly (KeyRecord | undefined)[][], at: number): Name {
    let name: Name | undefined;
    for (let slot = 0; slot < records.length; slot++) {
      const record = records[slot][at];
      if (record) name = new Name(key, record, this.#shelves[slot], name);
    }
    return name ?? NO_NAME;
  }

  #known(ref: number, entity: Entity): KnownEntity {
    const slots = this.stores.length;
    const { uri, label, description, type, types, popularity, pageRank, topics, sameAs } = entity;
    const neighbours = slots === 1 ? entity.neighbours : entity.neighbours.map((id) => id * slots + (ref % slots));
    // Spelled out, because spreading an object is many times slower.
    return {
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
    };
  }

  /** Asks all the stores at once. */
  async #ask<Value>(ask: (store: KnowledgeBase, slot: number) => Promise<Value>): Promise<Value[]> {
    return this.stores.length === 1 ? [await ask(this.stores[0], 0)] : Promise.all(this.stores.map(ask));
  }

  /** Asks each store about its own entities, and gives the answers in the order of `refs`. */
  async #bySlot<Value>(
    refs: readonly number[],
    read: (store: KnowledgeBase, ids: readonly number[]) => Promise<Value[]>,
  ): Promise<Value[]> {
    const ids = this.stores.map((): number[] => []);
    const places = refs.map((ref) => ids[this.slotOf(ref)].push(Math.floor(ref / this.stores.length)) - 1);
    const values = await this.#ask((store, slot) => read(store, ids[slot]));
    return refs.map((ref, i) => values[this.slotOf(ref)][places[i]]);
  }
}
