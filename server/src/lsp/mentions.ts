// What several features need to know of a mention.
import type { EntityMention, Mention, Span } from '../../../shared/src/annotation';
import type { MarkState } from '../../../shared/src/messages';
import { DBPEDIA, isMusicBrainzUri, wikipediaUrl } from '../../../shared/src/uris';
import type { Analysis } from '../app/factory';
import { addressOf, escapeAddress, isWebAddress } from '../formats/addresses';
import { blockAt } from '../formats/markdown-links/analysed-text';
import { readable } from '../text/marks';
import { fileName, type Setup } from './workspace';

const DOUBTFUL_BELOW = 0.85;

export interface Page {
  readonly site: string;
  readonly address: string;
}

export function isEntity(mention: Mention | undefined): mention is EntityMention {
  return mention?.kind === 'entity';
}

/** What the mentions of one entity or NIL cluster share. */
export function keyOf({ uri, nil }: EntityMention): string {
  return uri ?? nil ?? '';
}

export function stateOf({ uri, confidence = 1 }: EntityMention): MarkState {
  return uri === null ? 'nil' : confidence < DOUBTFUL_BELOW ? 'doubtful' : 'linked';
}

/** A span as it reads, without the markup or line break inside it. */
export function nameAt({ prose, text }: Analysis, { start, end }: Span): string {
  const block = blockAt(prose, start);
  return readable(block?.text.slice(start - block.start, end - block.start) ?? text.slice(start, end));
}

/** Text from an index as one line of a bounded length. */
export function oneLine(text: string, limit = 80): string {
  const line = text.replace(/[\s\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu, ' ').trim();
  return line.length > limit ? `${line.slice(0, limit - 1).replace(/\s+\S*$|[\ud800-\udbff]$/, '')}…` : line;
}

/** The page that an entity's URI opens, if it is on the web or in the workspace. */
export function pageOf(uri: string, { folder }: Setup): Page | undefined {
  const address = addressOf(uri, {
    folders: folder === undefined ? undefined : { document: folder, workspace: folder },
  });
  if (address === undefined) return undefined;
  if (uri.startsWith(DBPEDIA)) return { site: 'DBpedia', address };
  if (isMusicBrainzUri(uri)) return { site: 'MusicBrainz', address };
  if (isWebAddress(uri)) return URL.canParse(address) ? { site: new URL(address).host, address } : undefined;
  return { site: oneLine(fileName(uri)), address: escapeAddress(uri) };
}

/** One page for each site that has the entity. */
export function pagesOf({ uri, sameAs = [] }: EntityMention, setup: Setup): Page[] {
  const pages = (uri === null ? [] : [uri, ...sameAs]).flatMap((other) => {
    const [page, article] = [pageOf(other, setup), wikipediaUrl(other)];
    return [page ?? [], article ? { site: 'Wikipedia', address: addressOf(article) ?? '' } : []].flat();
  });
  return pages.filter(({ site }, i) => pages.findIndex((page) => page.site === site) === i).slice(0, 5);
}
