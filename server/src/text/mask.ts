import { BARRIER, PAD, SKIP } from './marks';

/** Builds a block's prose from its source, from left to right, without changing its length. */
export class Mask {
  readonly source: string;
  #done = '';

  constructor(source: string) {
    this.source = source;
  }

  /** Covers a range with a mark. What is already covered stays as it is. */
  cover(from: number, to: number, mark: string): void {
    const start = Math.max(from, this.#done.length);
    if (to > start) this.#done += this.source.slice(this.#done.length, start) + mark.repeat(to - start);
  }

  /** Puts the character that an escape or an HTML entity stands for in its place. */
  spell(from: number, to: number, character: string): void {
    if (from < this.#done.length) return;
    this.#done +=
      this.source.slice(this.#done.length, from) + character.padEnd(to - from, /\s/.test(character) ? ' ' : PAD);
  }

  toString(): string {
    return hideAddresses(this.#done + this.source.slice(this.#done.length));
  }
}

// eslint-disable-next-line no-control-regex
const COLOUR_CODE = /\x1b\[[\d;]{0,40}[A-Za-z]/g;
const MAY_HOLD_ADDRESS = /[/\\@#]|www\.|:[a-z:]|!!!|\?\?\?/;
const ADDRESS = new RegExp(
  [
    String.raw`(?:\b[a-z][a-z0-9+]{1,15}://|\bwww\.|\b[a-z0-9-]{1,63}\.[a-z]{2,6}/|\b[A-Z]:\\)[^\s<>\ufffc]*[^\s<>\ufffc.,;:!?)'"]`,
    String.raw`(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+`,
    // Paths, tags and handles.
    String.raw`(?<![^\s(])(?:[~.]{0,2}/[\w.-]+/[\w./-]*|[#@]\p{L}[\p{L}\p{N}_/-]*)`,
    // The names of emoji, and of Markdown's admonitions.
    String.raw`(?<![\w:]):[a-z][a-z\d_+-]{1,40}:`,
    String.raw`(?<=(?:^|\n)[ \t\u2060]{0,20})(?::{3,9}|!!!|\?\?\?\+?)[ \t]{0,4}[\w-]+`,
  ].join('|'),
  'gu',
);

/** Masks URLs, e-mail addresses, paths, tags and the like, which hold names but are not prose, and a terminal's colours. */
export function hideAddresses(source: string): string {
  const text = source.includes('\x1b') ? source.replace(COLOUR_CODE, (code) => SKIP.repeat(code.length)) : source;
  return MAY_HOLD_ADDRESS.test(text) ? text.replace(ADDRESS, (address) => BARRIER.repeat(address.length)) : text;
}
