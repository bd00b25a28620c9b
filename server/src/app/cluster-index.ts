import { AdelError } from '../../../shared/src/errors';
import { changeIndexFolder } from '../stores/index-folder';
import { kindOf, REMOTE_STORES, type StoreType } from '../stores/kinds';
import { hasManifest, type Manifest, readManifest, writeManifest } from '../stores/manifest';
import { buildNamedIndex } from './index-admin';
import { catalogue } from './indexes';

/** The URLs of a cluster's nodes, under the type of its store. */
export interface ClusterOptions extends Partial<Record<StoreType, readonly string[]>> {
  /** Whether descriptions are searched as full text. */
  readonly fullText?: boolean;
}

/** Each of `urls` may hold several, separated by commas. */
function apart(urls: readonly string[]): string[] {
  return urls.flatMap((list) => list.split(',')).map((url) => url.trim());
}

/** A `buildNamedIndex` that builds on the cluster that is named, if one is, and attaches the index to this machine. */
export function clusterBuilder(cluster: ClusterOptions): typeof buildNamedIndex {
  const chosen = REMOTE_STORES.find(({ type }) => cluster[type]);
  if (!chosen) return buildNamedIndex;
  return async (name, sources, options) => {
    // A bad name is refused before anything is sent.
    catalogue().ownFolder(name);
    const layout = chosen.remote.locate(name, apart(cluster[chosen.type] ?? []));
    return chosen.remote.build(layout, cluster.fullText ?? false, (writer) =>
      buildNamedIndex(name, sources, { ...options, ...writer }),
    );
  };
}

/** Gives this machine the name of an index that is on a cluster. */
export async function attachIndex(name: string, urls: readonly string[]): Promise<Manifest> {
  const folder = catalogue().ownFolder(name);
  const nodes = apart(urls);
  // If no store takes the URL, the first says what is wrong with it.
  const { remote } = REMOTE_STORES.find((store) => store.remote.urls.test(nodes[0])) ?? REMOTE_STORES[0];
  const layout = remote.locate(name, nodes);
  return changeIndexFolder(folder, async () => {
    if (hasManifest(folder) && !kindOf(readManifest(folder).store).remote)
      throw new AdelError(`"${name}" is an index on this machine. To replace it, run "adel index remove ${name}".`);
    const manifest = await remote.fetchManifest(layout);
    writeManifest(folder, manifest);
    return manifest;
  });
}

export async function deleteFromCluster(name: string): Promise<void> {
  const { store } = readManifest(catalogue().find(name));
  const { remote } = kindOf(store);
  if (!remote) throw new AdelError(`"${name}" is not on a cluster. Leave out --from-cluster.`);
  await remote.delete(store);
}
