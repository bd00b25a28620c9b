import { decodeHTMLStrict } from 'entities/decode';
import type { TextLink } from './blocks';
import { BARRIER, EMPHASIS, SKIP } from './marks';
import type { Mask } from './mask';

const NOT_PROSE = new Set(['code', 'pre', 'kbd', 'samp', 'tt', 'var', 'script', 'style', 'math', 'svg', 'textarea']);
const EMPHATIC = new Set(['em', 'i', 'b', 'strong', 'cite']);
const IN_LINE = new Set(['a', 'span', 'u', 'mark', 'abbr', 'small', 'ins', 'del', 's']);
const MARKUP = /<!--[^]*?(?:-->|$)|<\/?[a-zA-Z!?](?:[^<>"']|"[^"<]*"|'[^'<]*')*>|&#?\w{1,32};|(?<=\n)[ \t]*>[> \t]*/g;

/** Masks the HTML of one block, tag by tag, and notes its links. */
export class HtmlMasker {
  readonly #mask: Mask;
  readonly #links: TextLink[];
  #hidden?: { name: string; from: number };
  #anchor?: { from: number; to: number; target: string };

  constructor(mask: Mask, links: TextLink[]) {
    this.#mask = mask;
    this.#links = links;
  }

  /** Whether the last tag opened code or the like, whose content is masked whole. */
  get isHiding(): boolean {
    return this.#hidden !== undefined;
  }

  tag(from: number, to: number): void {
    const source = this.#mask.source.slice(from, to);
    const [, slash, spelled = ''] = /^<(\/?)([a-zA-Z][\w-]*)/.exec(source) ?? [];
    const name = spelled.toLowerCase();
    if (this.#hidden) {
      if (!slash || name !== this.#hidden.name) return;
      this.#mask.cover(this.#hidden.from, to, BARRIER);
      this.#hidden = undefined;
    } else if (!slash && NOT_PROSE.has(name) && !source.endsWith('/>')) {
      this.#hidden = { name, from };
    } else {
      if (name === 'a') this.#closeAnchor(from, to);
      if (name === 'a' && !slash)
        this.#anchor = { from, to, target: /\shref\s*=\s*["']?([^"'\s>]*)/i.exec(source)?.[1] ?? '' };
      this.#mask.cover(from, to, EMPHATIC.has(name) ? EMPHASIS : IN_LINE.has(name) ? SKIP : BARRIER);
    }
  }

  entity(from: number, to: number): void {
    if (!this.#hidden) this.#mask.spell(from, to, decodeHTMLStrict(this.#mask.source.slice(from, to)));
  }

  /** Masks a block that is HTML throughout. */
  all(): void {
    for (const { 0: markup, index } of this.#mask.source.matchAll(MARKUP)) {
      if (markup[0] === '<') this.tag(index, index + markup.length);
      else if (markup[0] === '&') this.entity(index, index + markup.length);
      else if (!this.#hidden) this.#mask.cover(index, index + markup.length, SKIP);
    }
  }

  /** Ends what the block left open. */
  finish(): void {
    const end = this.#mask.source.length;
    if (this.#hidden) this.#mask.cover(this.#hidden.from, end, BARRIER);
    this.#closeAnchor(end, end);
  }

  #closeAnchor(labelEnd: number, end: number): void {
    if (!this.#anchor) return;
    const { from, to, target } = this.#anchor;
    this.#links.push({ form: 'html', start: from, end, label: { start: to, end: labelEnd }, target });
    this.#anchor = undefined;
  }
}
