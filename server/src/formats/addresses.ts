import { wayToFile } from '../../../shared/src/paths';
import { wikipediaUrl } from '../../../shared/src/uris';

export interface AddressOptions {
  /** Where a link to a DBpedia entity leads. By default, to DBpedia. */
  readonly site?: 'dbpedia' | 'wikipedia';
  /** With these, an entity that is a file in the workspace gets a link, as a path from the document's folder. */
  readonly folders?: { readonly document: string; readonly workspace: string };
}

export function isWebAddress(uri: string): boolean {
  return /^https?:\/\/[^\s/]/i.test(uri);
}

/** Escapes what no URL may hold, and leaves existing escapes and letters of any script as they are. */
export function escapeAddress(address: string): string {
  return address.replace(/[\s\p{Cc}"<>[\\\]^`{|}]|%(?![0-9a-f]{2})/giu, encodeURIComponent);
}

/** Where a link to an entity leads. Only `http`, `https` and paths in the workspace are ever offered. */
export function addressOf(uri: string, { site, folders }: AddressOptions = {}): string | undefined {
  if (isWebAddress(uri)) return escapeAddress((site === 'wikipedia' && wikipediaUrl(uri)) || uri);
  const way = folders && wayToFile(uri, folders.document, folders.workspace);
  return way && escapeAddress(way);
}

/** An escaped address as the destination of a Markdown link. */
export function markdownDestination(address: string): string {
  const isBalanced = !/[()]/.test(address.replace(/\([^()]*\)/g, ''));
  const closed = isBalanced ? address : address.replaceAll('(', '%28').replaceAll(')', '%29');
  // A dollar could pair with another as maths, and `&copy;` would be read as a character.
  return closed.replace(/\$|&(?=#?\w+;)/g, '\\$&');
}

/** One line of text as Markdown that shows just that text: no markup, HTML, maths or automatic link. */
export function escapeMarkdown(line: string): string {
  return line.replace(/[\\`*_[\]<>|~$@]|&(?=#?\w+;)|:(?=\/\/)|(?<=www|^\d+)\.|(?<=^\d+)\)|^[#+=-]/gi, '\\$&');
}
