import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, request } from 'node:https';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import type { Nodes } from './elasticsearch-nodes';

export interface KeyProxy {
  readonly url: string;
  readonly key: string;
  readonly stop: () => void;
}

/** The minimal server cannot store API keys, so this checks one, and passes the request on as that of a user. */
export async function startKeyProxy({ urls, config, env }: Nodes, user: string): Promise<KeyProxy> {
  const key = btoa(`id:${randomBytes(12).toString('hex')}`);
  const file = (name: string): Buffer => readFileSync(join(config, name));
  const server = createServer({ key: file('node.key'), cert: file('node.crt') }, (incoming, outgoing) => {
    const { authorization, ...headers } = incoming.headers;
    if (authorization !== `ApiKey ${key}`) return void outgoing.writeHead(401).end();
    const auth = `${user}:${env.ADEL_ELASTICSEARCH_PASSWORD}`;
    const options = { path: incoming.url, method: incoming.method, headers, auth, ca: file('ca.crt') };
    incoming.pipe(
      request(urls[0], options, (answer) => answer.pipe(outgoing.writeHead(answer.statusCode ?? 502, answer.headers))),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { url: `https://127.0.0.1:${(server.address() as AddressInfo).port}`, key, stop: () => void server.close() };
}
