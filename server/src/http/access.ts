import { createHash, timingSafeEqual } from 'node:crypto';
import { isIP } from 'node:net';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { Refusal } from './call';

export interface AccessOptions {
  readonly token?: string;
  /** The names by which clients may call the service, beside localhost and IP addresses. */
  readonly allowHost?: readonly string[];
  /** The other sites whose pages may call the service. */
  readonly allowOrigin?: readonly string[];
}

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

/** Any site can point a name of its own at this machine, and its pages then count as ours. A token stops them too. */
export function checkHost({ hostname }: FastifyRequest, { token, allowHost = [] }: AccessOptions): void {
  const name = hostname.toLowerCase().replace(/^\[(.*)\]$|\.$/, '$1');
  if (token || isIP(name) || ['localhost', ...allowHost].some((allowed) => allowed.toLowerCase() === name)) return;
  throw new Refusal(`The service does not answer to the name "${name}". Start it with --allow-host for that.`, 403);
}

/** A browser says where a request comes from. Other clients say nothing, and pass. */
export function checkOrigin({ headers }: FastifyRequest, reply: FastifyReply, options: AccessOptions): void {
  const { origin, host, 'sec-fetch-site': site } = headers;
  if (origin !== undefined && options.allowOrigin?.includes(origin)) {
    reply.headers({ 'access-control-allow-origin': origin, 'access-control-expose-headers': 'retry-after' });
    return;
  }
  const isOurs =
    site === undefined
      ? [undefined, `http://${host}`, `https://${host}`].includes(origin)
      : site === 'same-origin' || site === 'none';
  if (!isOurs) throw new Refusal('Pages of other sites may not call the service without --allow-origin.', 403);
}

export function checkToken({ headers }: FastifyRequest, reply: FastifyReply, { token }: AccessOptions): void {
  const given = /^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1] ?? '';
  if (token === undefined || timingSafeEqual(digest(given), digest(token))) return;
  reply.header('www-authenticate', 'Bearer');
  throw new Refusal('The token is missing or wrong. Send "Authorization: Bearer TOKEN".', 401);
}
