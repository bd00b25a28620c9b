import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { canonicalUri } from '../../../../shared/src/uris';

const SCHEME = /^[a-z][a-z\d+.-]+:/i;
const SAFE_SCHEME = /^(?:https?|file|mailto|urn|doi|tag):/i;
const BARE_HOST = /^(?:www\.[^\s/]+|[\w.-]+\.(?:com|org|net|edu|gov|io|dev))(?:[/?#]|$)/i;

/** A path counts from the glossary's folder or, if the file is there, from a folder above it, such as the workspace's. */
function findFile(path: string, folder: string): string | undefined {
  if (existsSync(join(folder, path))) return join(folder, path);
  return dirname(folder) === folder ? undefined : findFile(path, dirname(folder));
}

/** The URI for what a glossary gives as a link, or undefined if that is neither a URL nor a path. */
export function uriOfLink(cell: string, glossary: string): string | undefined {
  const link = (/^\[[^\]]*\]\((.+)\)$/.exec(cell) ?? /^<(.+)>$/.exec(cell))?.[1] ?? cell;
  if (/\p{Cc}/u.test(link)) return undefined;
  if (BARE_HOST.test(link)) return uriOfLink(`https://${link}`, glossary);
  if (SCHEME.test(link)) return SAFE_SCHEME.test(link) ? canonicalUri(link).replaceAll(' ', '%20') : undefined;
  const [, written, fragment] = /^([^#]*)(.*)$/s.exec(link) ?? [];
  const path = written.replaceAll('\\', '/').replaceAll('%20', ' ');
  const found = path === '' ? glossary : findFile(path, dirname(glossary));
  if (!found && !/\/|\.[a-z]\w*$/i.test(path)) return undefined;
  return pathToFileURL(found ?? resolve(dirname(glossary), path)).href + fragment.replaceAll(' ', '%20');
}
