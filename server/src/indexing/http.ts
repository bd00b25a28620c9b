import { setTimeout as sleep } from 'node:timers/promises';
import { version } from '../../../package.json';
import { AdelError, messageOf } from '../../../shared/src/errors';

const ATTEMPTS = 5;
const LONGEST_WAIT = 120_000;
const MOST_REDIRECTS = 10;
const PASSING_STATUSES = new Set([408, 429, 500, 502, 503, 504]);

export interface NetworkOptions {
  readonly signal?: AbortSignal;
  /** The wait before the first retry, in milliseconds. It doubles each time. */
  readonly retryDelay?: number;
}

/** A failure that another attempt may not meet. */
export class PassingError extends Error {
  constructor(
    message: string,
    readonly wait = 0,
  ) {
    super(message);
  }
}

/** A URL as it may be shown or stored: without a password or the value of a parameter that may be a key. */
export function publicUrl(url: string): string {
  if (!URL.canParse(url)) throw new AdelError('The address is not a valid URL.');
  const shown = Object.assign(new URL(url), { username: '', password: '' });
  for (const name of [...shown.searchParams.keys()]) if (!name.endsWith('graph-uri')) shown.searchParams.delete(name);
  return shown.href;
}

/** One request. Redirects keep its method and body, and a password in the URL goes only to that URL's own server. */
export async function request(
  url: string,
  init: Omit<RequestInit, 'headers'> & { headers?: Record<string, string> },
  alsoAccept: readonly number[] = [],
): Promise<Response> {
  const { username, password, origin } = new URL(url);
  const login = Buffer.from(decodeURIComponent(`${username}:${password}`)).toString('base64');
  let target = Object.assign(new URL(url), { username: '', password: '' });
  for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
    const headers: Record<string, string> = { 'User-Agent': `ADEL/${version} (adel-linker)`, ...init.headers };
    if (username && target.origin === origin) headers.Authorization = `Basic ${login}`;
    const response = await fetch(target, { ...init, headers, redirect: 'manual' });
    if (response.ok || alsoAccept.includes(response.status)) return response;
    const body = await response.text();
    const location = response.headers.get('location');
    if (location && response.status < 400) {
      target = new URL(location, target);
      continue;
    }
    const detail = body.trimStart().startsWith('<')
      ? ''
      : body.trim().split('\n', 1)[0].slice(0, 200).replace(/\.$/, '');
    const cause = `the server answered ${response.status}${detail && ` (${detail})`}`;
    if (!PASSING_STATUSES.has(response.status)) throw new AdelError(`${publicUrl(url)}: ${cause}.`);
    throw new PassingError(cause, Number(response.headers.get('retry-after')) * 1000 || 0);
  }
  throw new AdelError(`${publicUrl(url)}: too many redirects.`);
}

/** Tries again after a lost connection or a `PassingError`. */
export async function withRetries<Result>(
  url: string,
  { signal, retryDelay = 500 }: NetworkOptions,
  attempt: () => Promise<Result>,
): Promise<Result> {
  for (let count = 1; ; count++) {
    try {
      return await attempt();
    } catch (error) {
      signal?.throwIfAborted();
      // A network failure is a TypeError with a cause.
      const cause = error instanceof TypeError ? (error.cause as NodeJS.ErrnoException | undefined) : undefined;
      if (!cause && !(error instanceof PassingError)) throw error;
      if (count === ATTEMPTS)
        throw new AdelError(
          `${publicUrl(url)}: ${messageOf(cause ?? error) || cause?.code}, after ${ATTEMPTS} attempts.`,
        );
      const asked = error instanceof PassingError ? error.wait : 0;
      await sleep(Math.min(LONGEST_WAIT, Math.max(asked, retryDelay * 2 ** (count - 1))), undefined, { signal });
    }
  }
}
