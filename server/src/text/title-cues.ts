import { Gap, markAt, type Token } from './tokens';

/** What the way that a name is written says for its being a title, as bits. */
export enum TitleCue {
  /** It does not open a sentence or stand in a heading, where anything may have a capital. */
  MidSentence = 1,
  /** It is in quotation marks or emphasis. */
  SetOff = 2,
  /** It follows a word such as "album", or one such as "song". */
  Album = 4,
  Song = 8,
  /** An exclamation mark or a question mark follows, which may be the title's own. */
  Exclaimed = 16,
}

const QUOTES = new Set('"“”„\'‘’«»');
const OPENERS = new Set('.!?"“‘');
const NOUNS = new Map([
  ...['album', 'lp', 'ep'].map((noun): [string, TitleCue] => [noun, TitleCue.Album]),
  ...['song', 'tune', 'ballad'].map((noun): [string, TitleCue] => [noun, TitleCue.Song]),
]);

/** The closing quote may follow the title's own mark, or the sentence's. */
function isQuoted(tokens: readonly Token[], first: number, last: number): boolean {
  if (first === 0 || !QUOTES.has(tokens[first - 1].word.mark)) return false;
  const after = markAt(tokens, last + 1);
  return QUOTES.has(after) || (after !== '' && QUOTES.has(markAt(tokens, last + 2)));
}

export function titleCuesOf(tokens: readonly Token[], first: number, last: number, isHeading: boolean): number {
  const hasQuotes = isQuoted(tokens, first, last);
  const after = markAt(tokens, last + 1);
  let cues = hasQuotes || tokens[first].gap & Gap.Emphasis ? TitleCue.SetOff : 0;
  if (after === '!' || after === '?') cues |= TitleCue.Exclaimed;
  const at = hasQuotes ? first - 2 : first - 1;
  if (at < 0) return cues;
  const before = tokens[at].word;
  if (!isHeading && !OPENERS.has(before.mark)) cues |= TitleCue.MidSentence;
  return cues | (NOUNS.get(before.folded) ?? 0);
}
