import type { SyntaxNode } from '@lezer/common';
import { type Block, type BlockKind, NO_LINKS, splitBlock, type TextLink } from './blocks';
import { HtmlMasker } from './html';
import { BARRIER, EMPHASIS, SKIP } from './marks';
import { Mask } from './mask';

const MARKS = new Map<string, string>([
  ...['EmphasisMark', 'StrikethroughMark'].map((name): [string, string] => [name, EMPHASIS]),
  ...['QuoteMark', 'HeaderMark', 'TaskMarker'].map((name): [string, string] => [name, SKIP]),
  ...[
    'InlineCode',
    'Math',
    'TexMath',
    'Footnote',
    'Template',
    'Autolink',
    'URL',
    'Comment',
    'ProcessingInstruction',
  ].map((name): [string, string] => [name, BARRIER]),
]);

/** The name by which a reference link finds its definition. */
export function referenceName(label: string): string {
  return label.trim().replace(/\s+/g, ' ').toLowerCase();
}

/** The address that a link's destination spells. */
export function linkAddress(destination: string): string {
  return destination.replace(/^<(.*)>$/, '$1').replace(/\\([!-/:-@[-`{-~])/g, '$1');
}

/** Masks the inline markup of one paragraph, heading or cell. */
class InlineMasker {
  readonly links: TextLink[] = [];
  readonly mask: Mask;
  readonly html: HtmlMasker;
  readonly #base: number;

  constructor(source: string, base: number) {
    this.mask = new Mask(source);
    this.html = new HtmlMasker(this.mask, this.links);
    this.#base = base;
  }

  children(parent: SyntaxNode, end = Infinity): void {
    for (let node = parent.firstChild; node && node.from < end; node = node.nextSibling) this.#node(node);
  }

  #node(node: SyntaxNode): void {
    const { name } = node;
    const from = node.from - this.#base;
    const to = node.to - this.#base;
    if (name === 'HTMLTag') return this.html.tag(from, to);
    if (this.html.isHiding) return this.children(node);
    const mark = MARKS.get(name);
    if (mark) this.mask.cover(from, to, mark);
    else if (name === 'Entity') this.html.entity(from, to);
    else if (name === 'Escape') this.mask.spell(from, to, this.mask.source[from + 1]);
    else if (name === 'Link' || name === 'Image') this.#link(node, from, to);
    else if (name === 'WikiLink') this.#wikiLink(from, to);
    else this.children(node);
  }

  #link(node: SyntaxNode, start: number, end: number): void {
    const [open, close, parenthesis] = node.getChildren('LinkMark');
    const label = { start: open.to - this.#base, end: close.from - this.#base };
    const reference =
      this.#source(node.getChild('LinkLabel')).slice(1, -1) || this.mask.source.slice(label.start, label.end);
    const form = node.name === 'Image' ? 'image' : parenthesis ? 'inline' : 'reference';
    const target = parenthesis ? linkAddress(this.#source(node.getChild('URL'))) : referenceName(reference);
    this.links.push({ form, start, end, label, target });
    this.mask.cover(start, label.start, form === 'image' ? BARRIER : SKIP);
    this.children(node, close.from);
    if (!this.html.isHiding) this.mask.cover(label.end, end, form === 'image' ? BARRIER : SKIP);
  }

  #wikiLink(start: number, end: number): void {
    const [target] = this.mask.source.slice(start + 2, end - 2).split('|');
    const label = { start: start + target.length + 4 < end ? start + target.length + 3 : start + 2, end: end - 2 };
    this.links.push({ form: 'wiki', start, end, label, target });
    this.mask.cover(start, label.start, SKIP);
    this.mask.cover(label.end, end, SKIP);
  }

  #source(node: SyntaxNode | null): string {
    return node ? this.mask.source.slice(node.from - this.#base, node.to - this.#base) : '';
  }
}

/** The prose of a node that holds no further blocks. `source` is the node's own text, and `start` its offset. */
export function leafBlocks(node: SyntaxNode, source: string, start: number, kind: BlockKind): Block[] {
  const masker = new InlineMasker(source, node.from);
  if (kind === 'html') masker.html.all();
  else masker.children(node);
  masker.html.finish();
  return splitBlock({
    start,
    text: masker.mask.toString(),
    kind,
    links: masker.links.length ? masker.links : NO_LINKS,
  });
}
