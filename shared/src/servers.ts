import { AdelError } from './errors';

/** Checks a server's address that is to be stored or shown. The messages never repeat it, in case it holds a secret. */
export function serverUrl(text: string, server: string, secretVariable: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol))
    throw new AdelError(`The address of ${server} must be a URL that starts with http:// or https://.`);
  if (url.username || url.password || url.search || url.hash)
    throw new AdelError(`The address of ${server} must not hold a password or a query. Set ${secretVariable}.`);
  return url.href.replace(/\/+$/, '');
}

/** Whether a password sent to this URL is safe from others on the network. */
export function isPrivateChannel(url: string): boolean {
  const { protocol, hostname } = new URL(url);
  return protocol === 'https:' || /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/.test(hostname);
}
