import { readFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { Client, ClusterConnectionPool, errors } from '@elastic/elasticsearch';
import { AdelError, messageOf } from '../../../shared/src/errors';
import { isPrivateChannel } from '../../../shared/src/servers';

type ClientOptions = ConstructorParameters<typeof Client>[0];

/** In milliseconds. The first request is the one that finds a cluster unreachable, so it waits least. */
export const TIMEOUTS = { first: 5000, read: 30_000, write: 120_000 };
/** The waits of a cluster that is overloaded or is replacing a node. */
const PAUSES = [50, 200, 500, 1000, 2000, 4000, 8000];

/** A failure inside an answer of status 200, such as one item's of a bulk request. */
export class PartialFailure extends Error {
  constructor(
    readonly statusCode: number | undefined,
    message: string,
  ) {
    super(message);
  }
}

export const isBusy = (status = 0): boolean => status === 429 || status >= 500;

function statusOf(error: unknown): number | undefined {
  return error instanceof errors.ResponseError || error instanceof PartialFailure ? error.statusCode : undefined;
}

/** The client checks only a successful answer, but another server's "not found" must not pass for a missing index. */
function isForeign(error: unknown): boolean {
  if (!(error instanceof errors.ResponseError)) return error instanceof errors.ProductNotSupportedError;
  return error.statusCode === 404 && !error.headers?.['x-elastic-product'];
}

function credentials(): ClientOptions['auth'] {
  const { ADEL_ELASTICSEARCH_API_KEY: apiKey, ADEL_ELASTICSEARCH_PASSWORD: password } = process.env;
  if (apiKey) return { apiKey: apiKey.trim() };
  return password ? { username: process.env.ADEL_ELASTICSEARCH_USERNAME || 'elastic', password } : undefined;
}

function privateAuthority(): ClientOptions['tls'] {
  const path = process.env.ADEL_ELASTICSEARCH_CA;
  try {
    return path ? { ca: readFileSync(path) } : undefined;
  } catch {
    throw new AdelError('ADEL_ELASTICSEARCH_CA must be the path of a certificate file that can be read.');
  }
}

/** The connection to a cluster's nodes, which share the requests and stand in for each other. */
export class Cluster {
  readonly nodes: readonly string[];
  readonly #client: Client;
  readonly #maySendSecrets: boolean;

  constructor(nodes: readonly string[]) {
    this.nodes = nodes;
    this.#maySendSecrets = nodes.every(isPrivateChannel);
    this.#client = new Client({
      nodes: [...nodes],
      auth: this.#maySendSecrets ? credentials() : undefined,
      tls: privateAuthority(),
      requestTimeout: TIMEOUTS.write,
      // The client does not try another node after a time-out, so `send` does all the retrying.
      maxRetries: 0,
      // This pool takes the nodes in turn, and leaves one that has failed alone for a minute.
      ConnectionPool: ClusterConnectionPool,
      resurrectStrategy: 'optimistic',
    });
  }

  /** Sends a request, which must be safe to repeat, until a node takes it. `missing` says what to make of a 404. */
  async send<Result extends object | undefined>(
    request: (client: Client) => Promise<Result>,
    missing?: () => Result,
  ): Promise<Result> {
    for (let waits = 0, failures = 0; ;) {
      try {
        const result = await request(this.#client);
        // The client takes a redirect, such as a proxy's to its login page, for a success with nothing in it.
        if (typeof result !== 'object') throw new errors.ProductNotSupportedError('Elasticsearch');
        return result;
      } catch (error) {
        if (missing && statusOf(error) === 404 && !isForeign(error)) return missing();
        // Every node gets a try. There is one more for a connection that was kept alive and has gone stale.
        if (error instanceof errors.ConnectionError && ++failures <= this.nodes.length) continue;
        if (error instanceof errors.TimeoutError && ++failures < this.nodes.length) continue;
        if (!isBusy(statusOf(error)) || waits === PAUSES.length) throw this.error(this.#causeOf(error));
        await setTimeout(PAUSES[waits++]);
      }
    }
  }

  error(cause: string): AdelError {
    return new AdelError(`Elasticsearch at ${this.nodes.join(', ')} ${cause}.`);
  }

  close(): Promise<void> {
    return this.#client.close();
  }

  /** Only words are kept of the client's error, since it carries the request with its headers. */
  #causeOf(error: unknown): string {
    const message = messageOf(error)
      .replace(/\s+/g, ' ')
      .slice(0, 300)
      .replace(/[. ]+$/, '');
    if (statusOf(error) === 401) {
      if (!this.#maySendSecrets) return 'asks for credentials, which ADEL sends to another machine only over HTTPS';
      return `${credentials() ? 'refused the' : 'asks for'} credentials. Set ADEL_ELASTICSEARCH_API_KEY, or ADEL_ELASTICSEARCH_USERNAME and ADEL_ELASTICSEARCH_PASSWORD`;
    }
    if (isForeign(error)) return 'did not answer as Elasticsearch does. Check the URL';
    if (statusOf(error)) return `refused a request (${statusOf(error)}): ${message}`;
    if (/certificate/i.test(message))
      return `has a certificate that is not trusted (${message}). For a private CA, set ADEL_ELASTICSEARCH_CA`;
    return `cannot be reached: ${message}`;
  }
}

export async function withCluster<Result>(
  nodes: readonly string[],
  work: (cluster: Cluster) => Promise<Result>,
): Promise<Result> {
  const cluster = new Cluster(nodes);
  try {
    return await work(cluster);
  } finally {
    await cluster.close();
  }
}
