import { Gap, type Token } from './tokens';
import { List } from './word-lists';
import { hasCapital, isIn, Shape } from './words';

// Keys ignore punctuation, so these say which marks may stand between the words of a name.

const INSIDE_NAMES = new Set([...",-‐‑–/:!?'’()·*"]);
const JOINING = new Set([..."-‐‑'’"]);

/** Whether the name of a well-known thing may run across the punctuation at `i`. The tagger has the last word. */
export function isInsideName(tokens: readonly Token[], i: number): boolean {
  const { word, gap } = tokens[i];
  if (word.mark !== '.') return INSIDE_NAMES.has(word.mark) && !(gap & Gap.Line);
  // The dot of an initial or a short abbreviation, as in "St. Louis".
  return i > 0 && tokens[i - 1].word.text.length <= 4 && tokens[i - 1].word.shape !== Shape.Digits;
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
