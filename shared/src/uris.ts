import { codeAt } from './characters';

export const DBPEDIA = 'http://dbpedia.org/resource/';

const ARTICLE =
  /^https?:\/\/(?:(?:en\.|www\.)?dbpedia\.org\/(?:resource|page)|en\.(?:m\.)?wikipedia\.org\/wiki)\/(.+)$/s;
const MUSICBRAINZ = /^https?:\/\/(?:www\.)?musicbrainz\.org\/([a-z-]+\/[0-9a-f-]{36})(?:#_)?$/;
// DBpedia's IRIs are raw UTF-8 except for these characters.
const RESERVED = /["#%<>?[\\\]^`{|}]/g;
const [SPACE, UNDERSCORE] = [32, 95];

function percentDecode(text: string): string {
  return text.replace(/(?:%[0-9a-f]{2})+/gi, (run) => {
    try {
      return decodeURIComponent(run);
    } catch {
      return run;
    }
  });
}

/** The DBpedia URI of an English Wikipedia title. */
export function uriOfTitle(title: string): string {
  const path = title.replace(/ /g, '_');
  // Replacing by a function is slow even where nothing matches.
  return DBPEDIA + (path.search(RESERVED) < 0 ? path : path.replace(RESERVED, encodeURIComponent));
}

/** The same as comparing with `uriOfTitle`, but a plain title needs no string to be made. */
export function isUriOfTitle(uri: string, title: string): boolean {
  const { length } = title;
  if (!uri.startsWith(DBPEDIA)) return false;
  if (uri.length !== DBPEDIA.length + length || title.search(RESERVED) >= 0) return uri === uriOfTitle(title);
  for (let i = 0; i < length; i++) {
    const code = codeAt(title, i);
    if (codeAt(uri, DBPEDIA.length + i) !== (code === SPACE ? UNDERSCORE : code)) return false;
  }
  return true;
}

/** The title that a DBpedia or English Wikipedia address names. */
export function titleOfUri(uri: string): string | undefined {
  const path = ARTICLE.exec(uri)?.[1];
  return path === undefined ? undefined : percentDecode(path).replaceAll('_', ' ');
}

/** One spelling for all the addresses of a DBpedia or MusicBrainz entity. Other URIs stay as they are. */
export function canonicalUri(uri: string): string {
  if (uri.startsWith(DBPEDIA) && !/[ "#%<>?[\\\]^`{|}]/.test(uri)) return uri;
  const title = titleOfUri(uri);
  if (title !== undefined) return uriOfTitle(title);
  const path = MUSICBRAINZ.exec(uri)?.[1];
  return path === undefined ? uri : `https://musicbrainz.org/${path}`;
}

export function wikipediaUrl(uri: string): string | undefined {
  return uri.startsWith(DBPEDIA) ? `https://en.wikipedia.org/wiki/${uri.slice(DBPEDIA.length)}` : undefined;
}

export function isMusicBrainzUri(uri: string): boolean {
  return MUSICBRAINZ.test(uri);
}
