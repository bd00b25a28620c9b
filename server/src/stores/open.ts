import type { KnowledgeBase } from '../knowledge/knowledge-base';
import { EmbeddedStore } from './embedded';
import { readManifest } from './manifest';

/** Opens the store that an index folder's manifest describes. */
export async function openStore(folder: string): Promise<KnowledgeBase> {
  const { info, store } = readManifest(folder);
  return new EmbeddedStore(folder, info, store);
}
