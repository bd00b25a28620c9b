import type { AddressInfo } from 'node:net';
import { availableParallelism } from 'node:os';
import { finished } from 'node:stream/promises';
import fastify, { type FastifyError, type FastifyInstance, type FastifyReply, type FastifyRequest } from 'fastify';
import { version } from '../../../package.json';
import { AdelError, messageOf } from '../../../shared/src/errors';
import { printable } from '../../../shared/src/printable';
import type { OpenOptions } from '../app/factory';
import { WorkerPool } from '../app/worker-pool';
import { type AccessOptions, checkHost, checkOrigin, checkToken } from './access';
import { Admission, whenOver } from './admission';
import { type Answer, type Call, Refusal } from './call';
import { OPEN_API } from './openapi';
import { PAGE, PAGE_POLICY } from './page';
import { ROUTES } from './routes';

export interface ServiceOptions extends OpenOptions, AccessOptions {
  readonly host: string;
  readonly port: number;
  /** In megabytes. */
  readonly maxBody: number;
  readonly maxRequests: number;
  readonly jobs?: number;
}

export interface Service {
  readonly url: string;
  /** Finishes the requests in hand. */
  close(): Promise<void>;
}

type Pool = WorkerPool<Call, Answer>;

/** In bytes. A GET carries its text here. */
const LARGEST_HEADERS = 65_536;
const UPLOAD_TIMEOUT_MS = 60_000;
const SILENCE_TIMEOUT_MS = 300_000;

const LISTEN_FAULTS: Record<string, string> = {
  EADDRINUSE: 'the port is in use. Choose another --port',
  EACCES: 'permission denied. Choose another --port',
  EADDRNOTAVAIL: 'it is not an address of this machine',
};

function createApp(options: ServiceOptions): FastifyInstance {
  const app = fastify({
    bodyLimit: Math.round(options.maxBody * 1e6),
    http: { maxHeaderSize: LARGEST_HEADERS },
    requestTimeout: UPLOAD_TIMEOUT_MS,
    connectionTimeout: SILENCE_TIMEOUT_MS,
    forceCloseConnections: true,
    routerOptions: { ignoreTrailingSlash: true, ignoreDuplicateSlashes: true },
  });
  // Bodies are decoded and parsed by the workers.
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', { parseAs: 'buffer' }, (_, body, done) => done(null, body));
  app.addHook('onRequest', async (request, reply) => {
    reply.headers({ 'x-content-type-options': 'nosniff', 'cache-control': 'no-store' });
    checkHost(request, options);
    // Another site may link to the page, which can be neither read nor framed by it.
    if (request.routeOptions.url !== '/') checkOrigin(request, reply, options);
    if (request.is404)
      throw new Refusal(`There is no route ${request.method} ${request.url.split('?')[0]}. See /openapi.json.`, 404);
  });
  app.setErrorHandler(async (error: FastifyError, request, reply) => {
    // A client that reads only when it has sent everything would see a broken pipe instead of the cause.
    await finished(request.raw.resume()).catch(() => {});
    const { statusCode = 500, code } = error;
    if (statusCode === 500) console.error(`adel: ${printable(error.message)}`);
    const message =
      code === 'FST_ERR_CTP_BODY_TOO_LARGE'
        ? `The body is over ${options.maxBody} MB. Split it, or start the service with a larger --max-body.`
        : error.message;
    return reply
      .code(statusCode)
      .send({ error: statusCode === 500 ? 'The service failed. Its log says why.' : message });
  });
  return app;
}

async function relay(pool: Pool, path: string, request: FastifyRequest, reply: FastifyReply): Promise<unknown> {
  const { url, headers, body } = request;
  const call: Call = {
    path,
    query: url.includes('?') ? url.slice(url.indexOf('?') + 1) : '',
    mediaType: (headers['content-type'] ?? '').split(';')[0].trim().toLowerCase(),
    accept: headers.accept ?? '',
    // A small buffer is a view of memory that other requests share, all of which would be sent.
    body: new Uint8Array((body as Buffer | undefined) ?? []),
  };
  // A client that has left needs no work. The status is never sent.
  const left = new AbortController();
  whenOver(reply, () => reply.sent || left.abort(new Refusal('The client has left.', 499)));
  const answer = await pool.run(call, left.signal);
  return reply.code(answer.status).type(`${answer.mediaType}; charset=utf-8`).send(answer.body);
}

function addRoutes(app: FastifyInstance, pool: Pool, admission: Admission, options: ServiceOptions): void {
  for (const [path, { api }] of Object.entries(ROUTES)) {
    app.route({
      method: api === 'spotlight' ? ['GET', 'POST'] : 'POST',
      url: path,
      onRequest: async (request, reply) => {
        checkToken(request, reply, options);
        admission.admit(reply);
      },
      handler: (request, reply) => relay(pool, path, request, reply),
    });
    app.options(path, (_, reply) =>
      reply.code(204).header('access-control-allow-headers', 'authorization, content-type').send(),
    );
  }
  app.get('/', (_, reply) =>
    reply.type('text/html; charset=utf-8').header('content-security-policy', PAGE_POLICY).send(PAGE),
  );
  app.get('/openapi.json', () => OPEN_API);
  app.get('/health', (_, reply) => {
    const status = admission.isClosed ? 'stopping' : pool.isWorking ? 'ok' : 'failed';
    return reply.code(status === 'ok' ? 200 : 503).send({ status, version });
  });
}

/** Resolves when the indexes are open and the service listens. */
export async function startService(options: ServiceOptions): Promise<Service> {
  const { host, port, index, profile, method, minConfidence, jobs = availableParallelism() } = options;
  const settings = { script: 'http-worker', size: jobs, depth: 2 };
  const pool: Pool = await WorkerPool.start(settings, { index, profile, method, minConfidence });
  const admission = new Admission(options.maxRequests);
  const app = createApp({ ...options, allowHost: [host, ...(options.allowHost ?? [])] });
  addRoutes(app, pool, admission, options);
  try {
    await app.listen({ host, port });
  } catch (error) {
    await pool.close();
    const cause = LISTEN_FAULTS[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error);
    throw new AdelError(`Cannot listen on ${host}:${port}: ${cause}.`);
  }
  return {
    url: `http://${host.includes(':') ? `[${host}]` : host}:${(app.server.address() as AddressInfo).port}`,
    async close() {
      await admission.close();
      await app.close();
      await pool.close();
    },
  };
}
