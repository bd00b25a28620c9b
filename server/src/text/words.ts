import { codeAt, isAsciiDigit, isAsciiLower, isAsciiUpper } from '../../../shared/src/characters';
import { detach } from './cache';
import { hashText, mix, SECOND_SEED, wideHash } from './hash';
import { NumberCache } from './number-cache';
import { List, listsOf } from './word-lists';

export enum Shape {
  Lower,
  Capitalised,
  Upper,
  /** `macOS`, `iPhone`. */
  InnerCapital,
  /** `GitHub`, `McDonald`. */
  Camel,
  Digits,
  /** The ending of `Kenya's` or `we'll`. */
  Clitic,
  Punctuation,
}

/** What is known of one spelling. Equal spellings usually share one object. */
export interface Word {
  readonly text: string;
  /** Without case, accents, apostrophes or dots, but for decimal ones. Empty for punctuation, which names ignore. */
  readonly folded: string;
  readonly shape: Shape;
  /** The first character of punctuation, and empty for any other word. */
  readonly mark: string;
  /** A bit for each `List` that it is in. */
  readonly lists: number;
  /** Two independent hashes of the folded form (for punctuation, of the text). */
  readonly hash: number;
  readonly secondHash: number;
  /** The hash of the singular, by which contexts are compared; 0 for a word that tells nothing of the topic. */
  readonly topic: number;
  /** Places for the lexicon, the name matcher and the tagger to keep what they have worked out. A map is far slower. */
  entry: number;
  startsNames: boolean | undefined;
  memo: unknown;
}

// Letters that Unicode does not decompose.
const LETTERS: Record<string, string> = { ß: 'ss', æ: 'ae', œ: 'oe', ø: 'o', ł: 'l', đ: 'd', ð: 'd', þ: 'th', ı: 'i' };

// Accents and optional vowel signs are dropped. Other marks make another letter, as in kana and Devanagari.
const ACCENT = /(?![\u3099\u309a])(?=\p{M})[\p{sc=Inherited}\p{sc=Hebrew}\p{sc=Arabic}]/gu;
// "1.1" is not "11", so a decimal mark stays, as a dot.
const DECIMAL_COMMA = /(?<=\d),(?=\d)(?!\d{3})/g;
const NO_LETTER = /[^\p{L}\p{N}\p{M}+#.]|[ʻʼ]|(?<!\d)\.|\.(?!\d)/gu;

function fold(text: string): string {
  if (/^[A-Za-z0-9]+$/.test(text)) return text.toLowerCase();
  if (text[0] === '&') return 'and';
  if (!/[\p{L}\p{N}]/u.test(text)) return '';
  const folded = text
    .normalize('NFKD')
    .toLowerCase()
    .replace(ACCENT, '')
    .replace(DECIMAL_COMMA, '.')
    .replace(NO_LETTER, '')
    .replace(/[ßæœøłđðþı]/g, (letter) => LETTERS[letter]);
  return text[0] === '.' ? `dot${folded}` : folded;
}

function shapeOf(text: string, folded: string): Shape {
  if (folded === '') return Shape.Punctuation;
  if (/^['’]/.test(text)) return Shape.Clitic;
  if (!/\p{Lu}/u.test(text)) return /^\d/.test(text) ? Shape.Digits : Shape.Lower;
  if (!/\p{Ll}/u.test(text)) return Shape.Upper;
  if (/^\p{Ll}/u.test(text)) return Shape.InnerCapital;
  return /.\p{Lu}/u.test(text) ? Shape.Camel : Shape.Capitalised;
}

/** The shape of the commonest kinds of word, which need no more than lower case to be folded. */
function plainShape(text: string): Shape | undefined {
  const { length } = text;
  if (length === 0) return undefined;
  const first = codeAt(text, 0);
  const isNumber = isAsciiDigit(first);
  for (let i = 1; i < length; i++) {
    const code = codeAt(text, i);
    if (!isAsciiLower(code) && !(isNumber && isAsciiDigit(code))) return undefined;
  }
  if (isAsciiUpper(first)) return length > 1 ? Shape.Capitalised : Shape.Upper;
  return isNumber ? Shape.Digits : isAsciiLower(first) ? Shape.Lower : undefined;
}

function singular(folded: string): string {
  if (folded.length < 4 || folded[folded.length - 1] !== 's' || /[siu]s$/.test(folded)) return folded;
  return folded.endsWith('ies') ? `${folded.slice(0, -3)}y` : folded.slice(0, -1);
}

function describe(text: string): Word {
  const plain = plainShape(text);
  const folded = plain === undefined ? fold(text) : text.toLowerCase();
  const shape = plain ?? shapeOf(text, folded);
  const hash = hashText(folded || text[0]);
  const lists = listsOf(folded);
  const isTopical = folded.length > 1 && shape !== Shape.Clitic && !(lists & List.FunctionWord);
  const stem = singular(folded);
  const topic = isTopical ? ((stem === folded ? hash : hashText(stem)) >>> 2) | 1 : 0;
  return {
    text,
    folded,
    shape,
    mark: shape === Shape.Punctuation ? text[0] : '',
    lists,
    hash,
    secondHash: hashText(folded, SECOND_SEED),
    topic,
    entry: -1,
    startsNames: undefined,
    memo: undefined,
  };
}

const words = new NumberCache<Word>(17);

/** The word that a stretch of text spells. A known word is found without making a string. */
export function wordOf(text: string, start = 0, end = text.length): Word {
  let high = 0;
  let low = 0;
  for (let i = start; i < end; i++) {
    const code = codeAt(text, i);
    high = Math.imul(high ^ code, 0x9e3779b1) ^ (high >>> 13);
    low = Math.imul(low + code, 0x85ebca6b) ^ (low >>> 17);
  }
  const key = wideHash(mix(high, end - start), low);
  const known = words.get(key);
  if (known) return known;
  return words.set(key, describe(detach(text.slice(start, end))));
}

export function hasCapital(word: Word): boolean {
  return word.shape >= Shape.Capitalised && word.shape <= Shape.Camel;
}

/** Whether it is in any of some lists. */
export function isIn(word: Word, lists: List): boolean {
  return (word.lists & lists) !== 0;
}

/** Whether some words have one with the same folded form. */
export function holdsWord(words: readonly Word[], { hash }: Word): boolean {
  for (let i = 0; i < words.length; i++) if (words[i].hash === hash) return true;
  return false;
}

/** The distinct topic hashes of some words, in order. */
export function topicsOf(text: readonly Word[], limit = Infinity): number[] {
  const topics = new Set<number>();
  for (const { topic } of text) if (topic !== 0 && topics.size < limit) topics.add(topic);
  return [...topics];
}
