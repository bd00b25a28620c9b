import { GrowingKey, LONGEST_NAME } from '../knowledge/keys';
import { Outlook } from '../knowledge/knowledge-base';
import { isFinalMinus, isInsideName, isSigil } from '../text/joints';
import { BARRIER } from '../text/marks';
import { Gap, type Token } from '../text/tokens';
import { Shape } from '../text/words';

/** A run of tokens that may be a name. */
export interface Run {
  readonly first: number;
  readonly last: number;
  readonly key: number;
  /** Only the user's own terms may start at an ordinary word or a symbol, or run across any punctuation. */
  readonly isOwnOnly: boolean;
}

export interface KeyHolder {
  /** The `Outlook` bits of a key. */
  outlook(key: number, isOwnOnly: boolean): number;
}

/** Whether a term may start at this punctuation. */
export function startsWithSigil(tokens: readonly Token[], i: number): boolean {
  if (!isSigil(tokens, i)) return false;
  const isGlued = i > 0 && tokens[i].gap === Gap.None;
  return !isGlued || (tokens[i - 1].word.shape === Shape.Punctuation && !isSigil(tokens, i - 1));
}

/** Adds the runs from one token on, the shortest first, for as long as there may be a longer name. */
export function addRuns(
  runs: Run[],
  holder: KeyHolder,
  tokens: readonly Token[],
  first: number,
  isOwnOnly: boolean,
): void {
  const growing = new GrowingKey();
  let last = first;
  for (; tokens[last].word.shape === Shape.Punctuation; last++) {
    if (!isSigil(tokens, last)) return;
    growing.add(tokens[last].word);
  }
  for (let length = 0; last < tokens.length && length < LONGEST_NAME; last++) {
    const { word } = tokens[last];
    if (word.shape === Shape.Punctuation) {
      if (word.mark === BARRIER) return;
      isOwnOnly ||= !isInsideName(tokens, last);
      continue;
    }
    length++;
    const key = growing.add(word);
    const outlook = holder.outlook(key, isOwnOnly);
    if (outlook & Outlook.Key) runs.push({ first, last, key, isOwnOnly });
    if (!(outlook & Outlook.Prefix)) return;
    if (!isFinalMinus(tokens, last + 1)) continue;
    const graded = growing.peek(tokens[last + 1].word);
    if (holder.outlook(graded, true) & Outlook.Key) runs.push({ first, last: last + 1, key: graded, isOwnOnly: true });
  }
}
