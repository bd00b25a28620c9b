import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { Store } from 'oxigraph';
import { onTestFinished } from 'vitest';

export type Handler = (request: IncomingMessage, response: ServerResponse, body: string) => unknown;

/** Serves on this machine until the test ends. Returns the address. */
export async function serveLocally(handle: Handler) {
  const server = createServer((request, response) => {
    void text(request).then((body) => handle(request, response, body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

export interface SparqlAnswer {
  results: { bindings: unknown[] };
}

/** A SPARQL engine over some TriG. It answers the body of a posted form. */
export function sparqlEngine(trig: string) {
  const store = new Store();
  store.load(trig, { format: 'application/trig' });
  return (body: string) => {
    const query = new URLSearchParams(body).get('query') ?? '';
    return JSON.parse(store.query(query, { results_format: 'json' }) as string) as SparqlAnswer;
  };
}
