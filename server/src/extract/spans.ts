import { NAMING_WAYS, type Name } from '../knowledge/name';
import { isInsideName } from '../text/joints';
import { Gap, type Token } from '../text/tokens';
import { List } from '../text/word-lists';
import { hasCapital, isIn, Shape } from '../text/words';
import { matchAt, type Passage } from './passage';

const LONGEST_SPAN = 10;
/** Digits alone are not a name, but for model numbers such as 747. */
const NUMBER = /^(?!\d{3}$)[\d.,]+(?:s|st|nd|rd|th)?$/;
const JOINING_MARKS = new Set("-‐‑–'’");

/** A run of tokens that the tagger considers. */
export interface TokenSpan {
  readonly first: number;
  readonly last: number;
  /** Set when it is a name in the indexes. */
  readonly name: Name | undefined;
}

/** Whether a name that no index knows may run across this token, which has no capital. */
function mayJoin(tokens: readonly Token[], i: number): boolean {
  const { word, gap } = tokens[i];
  if (word.shape === Shape.Lower) return isIn(word, List.NameParticle);
  if (word.shape !== Shape.Punctuation) return true;
  return word.mark === '.'
    ? isInsideName(tokens, i) && hasCapital(tokens[i - 1].word)
    : gap === Gap.None && JOINING_MARKS.has(word.mark);
}

/** A nationality before a capitalised word, as in "French President", is not the name of a language. */
function isAdjective(tokens: readonly Token[], i: number): boolean {
  if (!isIn(tokens[i].word, List.Nationality) || i + 1 === tokens.length) return false;
  const { word, gap } = tokens[i + 1];
  return gap === Gap.Space && word.shape === Shape.Capitalised && word.topic !== 0;
}

/** Whether a word such as "It" or "In" has its capital only because it opens a sentence. */
function isOpeningWord(tokens: readonly Token[], i: number): boolean {
  const { word, gap } = tokens[i];
  if (word.topic !== 0 || word.shape !== Shape.Capitalised || gap & Gap.Emphasis) return false;
  return (i === 0 || tokens[i - 1].word.mark === '.') && tokens.length > 6;
}

/** The spans that could be names, by first token and then length. Ordinary lower-case text has none, and costs nothing. */
export function candidateSpans(passage: Passage): TokenSpan[] {
  const { tokens, matches, kind } = passage;
  const spans: TokenSpan[] = [];
  // A README's heading may be its project's name in lower case.
  const isSlug =
    kind === 'heading' &&
    tokens.length < 6 &&
    tokens.every(({ word, gap }, i) => !hasCapital(word) && (i === 0 || gap === Gap.None));
  if (isSlug && tokens.at(0)?.word.shape === Shape.Lower)
    return [{ first: 0, last: tokens.length - 1, name: matchAt(passage, 0, tokens.length - 1)?.name }];
  let next = 0;
  const isNextFrom = (first: number): boolean => next < matches.length && matches[next].first === first;
  for (let first = 0; first < tokens.length; first++) {
    const startsWithCapital = hasCapital(tokens[first].word);
    if (!startsWithCapital && !isNextFrom(first)) continue;
    const isOpener = isOpeningWord(tokens, first);
    let isOpen = startsWithCapital && (!isOpener || tokens[first].word.folded === 'the');
    let joiners = 0;
    for (let last = first; last < tokens.length && (isOpen || isNextFrom(first)); last++) {
      const { word } = tokens[last];
      joiners = hasCapital(word) ? 0 : joiners + 1;
      isOpen &&= last - first < LONGEST_SPAN && (joiners === 0 || (joiners <= 2 && mayJoin(tokens, last)));
      const name = isNextFrom(first) && matches[next].last === last ? matches[next++].name : undefined;
      const mayEnd = isOpen && (joiners === 0 || (joiners === 1 && word.shape === Shape.Digits));
      const isNamed =
        name && name.ways & NAMING_WAYS && !(first === last && word.shape === Shape.Digits && NUMBER.test(word.text));
      if ((mayEnd || isNamed) && !(first === last && (isOpener || isAdjective(tokens, first))))
        spans.push({ first, last, name });
    }
  }
  return spans;
}
