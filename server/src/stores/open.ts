import { basename, resolve } from 'node:path';
import { AdelError } from '../../../shared/src/errors';
import type { KnowledgeBase } from '../knowledge/knowledge-base';
import { namedIndexFolder } from './catalogue';
import { EmbeddedStore } from './embedded';
import { type Manifest, readManifest } from './manifest';

/** A folder that came with a workspace must not be able to send text and secrets to a server of its choosing. */
function trustedManifest(folder: string): Manifest {
  const manifest = readManifest(folder);
  if (manifest.store.type === 'embedded' || resolve(folder) === namedIndexFolder(basename(folder))) return manifest;
  throw new AdelError(`${folder} points to an Elasticsearch cluster. To use that, run "adel index attach".`);
}

/** Opens the store that an index folder's manifest describes. */
export async function openStore(folder: string): Promise<KnowledgeBase> {
  const { info, store } = trustedManifest(folder);
  if (store.type === 'embedded') return new EmbeddedStore(folder, info, store);
  return (await import('./elasticsearch')).ElasticsearchStore.open(store);
}

/** The manifest as it is now. Another machine may have changed an index on a cluster. */
export async function currentManifest(folder: string): Promise<Manifest> {
  const manifest = trustedManifest(folder);
  if (manifest.store.type === 'embedded') return manifest;
  return (await import('./elasticsearch-manifest')).fetchManifest(manifest.store);
}
