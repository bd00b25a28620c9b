import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { packagePath } from '../../shared/src/package-root';
import { serveLocally } from './local-server';

export const sha256 = (bytes: Buffer) => createHash('sha256').update(bytes).digest('hex');

export type Send = (bytes: Buffer, request: IncomingMessage, response: ServerResponse) => unknown;

export const sendRange: Send = (bytes, request, response) => {
  const from = Number(/\d+/.exec(request.headers.range ?? '')?.[0] ?? 0);
  response.writeHead(from > 0 ? 206 : 200, { 'Content-Length': bytes.length - from }).end(bytes.subarray(from));
};

export const ARCHIVES = new Map(
  ['artist', 'release-group', 'work'].map((entity) => [
    `${entity}.tar.xz`,
    readFileSync(packagePath(`test/fixtures/archives/${entity}.tar.xz`)),
  ]),
);

/** MusicBrainz's layout. `send` answers each request for the bytes of an archive. */
export function musicBrainz(send = sendRange) {
  return serveLocally((request, response) => {
    const [, stamp, name] = request.url!.split('/');
    if (!request.headers['user-agent']?.startsWith('ADEL/')) return response.writeHead(403).end();
    if (stamp === 'LATEST') return response.end('20260107-001001\n');
    if (stamp !== '20260107-001001') return response.writeHead(404).end();
    if (name === 'SHA256SUMS')
      return response.end(Array.from(ARCHIVES, ([file, bytes]) => `${sha256(bytes)} *${file}\n`).join(''));
    return (request.method === 'HEAD' ? sendRange : send)(ARCHIVES.get(name)!, request, response);
  });
}
