import { codeAt, isAsciiAlphanumeric } from '../../../shared/src/characters';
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
    String.raw`\d+(?:[.,]\d+)+[a-zA-Z]{0,2}(?!${LETTER})`,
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

/** For each ASCII character, whether a token of letters and digits may run on through it. */
const MAY_RUN_ON = Array.from({ length: 128 }, (_, code) => "_'+#.,".includes(String.fromCharCode(code)));
const [COMMA, DOT] = [44, 46];

function tokenEnd(text: string, start: number, length: number): number {
  // Most tokens are plain ASCII with a clear end, and need no regular expression.
  let end = start;
  while (end < length && isAsciiAlphanumeric(codeAt(text, end))) end++;
  if (end === length) return end;
  const next = codeAt(text, end);
  const after = end + 1 < length ? codeAt(text, end + 1) : 32;
  const isClear = next === COMMA || next === DOT ? after <= 32 : next < 128 && !MAY_RUN_ON[next];
  if (isClear && end > start) return end;
  if (isClear && after < 128) return end + 1;
  TOKEN.lastIndex = start;
  TOKEN.test(text);
  return TOKEN.lastIndex;
}

export function tokenize(text: string): Token[] {
  const { length } = text;
  const tokens: Token[] = [];
  let gap: number = Gap.None;
  for (let start = 0; start < length;) {
    const between = gapOf(codeAt(text, start));
    if (between >= 0) {
      gap |= between;
      start++;
      continue;
    }
    const end = tokenEnd(text, start, length);
    tokens.push({ start, end, word: wordOf(text, start, end), gap });
    gap = Gap.None;
    start = end;
  }
  return tokens;
}

/** The punctuation at a place, which may be past the end. */
export function markAt(tokens: readonly Token[], i: number): string {
  return i < tokens.length ? tokens[i].word.mark : '';
}

/** The words by which a name is compared: its tokens without the punctuation. */
export function wordsOf(name: string): Word[] {
  const tokens = tokenize(name);
  return wordsBetween(tokens, 0, tokens.length - 1);
}

export function wordsBetween(tokens: readonly Token[], first: number, last: number): Word[] {
  let count = 0;
  for (let i = first; i <= last; i++) if (tokens[i].word.shape !== Shape.Punctuation) count++;
  // An array that is pushed to takes room for 17.
  const words = new Array<Word>(count);
  for (let i = last; count > 0; i--) if (tokens[i].word.shape !== Shape.Punctuation) words[--count] = tokens[i].word;
  return words;
}

export function joinFolded(words: readonly Word[]): string {
  let folded = words.length > 0 ? words[0].folded : '';
  for (let i = 1; i < words.length; i++) folded += ` ${words[i].folded}`;
  return folded;
}

/** A name without case, accents or punctuation. Names with the same folded form are the same name. */
export function foldName(name: string): string {
  return joinFolded(wordsOf(name));
}
