import type { Column, Columns, Entity } from './entity';
import type { KeyRecord } from './postings';

/** A `vocabulary` is the user's own: its terms are found in lower case too, and win over their namesakes. */
export type IndexKind = 'dbpedia' | 'musicbrainz' | 'vocabulary';

export interface IndexInfo {
  readonly kind: IndexKind;
  readonly columns: readonly Column[];
  /** The columns that column optimisation kept. Without it, candidates come from every column of names. */
  readonly searchColumns?: readonly string[];
  /** The columns that the store can search as full text. */
  readonly textColumns?: readonly string[];
  readonly classes: readonly string[];
  readonly counts: { readonly entities: number; readonly names: number; readonly links: number };
}

/** What a key may be, as bits. */
export enum Outlook {
  Key = 1,
  /** The key of the first words of a longer name. */
  Prefix = 2,
}

/** A store of one index. Every call that may wait takes a batch and answers exact keys, so all stores give the same links. */
export interface KnowledgeBase {
  readonly info: IndexInfo;
  /** The `Outlook` bits that the store cannot rule out at once, so that most runs of words are never looked up. */
  outlook(key: number): number;
  lookUp(keys: readonly number[]): Promise<(KeyRecord | undefined)[]>;
  /** Ids run from 0 to `info.counts.entities - 1`. */
  entities(ids: readonly number[]): Promise<Entity[]>;
  /** The literal values of entities, except their labels. */
  columns(ids: readonly number[]): Promise<Columns[]>;
  /** For each folded phrase, the entities that best have it in some of `info.textColumns`, given by their places. */
  searchText?(phrases: readonly string[], columns: readonly number[], limit: number): Promise<KeyRecord[]>;
  close(): Promise<void>;
}

/** What the builder hands to a store's writer. Read `entities` to its end before anything but `info`. */
export interface AssembledIndex {
  /** In batches, in the order of their ids. */
  entities(): AsyncIterable<readonly { entity: Entity; columns: Columns }[]>;
  /** In batches, in ascending order. */
  keys(): AsyncIterable<readonly { key: number; record: KeyRecord }[]>;
  /** The keys of the starts of longer names, by which a store knows when to stop extending a run. */
  prefixes(): Iterable<number>;
  /** Upper bounds, for sizing tables. */
  sizes(): { keys: number; prefixes: number };
  /** Its count of names is final once `entities` has been read. */
  info(): IndexInfo;
}
