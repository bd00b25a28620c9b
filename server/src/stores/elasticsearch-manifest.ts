import { type Cluster, TIMEOUTS, withCluster } from './elasticsearch-cluster';
import { aliasOf, type ElasticsearchLayout, MANIFEST_ID } from './elasticsearch-format';
import { decodeManifest, encodeManifest, type Manifest } from './manifest';

// The manifest on the cluster is the true one. A machine's own says where the cluster is, and serves "adel index list".

export interface Published {
  readonly generation: string;
  readonly manifest: Manifest;
}

/** One request gives the current generation and its manifest, so they cannot be of different builds. */
export async function fetchCurrent(
  cluster: Cluster,
  name: string,
): Promise<{ generation: string; name: string; manifest: string } | undefined> {
  const found = await cluster.send(
    (client) =>
      client.get<{ name: string; manifest: string }>(
        { index: aliasOf(name), id: MANIFEST_ID },
        { requestTimeout: TIMEOUTS.first },
      ),
    () => undefined,
  );
  return found?._source && { ...found._source, generation: found._index };
}

export async function readPublished(cluster: Cluster, name: string): Promise<Published> {
  const current = await fetchCurrent(cluster, name);
  if (!current) throw cluster.error(`has no index "${name}". Build it with "adel index build --elasticsearch"`);
  const manifest = decodeManifest(String(current.manifest), `Elasticsearch (${current.generation})`);
  // Each machine reaches the cluster by its own addresses.
  const store = { type: 'elasticsearch', nodes: cluster.nodes, name: current.name } as const;
  return { generation: current.generation, manifest: { ...manifest, store } };
}

export async function writePublished(
  cluster: Cluster,
  name: string,
  { generation, manifest }: Published,
): Promise<void> {
  const document = { name, manifest: encodeManifest(manifest) };
  await cluster.send((client) => client.index({ index: generation, id: MANIFEST_ID, document, refresh: true }));
}

export function fetchManifest({ nodes, name }: ElasticsearchLayout): Promise<Manifest> {
  return withCluster(nodes, async (cluster) => (await readPublished(cluster, name)).manifest);
}

export function changeManifest(
  { nodes, name }: ElasticsearchLayout,
  change: (old: Manifest) => Manifest,
): Promise<Manifest> {
  return withCluster(nodes, async (cluster) => {
    const { generation, manifest: old } = await readPublished(cluster, name);
    const manifest = change(old);
    await writePublished(cluster, name, { generation, manifest });
    return manifest;
  });
}
