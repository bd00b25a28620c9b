import { type Lexicon, Trait } from '../model/lexicon';
import { isSigil } from '../text/joints';
import { Gap, type Token } from '../text/tokens';
import { List } from '../text/word-lists';
import { isIn, Shape } from '../text/words';
import type { Extraction } from './extractor';
import type { Passage } from './passage';

/** The `Trait.Frequency` of words such as "go" and "make". */
const EVERYDAY = 10;
const JOINS_CODE = new Set('-/.');

/** The token after a mark that is glued to both it and the token at `i`. */
function gluedTo(tokens: readonly Token[], i: number): Token | undefined {
  const isGlued = i + 2 < tokens.length && tokens[i + 1].gap === Gap.None && tokens[i + 2].gap === Gap.None;
  return isGlued && JOINS_CODE.has(tokens[i + 1].word.mark) ? tokens[i + 2] : undefined;
}

/** Whether one word is only a part of an identifier: the ticket `AWS-12`, or `node` in `node-fetch` and `src/node`. */
function isInsideCode({ tokens }: Passage, at: number): boolean {
  const { shape } = tokens[at].word;
  const next = gluedTo(tokens, at)?.word.shape;
  if (shape !== Shape.Lower) return shape === Shape.Upper && next === Shape.Digits && tokens[at + 1].word.mark === '-';
  return (next !== undefined && next !== Shape.Punctuation) || (at > 0 && isSigil(tokens, at - 1));
}

/** Whether an everyday word may have its capital only because it opens a sentence, as in "Go home". */
function isOpeningWord({ tokens, kind }: Passage, at: number, lexicon: Lexicon): boolean {
  const { word } = tokens[at];
  if (kind === 'heading' || word.shape !== Shape.Capitalised || tokens.at(at + 1)?.word.shape !== Shape.Lower)
    return false;
  if (at > 0 && !/^[.!?:"“]$/.test(tokens[at - 1].word.mark)) return false;
  const isFrequent = lexicon.trait(lexicon.entry(word), Trait.Frequency) >= EVERYDAY;
  return isIn(word, List.FunctionWord) || (isFrequent && lexicon.commonness(word) > 0.5);
}

/** Leaves out the single words that only look like a name or a term where they stand. */
export function withoutLookAlikes(found: readonly Extraction[], passage: Passage, lexicon: Lexicon): Extraction[] {
  return found.filter(({ first, last, kind, isCertain, ruling }) => {
    if (kind !== 'entity' || first !== last || ruling?.action === 'ignore') return true;
    if (ruling?.action === 'link' && ruling.by === 'link') return true;
    if (isInsideCode(passage, first)) return false;
    if (!isCertain || !isOpeningWord(passage, first, lexicon)) return true;
    return found.some((other) => other.typeScores && other.first === first && other.last === last);
  });
}
