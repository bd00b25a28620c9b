import { Gap, type Token, wordsBetween } from './tokens';
import { List } from './word-lists';
import { hasCapital, isIn, Shape, type Word } from './words';

// Keys ignore punctuation, so these say which marks may stand between the words of a name.

const INSIDE_NAMES = new Set([...",-‐‑–/:!?'’()·*"]);
const JOINING = new Set([..."-‐‑'’"]);

/** Whether the name of a well-known thing may run across the punctuation at `i`. The tagger has the last word. */
export function isInsideName(tokens: readonly Token[], i: number): boolean {
  const { word, gap } = tokens[i];
  if (word.mark !== '.') return INSIDE_NAMES.has(word.mark) && !(gap & Gap.Line);
  // The dot of an initial or a short abbreviation, as in "St. Louis".
  if (i === 0) return false;
  const before = tokens[i - 1].word;
  return before.text.length <= 4 && (before.shape === Shape.Lower || hasCapital(before));
}

/** Whether the punctuation at `i` parts its neighbours, as the end of a sentence does and a hyphen does not. */
function isBreak(tokens: readonly Token[], i: number): boolean {
  const [{ word: before }, { word, gap }, after] = [tokens[i - 1], tokens[i], tokens[i + 1]];
  if (!isInsideName(tokens, i)) return true;
  if (!((gap | after.gap) & Gap.Space) || word.mark === '/') return false;
  if (word.mark === ',') return !isIn(after.word, List.CompanySuffix);
  if (word.mark !== '.') return !JOINING.has(word.mark) || (gap & Gap.Space) !== 0;
  const isShort = before.text.length <= 2 || isIn(before, List.Honorific | List.CompanySuffix);
  return !(hasCapital(before) && isShort) && before.folded !== 'vs' && before.folded !== 'v';
}

/**
 * Whether there is a break between the words of a range. Such text is a user's term only if the term has one too:
 * "approx. cost" is found, but "pull request" is not in "pull, request".
 */
export function hasBreak(tokens: readonly Token[], first = 0, last = tokens.length - 1): boolean {
  while (first < last && tokens[first].word.shape === Shape.Punctuation) first++;
  while (first < last && tokens[last].word.shape === Shape.Punctuation) last--;
  for (let i = first + 1; i < last; i++)
    if (tokens[i].word.shape === Shape.Punctuation && isBreak(tokens, i)) return true;
  return false;
}

const SIGILS = new Set('#@$/.-');

/** Whether the token at `i` is a symbol on the front of a word, as in `--force` and `$HOME`. */
export function isSigil(tokens: readonly Token[], i: number): boolean {
  return SIGILS.has(tokens[i].word.mark) && i + 1 < tokens.length && tokens[i + 1].gap === Gap.None;
}

/** Whether the token at `i` is a minus on the end of a word, as in the grade `A-`. */
export function isFinalMinus(tokens: readonly Token[], i: number): boolean {
  if (i >= tokens.length || tokens[i].word.mark !== '-' || tokens[i].gap !== Gap.None) return false;
  return i + 1 === tokens.length || tokens[i + 1].gap !== Gap.None || tokens[i + 1].word.shape === Shape.Punctuation;
}

/** What makes the key of a user's term: its words, and the symbols at its ends, without which it is an ordinary word. */
export function termWords(tokens: readonly Token[]): Word[] {
  let first = 0;
  while (first < tokens.length && isSigil(tokens, first)) first++;
  const words = wordsBetween(tokens, first, tokens.length - 1);
  if (words.length === 0) return words;
  const sigils = tokens[first].word === words[0] ? tokens.slice(0, first).map(({ word }) => word) : [];
  const last = tokens.length - 1;
  const hasMinus = isFinalMinus(tokens, last) && tokens[last - 1].word === words.at(-1);
  return [...sigils, ...words, ...(hasMinus ? [tokens[last].word] : [])];
}
