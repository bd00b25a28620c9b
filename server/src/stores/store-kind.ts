import type { AssembledIndex, IndexInfo, KnowledgeBase } from '../knowledge/knowledge-base';
import type { Manifest, StoreLayout } from './manifest';

/** What the builder needs of a store. Readers see nothing of a build until `publish`. */
export interface StoreWriter {
  readonly write: (index: AssembledIndex) => Promise<StoreLayout>;
  readonly publish: (manifest: Manifest) => Promise<Manifest>;
}

/** A store whose data is on a cluster. The true manifest is there too, and a machine's own says where that is. */
export interface RemoteStore<Layout> {
  /** As messages name it. */
  readonly label: string;
  /** The URLs that `adel index attach` takes for this store's. */
  readonly urls: RegExp;
  /** Checks the addresses that a user gave, and says where an index of that name would be. */
  locate(name: string, urls: readonly string[]): Layout;
  address(layout: Layout): string;
  /** Gives `run` a writer, and discards what it wrote if it fails. */
  build(layout: Layout, hasFullText: boolean, run: (writer: StoreWriter) => Promise<Manifest>): Promise<Manifest>;
  fetchManifest(layout: Layout): Promise<Manifest>;
  changeManifest(layout: Layout, change: (old: Manifest) => Manifest): Promise<Manifest>;
  delete(layout: Layout): Promise<void>;
}

/**
 * All that the rest of ADEL knows of a store. `Layout` is what a manifest says of it. The command line reads every kind
 * for its help, so a kind imports its code only when it is used.
 */
export interface StoreKind<Layout> {
  open(layout: Layout, folder: string, info: IndexInfo): Promise<KnowledgeBase>;
  /** Its rows in `adel index info`. */
  describe(layout: Layout, info: IndexInfo): Record<string, string>;
  /** Reads the whole index, and throws if any of it is damaged. */
  verify?(layout: Layout, folder: string, info: IndexInfo): Promise<void>;
  readonly remote?: RemoteStore<Layout>;
}
