import type { Span } from '../../../../shared/src/annotation';
import { canonicalUri } from '../../../../shared/src/uris';
import { addressOf, type AddressOptions } from '../addresses';
import { targetOf } from '../../text/blocks';
import { type AnalysedText, blockAt } from './analysed-text';
import { type LinkStyle, LinkWriter } from './link-writer';
import { applyReplacements, type Replacement } from './replacements';
import { canLink } from './safety';

export interface NewLink extends Span {
  readonly uri: string;
}

export interface LinkOptions extends AddressOptions {
  /** By default, inline. */
  readonly style?: LinkStyle;
}

/** Links are evidence, so new ones can reveal more. Real documents settle in two or three rounds. */
const MOST_ROUNDS = 20;

interface SafeLink extends Span {
  readonly address: string;
}

function editsFor(document: AnalysedText, links: readonly SafeLink[], style?: LinkStyle): Replacement[] {
  const writer = new LinkWriter(document, style);
  const edits = links.map(({ start, end, address }): Replacement => {
    const label = document.text.slice(start, end);
    // Markdown is not read inside a block of HTML.
    if (blockAt(document.prose, start)?.kind === 'html')
      return { start, end, text: `<a href="${address.replace(/&(?=#?\w+;)/g, '&amp;')}">${label}</a>` };
    return { start, end, text: writer.link(label, address) };
  });
  return [...edits, ...writer.definitions()];
}

/** The edits that make a link of one span. There are none if the span or the URI cannot be linked safely. */
export function linkSpan(document: AnalysedText, link: NewLink, options: LinkOptions = {}): Replacement[] {
  const address = addressOf(link.uri, options);
  if (address === undefined || !canLink(document, link)) return [];
  return editsFor(document, [{ ...link, address }], options.style);
}

/** Whether linking the whole document would change it. */
export function hasUnlinked(document: AnalysedText, which: 'first' | 'all', options: LinkOptions = {}): boolean {
  return !unlinked(document, which, options).next().done;
}

/** The mentions to link. With `first`, one for each entity that has no link yet, and none in a heading. */
function* unlinked(document: AnalysedText, which: 'first' | 'all', options: LinkOptions): Generator<SafeLink> {
  const { prose, mentions } = document;
  const linked = new Set(
    prose.blocks.flatMap(({ links }) => links.map((link) => canonicalUri(targetOf(link, prose) ?? ''))),
  );
  for (const mention of mentions) {
    const { start, end } = mention;
    const address = mention.kind === 'entity' && mention.uri && addressOf(mention.uri, options);
    if (!address) continue;
    const entity = canonicalUri(address);
    if (which === 'first' && (linked.has(entity) || blockAt(prose, start)?.kind === 'heading')) continue;
    if (!canLink(document, mention)) continue;
    linked.add(entity);
    yield { start, end, address };
  }
}

/** Moves spans of an edited text, none of which touches an edit, back to where they stand without the edits. */
function beforeEdits(links: readonly SafeLink[], edits: readonly Replacement[]): SafeLink[] {
  let [next, shift] = [0, 0];
  return links.map(({ start, end, address }) => {
    for (; next < edits.length && edits[next].start + shift < start; next++)
      shift += edits[next].text.length - (edits[next].end - edits[next].start);
    return { start: start - shift, end: end - shift, address };
  });
}

/**
 * The edits that link all mentions, or the first of each entity. They are repeated until `analyse` finds nothing more
 * in their result, so a second run changes nothing. Apply them with `applyReplacements`.
 */
export async function linkDocument(
  document: AnalysedText,
  analyse: (text: string) => Promise<AnalysedText>,
  which: 'first' | 'all',
  options: LinkOptions = {},
): Promise<Replacement[]> {
  let links: SafeLink[] = [];
  let edits: Replacement[] = [];
  for (let round = 0, current = document; round < MOST_ROUNDS; round++) {
    const found = beforeEdits([...unlinked(current, which, options)], edits);
    const merged = [...links, ...found].sort((a, b) => a.start - b.start);
    const apart = merged.filter((link, i) => i === 0 || merged[i - 1].end < link.start);
    if (apart.length <= links.length) break;
    links = apart;
    edits = editsFor(document, links, options.style);
    current = await analyse(applyReplacements(document.text, edits));
  }
  return edits;
}
