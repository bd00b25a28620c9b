import { EMPHASIS, SKIP } from './marks';
import { Shape, type Word, wordOf } from './words';

/** What stands between a token and the one before it, as bits. */
export enum Gap {
  None = 0,
  Space = 1,
  Line = 2,
  Emphasis = 4,
}

export interface Token {
  readonly start: number;
  readonly end: number;
  readonly word: Word;
  readonly gap: number;
}

const LETTER = String.raw`[\p{L}\p{N}\p{M}\u2064]`;
const CLITIC = String.raw`['’]\u2064*(?:[sSdm]|ll|ve|re)(?!${LETTER})`;
// What keeps a word whole: invisible markup, `snake_case`, `O'Toole`, `Node.js`, `ASP.NET`.
const JOINER = String.raw`[\u2060\u2063\u00ad_]+|(?!${CLITIC})['’]|\.(?=[a-z]|[A-Z]{2})`;
const TOKEN = new RegExp(
  [
    String.raw`(?:\p{L}\.){2,}(?![a-z])|[A-Z](?:\.[A-Z])+(?!${LETTER})`,
    String.raw`\d+(?:[.,]\d+)+[a-z]{0,2}(?!${LETTER})`,
    String.raw`(?<=\S)${CLITIC}`,
    String.raw`(?:(?<![^\s(\u2060\u2063])\.(?=[A-Z]{2}))?[\p{L}\p{N}]${LETTER}*(?:(?:${JOINER})${LETTER}+)*(?:(?<=\p{L})(?:\+\+|[+#])(?!${LETTER}))?`,
    String.raw`\ufffc+|[^]\u2064*`,
  ].join('|'),
  'uy',
);

const SKIP_CODE = SKIP.charCodeAt(0);
const EMPHASIS_CODE = EMPHASIS.charCodeAt(0);

function gapOf(code: number): number {
  if (code === 32) return Gap.Space;
  if (code > 32 && code < 127) return -1;
  if (code === 10 || code === 13) return Gap.Space | Gap.Line;
  if (code === EMPHASIS_CODE) return Gap.Emphasis;
  if (code === SKIP_CODE) return Gap.None;
  return /\s/.test(String.fromCharCode(code)) ? Gap.Space : -1;
}

function isAsciiLetter(code: number): boolean {
  return (code | 32) >= 97 && (code | 32) <= 122;
}

function tokenEnd(text: string, start: number): number {
  // Most tokens are a few ASCII letters before a space or a comma, and need no regular expression.
  let end = start;
  while (end < text.length && isAsciiLetter(text.charCodeAt(end))) end++;
  const next = end < text.length ? text.charCodeAt(end) : 32;
  if (end > start && (next === 32 || next === 10 || next === 44 || next === 41)) return end;
  if (end === start && (next === 44 || next === 40 || next === 41)) return end + 1;
  TOKEN.lastIndex = start;
  TOKEN.test(text);
  return TOKEN.lastIndex;
}

export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  let gap: number = Gap.None;
  for (let start = 0; start < text.length;) {
    const between = gapOf(text.charCodeAt(start));
    if (between >= 0) {
      gap |= between;
      start++;
      continue;
    }
    const end = tokenEnd(text, start);
    tokens.push({ start, end, word: wordOf(text, start, end), gap });
    gap = Gap.None;
    start = end;
  }
  return tokens;
}

/** The words by which a name is compared: its tokens without the punctuation. */
export function wordsOf(name: string): Word[] {
  const tokens = tokenize(name);
  return wordsBetween(tokens, 0, tokens.length - 1);
}

export function wordsBetween(tokens: readonly Token[], first: number, last: number): Word[] {
  const words: Word[] = [];
  for (let i = first; i <= last; i++) if (tokens[i].word.shape !== Shape.Punctuation) words.push(tokens[i].word);
  return words;
}

export function joinFolded(words: readonly Word[]): string {
  return words.length === 1 ? words[0].folded : words.map((word) => word.folded).join(' ');
}

/** A name without case, accents or punctuation. Names with the same folded form are the same name. */
export function foldName(name: string): string {
  return joinFolded(wordsOf(name));
}
