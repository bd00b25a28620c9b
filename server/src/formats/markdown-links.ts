import type { Mention, Span } from '../../../shared/src/annotation';
import { canonicalUri, titleOfUri } from '../../../shared/src/uris';
import { placeOfBlock, type Block, type Prose, type TextLink } from '../text/blocks';
import { MarkdownReader } from '../text/markdown';
import { BARRIER, EMPHASIS, SKIP } from '../text/marks';
import { foldName } from '../text/tokens';
import { addressOf, type AddressOptions, markdownDestination } from './addresses';

/** One version of a Markdown document, as an analysis gives it. */
export interface AnalysedText {
  readonly text: string;
  readonly prose: Prose;
  readonly mentions: readonly Mention[];
}

export interface Replacement extends Span {
  readonly text: string;
}

export interface NewLink extends Span {
  readonly uri: string;
}

export interface LinkOptions extends AddressOptions {
  /** By default, inline. */
  readonly style?: 'inline' | 'reference';
}

/** Links are evidence, so new ones can reveal more. Real documents settle in two or three rounds. */
const MOST_ROUNDS = 20;
const MARKUP = new RegExp(`[${SKIP}${EMPHASIS}${BARRIER}[\\]]`);
const WRAPPED_QUOTE = new RegExp(`\\n[\\s${SKIP}]*`, 'g');

/** The replacements must be in order, and must not overlap. */
export function applyReplacements(text: string, replacements: readonly Replacement[]): string {
  const parts = replacements.map((edit, i) => text.slice(replacements[i - 1]?.end ?? 0, edit.start) + edit.text);
  return parts.join('') + text.slice(replacements.at(-1)?.end ?? 0);
}

export function blockAt(prose: Prose, offset: number): Block | undefined {
  const block = prose.blocks[placeOfBlock(prose, offset)] as Block | undefined;
  return block && offset <= block.start + block.text.length ? block : undefined;
}

function linksOver({ start: base, links }: Block, { start, end }: Span): TextLink[] {
  return links.filter((link) => base + link.start < end && start < base + link.end);
}

/** The address of a link that the document has. Brackets without a definition have none. */
function targetOf({ form, target }: TextLink, { definitions }: Prose): string | undefined {
  return form === 'reference' ? definitions.get(target) : form === 'inline' || form === 'html' ? target : undefined;
}

const anchors = new WeakMap<Prose, Span[]>();

/** HTML links that stay open over several blocks. */
function longAnchors({ text, prose }: AnalysedText): Span[] {
  let spans = anchors.get(prose);
  if (spans) return spans;
  anchors.set(prose, (spans = []));
  const closing = /<\/a\s*>/gi;
  for (const { start, links } of prose.blocks) {
    for (const { form, label, end } of links) {
      if (form !== 'html' || label.end < end || start + end < (spans.at(-1)?.end ?? 0)) continue;
      closing.lastIndex = start + end;
      if (!closing.test(text)) return spans;
      spans.push({ start: start + end, end: closing.lastIndex });
    }
  }
  return spans;
}

/** Whether `*`, `_` and `~` open or close depends on what they touch, so the block is read with and without a link. */
function keepsEmphasis(text: string, block: Block, { start, end }: Span): boolean {
  const [before, after] = [text.slice(block.start, start), text.slice(end, block.start + block.text.length)];
  const read = (label: string): string =>
    new MarkdownReader()
      .read(before + label + after)
      .blocks.map((part) => part.text.replaceAll(SKIP, ''))
      .join('');
  return read(text.slice(start, end)) === read(`[${text.slice(start, end)}](x)`);
}

/** Whether a span can be wrapped in a link and leave the meaning of all other markup as it is. */
export function canLink(document: AnalysedText, span: Span): boolean {
  const { text, prose } = document;
  const { start, end } = span;
  const block = blockAt(prose, start);
  if (!block || end > block.start + block.text.length) return false;
  // Two links that touch would read as one.
  if (linksOver(block, { start: start - 1, end: end + 1 }).length > 0) return false;
  const inside = block.text.slice(start - block.start, end - block.start);
  if (MARKUP.test(inside.replace(WRAPPED_QUOTE, ''))) return false;
  if (longAnchors(document).some((anchor) => anchor.start < end && start < anchor.end)) return false;
  // After these a bracket would start an image, a footnote or a reference, and emphasis inside a word would end.
  const [before, after] = [text.slice(Math.max(0, start - 8), start), text.slice(end - 1, end + 8)];
  if (/(?:[!\\^\]]|[\p{L}\p{N}][*_~]+)$/u.test(before) || /^(?:\\|.[*_~]+[\p{L}\p{N}])/u.test(after)) return false;
  return !/[*_~]/.test((text[start - 1] ?? '') + (text[end] ?? '')) || keepsEmphasis(text, block, span);
}

/** What to put between a document and new link definitions, unless its end would swallow them, as open code does. */
function definitionsGap({ text, prose }: AnalysedText, eol: string): string | undefined {
  const lastBlock = prose.blocks.at(-1);
  const tail = text.slice(text.lastIndexOf('\n', lastBlock?.start ?? 0) + 1);
  const lastLine = tail.slice(tail.trimEnd().lastIndexOf('\n') + 1);
  const breaks = lastLine.split('\n').length - 1;
  const gap = eol.repeat(Math.max(0, (/^\[[^^\]][^\]]*\]: /.test(lastLine) ? 1 : 2) - breaks));
  return new MarkdownReader().read(`${tail}${gap}[adel probe]: x\n`).definitions.has('adel probe') ? gap : undefined;
}

/** Spells the links for one edit of a document. In reference style it reuses the document's definitions, and adds others. */
export class LinkWriter {
  readonly #end: number;
  readonly #eol: string;
  /** Undefined when links are inline. */
  readonly #gap: string | undefined;
  readonly #names = new Map<string, string>();
  readonly #taken = new Set<string>();
  readonly #added: string[] = [];

  constructor(document: AnalysedText, style: LinkOptions['style']) {
    this.#end = document.text.length;
    this.#eol = /\r\n?|\n/.exec(document.text)?.[0] ?? '\n';
    this.#gap = style === 'reference' ? definitionsGap(document, this.#eol) : undefined;
    if (this.#gap === undefined) return;
    for (const [name, address] of document.prose.definitions) {
      if (!name.includes('|')) this.#names.set(address, name);
      this.#taken.add(name);
    }
    // A new definition must not turn brackets elsewhere into a link.
    for (const { links } of document.prose.blocks) for (const { target } of links) this.#taken.add(target);
  }

  /** `label` is Markdown, and `address` comes from `addressOf`. */
  link(label: string, address: string): string {
    return this.#gap === undefined
      ? `[${label}](${markdownDestination(address)})`
      : `[${label}][${this.#names.get(address) ?? this.#define(address, label)}]`;
  }

  /** The edit that adds the definitions that the links so far need, if they need any. */
  definitions(): Replacement[] {
    const text = `${this.#gap}${this.#added.join(this.#eol)}${this.#eol}`;
    return this.#added.length > 0 ? [{ start: this.#end, end: this.#end, text }] : [];
  }

  #define(address: string, label: string): string {
    const words = foldName(titleOfUri(address) ?? label).match(/[\p{L}\p{N}]+/gu) ?? ['link'];
    // "[x]" is a ticked box.
    const stem = words.join('-').replace(/^x$/, 'x-link');
    let name = stem;
    for (let n = 2; this.#taken.has(name); n++) name = `${stem}-${n}`;
    this.#taken.add(name);
    this.#names.set(address, name);
    this.#added.push(`[${name}]: ${markdownDestination(address)}`);
    return name;
  }
}

/** The edits that make links of spans, which must be in order. A span or URI that cannot be linked safely is left out. */
export function linkEdits(document: AnalysedText, links: readonly NewLink[], options: LinkOptions = {}): Replacement[] {
  const writer = new LinkWriter(document, options.style);
  const edits = links.flatMap(({ start, end, uri }): Replacement[] => {
    const address = addressOf(uri, options);
    if (address === undefined || !canLink(document, { start, end })) return [];
    const label = document.text.slice(start, end);
    // Markdown is not read inside a block of HTML.
    if (blockAt(document.prose, start)?.kind === 'html')
      return [{ start, end, text: `<a href="${address.replace(/&(?=#?\w+;)/g, '&amp;')}">${label}</a>` }];
    return [{ start, end, text: writer.link(label, address) }];
  });
  return [...edits, ...writer.definitions()];
}

/** Whether linking the whole document would change it. */
export function hasUnlinked(document: AnalysedText, which: 'first' | 'all', options: LinkOptions = {}): boolean {
  return !unlinked(document, which, options).next().done;
}

/** The mentions to link. With `first`, one for each entity that has no link yet, and none in a heading. */
function* unlinked(document: AnalysedText, which: 'first' | 'all', options: LinkOptions): Generator<NewLink> {
  const { prose, mentions } = document;
  const linked = new Set(
    prose.blocks.flatMap(({ links }) => links.map((link) => canonicalUri(targetOf(link, prose) ?? ''))),
  );
  for (const mention of mentions) {
    const { start, end } = mention;
    const uri = mention.kind === 'entity' ? mention.uri : null;
    const address = uri && addressOf(uri, options);
    if (!uri || !address || !canLink(document, mention)) continue;
    if (which === 'first') {
      if (linked.has(canonicalUri(address)) || blockAt(prose, start)?.kind === 'heading') continue;
      linked.add(canonicalUri(address));
    }
    yield { start, end, uri };
  }
}

/** Moves spans of an edited text, none of which touches an edit, back to where they stand without the edits. */
function beforeEdits(links: readonly NewLink[], edits: readonly Replacement[]): NewLink[] {
  let [next, shift] = [0, 0];
  return links.map(({ start, end, uri }) => {
    for (; next < edits.length && edits[next].start + shift < start; next++)
      shift += edits[next].text.length - (edits[next].end - edits[next].start);
    return { start: start - shift, end: end - shift, uri };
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
  let links: NewLink[] = [];
  let edits: Replacement[] = [];
  for (let round = 0, current = document; round < MOST_ROUNDS; round++) {
    const found = beforeEdits([...unlinked(current, which, options)], edits).filter((link) => canLink(document, link));
    const merged = [...links, ...found].sort((a, b) => a.start - b.start);
    const apart = merged.filter((link, i) => i === 0 || merged[i - 1].end < link.start);
    if (apart.length <= links.length) break;
    links = apart;
    edits = linkEdits(document, links, options);
    current = await analyse(applyReplacements(document.text, edits));
  }
  return edits;
}

/** The edits that turn the link at an offset back into its text, and drop a definition that nothing else uses. */
export function unlinkEdits({ text, prose }: AnalysedText, offset: number): Replacement[] {
  const block = blockAt(prose, offset);
  const around = block ? linksOver(block, { start: offset - 1, end: offset + 1 }) : [];
  const link = around.findLast((other) => targetOf(other, prose) !== undefined && other.label.end < other.end);
  if (!block || !link) return [];
  const label = text.slice(block.start + link.label.start, block.start + link.label.end);
  const edits = [{ start: block.start + link.start, end: block.start + link.end, text: label }];
  if (link.form !== 'reference') return edits;
  const uses = prose.blocks.flatMap(({ links }) => links.filter(({ target }) => target === link.target));
  const lines = [...text.matchAll(/^\[([^\]\n]+)\]: +\S+ *(?:\r?\n(?!\s*["'(])|(?![^]))/gm)].filter(
    ([, name]) => name.toLowerCase() === link.target,
  );
  if (uses.length === 1 && lines.length === 1)
    edits.push({ start: lines[0].index, end: lines[0].index + lines[0][0].length, text: '' });
  return edits.sort((a, b) => a.start - b.start);
}
