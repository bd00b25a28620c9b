import { detach } from './cache';
import { hashText, mix, SECOND_SEED, wideHash } from './hash';
import { NumberCache } from './number-cache';
import { FUNCTION_WORDS } from './word-lists';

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
  /** Without case, accents, dots or apostrophes. Empty for punctuation, which names ignore. */
  readonly folded: string;
  readonly shape: Shape;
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

const PLAIN = /^[A-Za-z0-9]+$/;
// Letters that Unicode does not decompose.
const LETTERS: Record<string, string> = { ß: 'ss', æ: 'ae', œ: 'oe', ø: 'o', ł: 'l', đ: 'd', ð: 'd', þ: 'th', ı: 'i' };

function fold(text: string): string {
  if (PLAIN.test(text)) return text.toLowerCase();
  if (text[0] === '&') return 'and';
  if (!/[\p{L}\p{N}]/u.test(text)) return '';
  const folded = text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}+#]|[ʻʼ]/gu, '')
    .replace(/[ßæœøłđðþı]/g, (letter) => LETTERS[letter]);
  return text[0] === '.' ? `dot${folded}` : folded;
}

function shapeOf(text: string, folded: string): Shape {
  if (folded === '') return Shape.Punctuation;
  if (/^[A-Z][a-z]+$/.test(text)) return Shape.Capitalised;
  if (/^['’]/.test(text)) return Shape.Clitic;
  if (!/\p{Lu}/u.test(text)) return /^\d/.test(text) ? Shape.Digits : Shape.Lower;
  if (!/\p{Ll}/u.test(text)) return Shape.Upper;
  if (/^\p{Ll}/u.test(text)) return Shape.InnerCapital;
  return /.\p{Lu}/u.test(text) ? Shape.Camel : Shape.Capitalised;
}

function singular(folded: string): string {
  if (folded.length < 4 || !folded.endsWith('s') || /[siu]s$/.test(folded)) return folded;
  return folded.endsWith('ies') ? `${folded.slice(0, -3)}y` : folded.slice(0, -1);
}

function describe(text: string): Word {
  const folded = fold(text);
  const shape = shapeOf(text, folded);
  const hash = hashText(folded || text[0]);
  const isTopical = folded.length > 1 && shape !== Shape.Clitic && !FUNCTION_WORDS.has(folded);
  const stem = singular(folded);
  const topic = isTopical ? ((stem === folded ? hash : hashText(stem)) >>> 2) | 1 : 0;
  return {
    text,
    folded,
    shape,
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
    const code = text.charCodeAt(i);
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

/** The distinct topic hashes of some words, in order. */
export function topicsOf(text: readonly Word[], limit = Infinity): number[] {
  const topics = new Set<number>();
  for (const { topic } of text) if (topic !== 0 && topics.size < limit) topics.add(topic);
  return [...topics];
}
