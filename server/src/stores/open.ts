import { basename, resolve } from 'node:path';
import { AdelError } from '../../../shared/src/errors';
import type { KnowledgeBase } from '../knowledge/knowledge-base';
import { namedIndexFolder } from './catalogue';
import { kindOf } from './kinds';
import { type Manifest, readManifest } from './manifest';

/** A folder that came with a workspace must not be able to send text and secrets to a server of its choosing. */
function trustedManifest(folder: string): Manifest {
  const manifest = readManifest(folder);
  const { remote } = kindOf(manifest.store);
  if (!remote || resolve(folder) === namedIndexFolder(basename(folder))) return manifest;
  throw new AdelError(`${folder} points to a cluster of ${remote.label}. To use that, run "adel index attach".`);
}

/** Opens the store that an index folder's manifest describes. */
export async function openStore(folder: string): Promise<KnowledgeBase> {
  const { info, store } = trustedManifest(folder);
  return kindOf(store).open(store, folder, info);
}

/** The manifest as it is now. Another machine may have changed an index on a cluster. */
export async function currentManifest(folder: string): Promise<Manifest> {
  const manifest = trustedManifest(folder);
  return kindOf(manifest.store).remote?.fetchManifest(manifest.store) ?? manifest;
}
