import { AdelError } from '../../../shared/src/errors';
import { serverUrl } from '../../../shared/src/servers';
import { withCluster } from '../stores/elasticsearch-cluster';
import { fetchManifest } from '../stores/elasticsearch-manifest';
import { deleteGenerations, ElasticsearchWriter } from '../stores/elasticsearch-writer';
import { changeIndexFolder } from '../stores/index-folder';
import { hasManifest, type Manifest, readManifest, writeManifest } from '../stores/manifest';
import { buildNamedIndex } from './index-admin';
import { catalogue } from './indexes';

export interface ClusterOptions {
  /** The URLs of its nodes. */
  readonly elasticsearch?: readonly string[];
  /** Whether descriptions are searched as full text. */
  readonly fullText?: boolean;
}

/** Each of `urls` may hold several, separated by commas. */
function nodesOf(urls: readonly string[]): string[] {
  const all = urls.flatMap((list) => list.split(','));
  return [...new Set(all.map((url) => serverUrl(url.trim(), 'an Elasticsearch node', 'ADEL_ELASTICSEARCH_PASSWORD')))];
}

/** A `buildNamedIndex` that builds on an Elasticsearch cluster, and attaches the index to this machine. */
export function clusterBuilder({ elasticsearch = [], fullText = false }: ClusterOptions): typeof buildNamedIndex {
  return (name, sources, options) =>
    withCluster(nodesOf(elasticsearch), async (cluster) => {
      // A bad name is refused before anything is sent.
      catalogue().ownFolder(name);
      const writer = new ElasticsearchWriter(cluster, name, fullText);
      await writer.create();
      try {
        return await buildNamedIndex(name, sources, {
          ...options,
          write: (index) => writer.write(index),
          publish: (manifest) => writer.publish(manifest),
        });
      } catch (error) {
        await writer.discard();
        throw error;
      }
    });
}

/** Gives this machine the name of an index that is on a cluster. */
export async function attachIndex(name: string, urls: readonly string[]): Promise<Manifest> {
  const folder = catalogue().ownFolder(name);
  const nodes = nodesOf(urls);
  return changeIndexFolder(folder, async () => {
    if (hasManifest(folder) && readManifest(folder).store.type === 'embedded')
      throw new AdelError(`"${name}" is an index on this machine. To replace it, run "adel index remove ${name}".`);
    const manifest = await fetchManifest({ nodes, name });
    writeManifest(folder, manifest);
    return manifest;
  });
}

export async function deleteFromCluster(name: string): Promise<void> {
  const { store } = readManifest(catalogue().find(name));
  if (store.type !== 'elasticsearch') throw new AdelError(`"${name}" is not on a cluster. Leave out --from-cluster.`);
  await withCluster(store.nodes, (cluster) => deleteGenerations(cluster, store.name));
}
