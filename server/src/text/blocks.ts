import type { Span } from '../../../shared/src/annotation';

export const BLOCK_KINDS = ['paragraph', 'heading', 'item', 'cell', 'html'] as const;
export type BlockKind = (typeof BLOCK_KINDS)[number];

/** A link that the document already has. The span is the whole of its source. */
export interface TextLink extends Span {
  readonly form: 'inline' | 'reference' | 'html' | 'wiki' | 'image';
  /** The text that the reader sees. */
  readonly label: Span;
  /** The address, or for a reference link the name of its definition in lower case. */
  readonly target: string;
}

/** A stretch of prose that no name leaves: a paragraph, a heading, a table cell, or a sentence of a long paragraph. */
export interface Block {
  /** Where it starts in the document. */
  readonly start: number;
  /** The source with its markup masked (see `marks.ts`), so `start + i` is the source offset of `text[i]`. */
  readonly text: string;
  readonly kind: BlockKind;
  /** With offsets from the block's start. */
  readonly links: readonly TextLink[];
}

export interface Prose {
  readonly blocks: readonly Block[];
  /** The addresses of Markdown's link definitions, by their names in lower case. */
  readonly definitions: ReadonlyMap<string, string>;
}

export const NO_LINKS: readonly TextLink[] = [];

const LONGEST_BLOCK = 1500;
// Sentences first, then lines where a sentence is still too long.
const CUTS = [/[\p{Ll}\d)"”]{2}[.!?]["”)]?\s+(?=[\p{Lu}\d"“(-])/gu, /\n/g];

function cutAtSpaces(text: string): number[] {
  const ends: number[] = [];
  for (let from = 0; text.length - from > LONGEST_BLOCK; ends.push(from)) {
    const space = text.slice(from, from + LONGEST_BLOCK).lastIndexOf(' ');
    from += space > LONGEST_BLOCK / 2 ? space + 1 : LONGEST_BLOCK;
  }
  return [...ends, text.length];
}

/** Where each piece of the text ends. */
function cutPoints(text: string, level: number): number[] {
  if (text.length <= LONGEST_BLOCK) return [text.length];
  if (level === CUTS.length) return cutAtSpaces(text);
  const ends = Array.from(text.matchAll(CUTS[level]), (match) => match.index + match[0].length);
  return [...ends, text.length].flatMap((end, i) => {
    const from = i === 0 ? 0 : ends[i - 1];
    return end === from ? [] : cutPoints(text.slice(from, end), level + 1).map((point) => from + point);
  });
}

function shift(link: TextLink, by: number): TextLink {
  const label = { start: link.label.start + by, end: link.label.end + by };
  return { ...link, start: link.start + by, end: link.end + by, label };
}

/** Cuts a long block at its sentences, so that an edit costs one sentence and no stage sees an unbounded input. */
export function splitBlock(block: Block): Block[] {
  if (block.text.length <= LONGEST_BLOCK) return [block];
  const links = block.links.toSorted((a, b) => a.start - b.start);
  let open: TextLink[] = [];
  let next = 0;
  return cutPoints(block.text, 0).map((end, i, ends) => {
    const from = i === 0 ? 0 : ends[i - 1];
    open = open.filter((link) => link.end > from);
    while (next < links.length && links[next].start < end) open.push(links[next++]);
    const inside = open.length === 0 ? NO_LINKS : open.map((link) => shift(link, -from));
    return { start: block.start + from, text: block.text.slice(from, end), kind: block.kind, links: inside };
  });
}

/** The place of the last block that starts at or before an offset, or -1. */
export function placeOfBlock({ blocks }: Prose, offset: number): number {
  let [low, high] = [0, blocks.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (blocks[middle].start <= offset) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** The address of a link that the document has. Brackets without a definition have none. */
export function targetOf({ form, target }: TextLink, { definitions }: Prose): string | undefined {
  return form === 'reference' ? definitions.get(target) : form === 'inline' || form === 'html' ? target : undefined;
}
