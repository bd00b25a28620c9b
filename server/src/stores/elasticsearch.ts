import type { Client, estypes } from '@elastic/elasticsearch';
import type { Columns, Entity } from '../knowledge/entity';
import { Casing } from '../knowledge/keys';
import { type IndexInfo, type KnowledgeBase, Outlook } from '../knowledge/knowledge-base';
import { type KeyRecord, packTraits, Part, POSTING_SIZE } from '../knowledge/postings';
import { Cache } from '../text/cache';
import { Cluster, PartialFailure, TIMEOUTS } from './elasticsearch-cluster';
import * as format from './elasticsearch-format';
import { readPublished } from './elasticsearch-manifest';
import { readEntity, readKeyRecord } from './embedded-format';

/** Under a cluster's limit of 10,000 hits. */
const MOST_IDS = 8000;
const MOST_PHRASES = 200;
const READING = { requestTimeout: TIMEOUTS.read };

function chunksOf<Item>(items: readonly Item[], size: number): Item[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, i) => items.slice(i * size, (i + 1) * size));
}

/** One generation of an index on a cluster. It is read by its own name and not the alias, which a build may move. */
export class ElasticsearchStore implements KnowledgeBase {
  readonly info: IndexInfo;
  readonly #cluster: Cluster;
  readonly #generation: string;
  /** Null for a key that the index lacks, as it does most runs of words. */
  readonly #records = new Cache<number, KeyRecord | null>(100_000);

  private constructor(cluster: Cluster, generation: string, info: IndexInfo) {
    this.#cluster = cluster;
    this.#generation = generation;
    this.info = info;
  }

  static async open({ nodes, name }: format.ElasticsearchLayout): Promise<ElasticsearchStore> {
    const cluster = new Cluster(nodes);
    try {
      const { generation, manifest } = await readPublished(cluster, name);
      return new ElasticsearchStore(cluster, generation, manifest.info);
    } catch (error) {
      await cluster.close();
      throw error;
    }
  }

  /** So every length of a run is asked for at once: a miss costs the cluster little, and a round trip much. */
  outlook(): number {
    return Outlook.Key | Outlook.Prefix;
  }

  async lookUp(keys: readonly number[]): Promise<(KeyRecord | undefined)[]> {
    const records = new Map(keys.map((key) => [key, this.#records.get(key)]));
    const unknown = [...records.keys()].filter((key) => records.get(key) === undefined);
    for (const [key, rest] of (await this.#fetch(unknown.map(format.keyId))).map(format.readRecord))
      records.set(key, readKeyRecord(rest));
    for (const key of unknown) this.#records.set(key, records.get(key) ?? null);
    return keys.map((key) => records.get(key) ?? undefined);
  }

  async entities(ids: readonly number[]): Promise<Entity[]> {
    const records = (await this.#fetch(ids.map(format.entityId))).map(format.readRecord);
    return this.#inOrder(ids, new Map(records.map(([id, rest]) => [id, readEntity(rest, this.info.classes)])));
  }

  async columns(ids: readonly number[]): Promise<Columns[]> {
    const hits = await this.#fetch(ids.map(format.entityId), { _source: ['id', 'columns'] });
    const sources = hits.map(({ _source }) => _source as { id: number; columns?: Columns });
    return this.#inOrder(ids, new Map(sources.map(({ id, columns = {} }) => [id, columns])));
  }

  async searchText(phrases: readonly string[], columns: readonly number[], limit: number): Promise<KeyRecord[]> {
    const searchFor = (query: string): estypes.MsearchRequestItem => ({
      ...format.RECORD_ONLY,
      query: { bool: { should: columns.map((id) => ({ match_phrase: { [format.textField(id)]: { query } } })) } },
      sort: ['_score', 'id'],
      size: limit,
      track_total_hits: false,
    });
    const records: KeyRecord[] = [];
    for (const chunk of chunksOf(phrases, MOST_PHRASES)) {
      const searches = chunk.flatMap((phrase) => [{ allow_partial_search_results: false }, searchFor(phrase)]);
      const lists = await this.#read(async (client) =>
        (await client.msearch({ index: this.#generation, searches }, READING)).responses.map((response) => {
          if ('error' in response) throw new PartialFailure(response.status, response.error.reason ?? '');
          return response.hits.hits;
        }),
      );
      for (const hits of lists) records.push(this.#asRecord(hits, columns[0]));
    }
    return records;
  }

  close(): Promise<void> {
    return this.#cluster.close();
  }

  #asRecord(hits: readonly estypes.SearchHit[], column: number): KeyRecord {
    const postings = hits
      .map(format.readRecord)
      .sort(([a], [b]) => a - b)
      .flatMap(([id, rest]) => {
        const { popularity, type } = readEntity(rest, this.info.classes);
        return [id, 0, packTraits(column, popularity, type, Casing.Lower, Part.Whole)];
      });
    return { postings, total: postings.length / POSTING_SIZE, linked: 0, seen: 0 };
  }

  /** A search by ids, unlike a multi-get, spends nothing on the ids that are not there. */
  async #fetch(ids: readonly string[], fields: object = format.RECORD_ONLY): Promise<estypes.SearchHit[]> {
    let found: estypes.SearchHit[] = [];
    for (const values of chunksOf(ids, MOST_IDS)) {
      const { hits } = await this.#read((client) =>
        client.search(
          {
            ...fields,
            index: this.#generation,
            query: { ids: { values } },
            size: values.length,
            track_total_hits: false,
            allow_partial_search_results: false,
            filter_path: 'took,hits.hits.fields,hits.hits._source',
          },
          READING,
        ),
      );
      // The filter leaves out a list that is empty.
      found = found.concat(hits?.hits ?? []);
    }
    return found;
  }

  #read<Result extends object>(request: (client: Client) => Promise<Result>): Promise<Result> {
    return this.#cluster.send(request, () => {
      throw this.#cluster.error(`no longer has ${this.#generation}: it was built again or deleted. Restart ADEL`);
    });
  }

  #inOrder<Value>(ids: readonly number[], found: ReadonlyMap<number, Value>): Value[] {
    return ids.map((id) => {
      const value = found.get(id);
      if (value === undefined) throw this.#cluster.error(`lacks an entity of ${this.#generation}. Build it again`);
      return value;
    });
  }
}
