import { randomUUID } from 'node:crypto';
import { Role } from '../knowledge/entity';
import type { AssembledIndex, IndexInfo } from '../knowledge/knowledge-base';
import { type Cluster, isBusy, PartialFailure, withCluster } from './elasticsearch-cluster';
import * as format from './elasticsearch-format';
import { fetchCurrent, writePublished } from './elasticsearch-manifest';
import type { Manifest } from './manifest';
import type { StoreWriter } from './store-kind';

/** In characters. */
const BULK_SIZE = 2_000_000;
const ALREADY_THERE = 409;

/** Deletes generations by name, since a cluster refuses wildcards in a deletion. */
async function deleteGenerations(
  cluster: Cluster,
  name: string,
  isDoomed: (generation: string) => boolean = () => true,
): Promise<void> {
  const all = await cluster.send((client) => client.indices.getAlias({ index: `${format.generationPrefix(name)}*` }));
  for (const index of Object.keys(all).filter(isDoomed))
    await cluster.send((client) => client.indices.delete({ index, ignore_unavailable: true }));
}

/** A new generation on a cluster. Readers see nothing of it until `publish`. */
class ElasticsearchWriter {
  readonly #cluster: Cluster;
  readonly #name: string;
  readonly #hasFullText: boolean;
  readonly #generation: string;
  #written = 0;

  constructor(cluster: Cluster, name: string, hasFullText: boolean) {
    this.#cluster = cluster;
    this.#name = name;
    this.#hasFullText = hasFullText;
    const stamp = new Date().toISOString().replace(/\D/g, '');
    this.#generation = `${format.generationPrefix(name)}${stamp}-${randomUUID().slice(0, 4)}`;
  }

  /** Call this before the sources are read, so that a cluster that cannot be used is reported at once. */
  async create(): Promise<void> {
    const current = await fetchCurrent(this.#cluster, this.#name);
    if (current && current.name !== this.#name)
      throw this.#cluster.error(`has an index "${current.name}", and ignores letter case. Use that name or another`);
    const settings = {
      // One shard holds all of DBpedia, and lets any node answer alone.
      number_of_shards: 1,
      auto_expand_replicas: `0-${Math.max(2, this.#cluster.nodes.length - 1)}`,
      refresh_interval: '-1',
    };
    await this.#cluster.send((client) =>
      client.indices.create({
        index: this.#generation,
        settings,
        mappings: format.MAPPINGS,
        wait_for_active_shards: 'all',
      }),
    );
  }

  async write(index: AssembledIndex): Promise<format.ElasticsearchLayout> {
    const sending: Promise<void>[] = [];
    const send = (lines: string[]): void => {
      const request = this.#bulk(lines);
      // Its failure is thrown when its turn comes.
      request.catch(() => {});
      sending.push(request);
    };
    try {
      let [lines, size]: [string[], number] = [[], 0];
      for await (const documents of this.#documents(index)) {
        for (const [id, fields] of documents) {
          const line = JSON.stringify(fields);
          lines.push(`{"create":{"_id":"${id}"}}`, line);
          if ((size += line.length + 50) < BULK_SIZE) continue;
          // Back-pressure: assembly waits while every node has work in hand.
          if (sending.length > this.#cluster.nodes.length) await sending.shift();
          send(lines);
          [lines, size] = [[], 0];
        }
      }
      if (lines.length > 0) send(lines);
      await Promise.all(sending);
    } finally {
      // A request that arrived after `discard` would create the index again.
      await Promise.allSettled(sending);
    }
    return { type: 'elasticsearch', nodes: this.#cluster.nodes, name: this.#name };
  }

  /** Switches the alias if the generation is whole. The one before stays for those who are reading it. */
  async publish(built: Manifest): Promise<Manifest> {
    const [cluster, name, index] = [this.#cluster, this.#name, this.#generation];
    const manifest = { ...built, info: this.#withTextColumns(built.info) };
    await writePublished(cluster, name, { generation: index, manifest });
    const { count } = await cluster.send((client) => client.count({ index }));
    if (count !== this.#written + 1)
      throw cluster.error(`holds ${count} of ${this.#written + 1} documents. Is "${name}" being built elsewhere too?`);
    const previous = (await fetchCurrent(cluster, name))?.generation;
    const alias = format.aliasOf(name);
    const remove = { index: `${format.generationPrefix(name)}*`, alias, must_exist: false };
    await cluster.send((client) => client.indices.updateAliases({ actions: [{ remove }, { add: { index, alias } }] }));
    // The build has succeeded, and the next one sweeps whatever is left.
    await deleteGenerations(cluster, name, (other) => other < index && other !== previous).catch(() => {});
    return manifest;
  }

  /** Deletes what a failed build wrote, if the cluster can still be reached. */
  async discard(): Promise<void> {
    try {
      const current = (await fetchCurrent(this.#cluster, this.#name))?.generation;
      await deleteGenerations(this.#cluster, this.#name, (other) => other === this.#generation && other !== current);
    } catch {
      // The build's own error is the one to report.
    }
  }

  #withTextColumns(info: IndexInfo): IndexInfo {
    const textColumns = info.columns.filter(({ role }) => role === Role.Description).map(({ name }) => name);
    return this.#hasFullText ? { ...info, textColumns } : info;
  }

  async *#documents(index: AssembledIndex): AsyncIterable<format.StoredDocument[]> {
    const writer = new format.DocumentWriter(this.#withTextColumns(index.info()));
    let id = 0;
    for await (const batch of index.entities())
      yield batch.map(({ entity, columns }) => writer.entity(id++, entity, columns));
    for await (const batch of index.keys()) yield batch.map(({ key, record }) => writer.key(key, record));
  }

  /** Documents are created and never replaced, so a request that partly failed can be sent again whole. */
  async #bulk(operations: string[]): Promise<void> {
    await this.#cluster.send(async (client) => {
      const filter_path = 'errors,items.*.status,items.*.error';
      const { errors, items } = await client.bulk({ index: this.#generation, operations, filter_path });
      const failed = errors ? items.flatMap(({ create }) => (create?.error ? create : [])) : [];
      const open = failed.filter(({ status }) => status !== ALREADY_THERE);
      const worst = open.find(({ status }) => !isBusy(status)) ?? open.at(0);
      if (worst) throw new PartialFailure(worst.status, worst.error?.reason ?? '');
      return items;
    });
    this.#written += operations.length / 2;
  }
}

export function buildOnCluster(
  { nodes, name }: format.ElasticsearchLayout,
  hasFullText: boolean,
  run: (writer: StoreWriter) => Promise<Manifest>,
): Promise<Manifest> {
  return withCluster(nodes, async (cluster) => {
    const writer = new ElasticsearchWriter(cluster, name, hasFullText);
    await writer.create();
    try {
      return await run({ write: (index) => writer.write(index), publish: (manifest) => writer.publish(manifest) });
    } catch (error) {
      await writer.discard();
      throw error;
    }
  });
}

export function deleteFromCluster({ nodes, name }: format.ElasticsearchLayout): Promise<void> {
  return withCluster(nodes, (cluster) => deleteGenerations(cluster, name));
}
