import { titleOfUri } from '../../../../shared/src/uris';
import { MarkdownReader } from '../../text/markdown';
import { foldName } from '../../text/tokens';
import { markdownDestination } from '../addresses';
import type { AnalysedText } from './analysed-text';
import type { Replacement } from './replacements';

export type LinkStyle = 'inline' | 'reference';

/** A line that every parser takes for a whole definition, so that the next may follow without a blank line. */
const PLAIN_DEFINITION = /^\[[^^\]][^\]]*\]: +(?:[^\s()<]|\([^\s()]*\))+(?: +"[^"]*")?\s*$/;

/** What to put between a document and new link definitions, unless its end would swallow them, as open code does. */
function definitionsGap({ text, prose }: AnalysedText, eol: string): string | undefined {
  const lastBlock = prose.blocks.at(-1);
  const tail = text.slice(text.lastIndexOf('\n', lastBlock?.start ?? 0) + 1);
  const written = tail.trimEnd();
  const breaks = tail.slice(written.length).split('\n').length - 1;
  const [, ...paragraphs] = written.split(/\n\s*\n/);
  const wanted = paragraphs
    .at(-1)
    ?.split('\n')
    .every((line) => PLAIN_DEFINITION.test(line))
    ? 1
    : 2;
  // Spaces on the last line would indent the first definition.
  const gap = eol.repeat(Math.max(tail.endsWith('\n') ? 0 : 1, wanted - breaks));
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

  constructor(document: AnalysedText, style?: LinkStyle) {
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
