import { Gap, type Token } from './tokens';

/** How strongly the way that a name is written says that it is a title. */
export enum TitleCue {
  /** It opens a sentence or stands in a heading, where anything may have a capital. */
  None,
  Capital,
  /** It is in quotation marks or emphasis, or follows a word such as "album". */
  SetOff,
}

const QUOTE = /^["“”„'‘’«»]/;
const NOUNS = new Set('album lp ep single song track tune ballad band group singer rapper composer'.split(' '));

export function titleCueOf(tokens: readonly Token[], first: number, last: number, isHeading: boolean): TitleCue {
  if (tokens[first].gap & Gap.Emphasis) return TitleCue.SetOff;
  if (first === 0) return TitleCue.None;
  const { text, folded } = tokens[first - 1].word;
  if (folded !== '') return NOUNS.has(folded) ? TitleCue.SetOff : isHeading ? TitleCue.None : TitleCue.Capital;
  // The closing quote may follow the title's own mark, or the sentence's.
  const closes = (token: Token, i: number): boolean =>
    QUOTE.test(token.word.text) && (i === 0 || tokens[last + 1].word.folded === '');
  if (QUOTE.test(text)) return tokens.slice(last + 1, last + 4).some(closes) ? TitleCue.SetOff : TitleCue.None;
  if (text === ',' && first > 1 && NOUNS.has(tokens[first - 2].word.folded)) return TitleCue.SetOff;
  return isHeading || /^[.!?]/.test(text) ? TitleCue.None : TitleCue.Capital;
}
