export const DBPEDIA = 'http://dbpedia.org/resource/';

const ARTICLE =
  /^https?:\/\/(?:(?:en\.|www\.)?dbpedia\.org\/(?:resource|page)|en\.(?:m\.)?wikipedia\.org\/wiki)\/(.+)$/s;
const MUSICBRAINZ = /^https?:\/\/(?:www\.)?musicbrainz\.org\/([a-z-]+\/[0-9a-f-]{36})(?:#_)?$/;
// DBpedia's IRIs are raw UTF-8 except for these characters.
const RESERVED = /["#%<>?[\\\]^`{|}]/g;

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
  return DBPEDIA + title.replaceAll(' ', '_').replace(RESERVED, encodeURIComponent);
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
