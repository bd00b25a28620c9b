import { wikipediaUrl } from '../../../shared/src/uris';

export interface AddressOptions {
  /** Where a link to a DBpedia entity leads. By default, to DBpedia. */
  readonly site?: 'dbpedia' | 'wikipedia';
  /** The way from the document's folder to the workspace's, such as `../`, for entities that are workspace files. */
  readonly toWorkspace?: string;
}

export function isWebAddress(uri: string): boolean {
  return /^https?:\/\/[^\s/]/i.test(uri);
}

/** Whether a URI is a path that stays inside the workspace. */
export function isWorkspacePath(uri: string): boolean {
  return /^[^\s/\\][^\\]*$/.test(uri) && !/^[^/#?]*:|(?:^|\/)(?:\.|%2e){2}(?:[/#?]|$)|%2f|%5c/i.test(uri);
}

/** Escapes what no URL may hold, and leaves existing escapes and letters of any script as they are. */
export function escapeAddress(address: string): string {
  return address.replace(/[\s\p{Cc}"<>[\\\]^`{|}]|%(?![0-9a-f]{2})/giu, encodeURIComponent);
}

/** Where a link to an entity leads. Only `http`, `https` and paths in the workspace are ever offered. */
export function addressOf(uri: string, { site, toWorkspace = '' }: AddressOptions = {}): string | undefined {
  if (isWebAddress(uri)) return escapeAddress((site === 'wikipedia' && wikipediaUrl(uri)) || uri);
  return isWorkspacePath(uri) ? escapeAddress(toWorkspace + uri.replace(/^\.\//, '')) : undefined;
}

/** An escaped address as the destination of a Markdown link. */
export function markdownDestination(address: string): string {
  const isBalanced = !/[()]/.test(address.replace(/\([^()]*\)/g, ''));
  const closed = isBalanced ? address : address.replaceAll('(', '%28').replaceAll(')', '%29');
  // A dollar could pair with another as maths, and `&copy;` would be read as a character.
  return closed.replace(/\$|&(?=#?\w+;)/g, '\\$&');
}
