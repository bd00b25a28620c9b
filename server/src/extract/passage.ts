import type { Indexes } from '../knowledge/indexes';
import { GrowingKey, LONGEST_NAME } from '../knowledge/keys';
import { type KnowledgeBase, Outlook } from '../knowledge/knowledge-base';
import type { Name } from '../knowledge/name';
import { type Lexicon, Trait } from '../model/lexicon';
import type { Block, BlockKind } from '../text/blocks';
import { Gap, type Token, tokenize } from '../text/tokens';
import { Shape, type Word } from '../text/words';

export interface NameMatch {
  readonly first: number;
  readonly last: number;
  readonly name: Name;
}

/** A block as the extractors see it. */
export interface Passage {
  readonly text: string;
  readonly kind: BlockKind;
  readonly tokens: readonly Token[];
  /** The runs of tokens that are names in the indexes, by first token and then length. */
  readonly matches: readonly NameMatch[];
}

const RARE = 6;
const INSIDE_NAMES = new Set([...",-‐‑–/:!?'’()·*"]);

/** Whether a name can run across the punctuation at `i`. */
export function isInsideName(tokens: readonly Token[], i: number): boolean {
  const { word, gap } = tokens[i];
  if (word.mark !== '.') return INSIDE_NAMES.has(word.mark) && !(gap & Gap.Line);
  // The dot of an initial or a short abbreviation, as in "St. Louis".
  return i > 0 && tokens[i - 1].word.text.length <= 4 && tokens[i - 1].word.shape !== Shape.Digits;
}

function mayStartName(word: Word, lexicon: Lexicon): boolean {
  if (word.shape !== Shape.Lower) return word.shape !== Shape.Clitic;
  // Tools are often named in lower case, by a made-up word or a rare one.
  const entry = lexicon.entry(word);
  const isInDictionary = (lexicon.trait(entry, Trait.Spelling) & 1) === 1;
  return (
    word.topic !== 0 && (isInDictionary ? lexicon.trait(entry, Trait.Frequency) < RARE : lexicon.commonness(word) < 0.9)
  );
}

/** A run of tokens that an index may have as a name. */
interface Possibility {
  readonly matches: NameMatch[];
  readonly first: number;
  readonly last: number;
  /** Whether it starts at an ordinary word, as only the user's own terms may. */
  readonly isOrdinary: boolean;
}

/** The runs of tokens to look up, with their keys. */
class Possibilities {
  readonly runs: Possibility[] = [];
  readonly keys: number[] = [];

  /** Adds the runs from one token on, for as long as a store may have a longer name. */
  addFrom(
    tokens: readonly Token[],
    first: number,
    stores: readonly KnowledgeBase[],
    isOrdinary: boolean,
    matches: NameMatch[],
  ): void {
    const growing = new GrowingKey();
    for (let last = first, length = 0; last < tokens.length && length < LONGEST_NAME; last++) {
      const { word } = tokens[last];
      if (word.shape === Shape.Punctuation) {
        if (isInsideName(tokens, last)) continue;
        return;
      }
      length++;
      const key = growing.add(word);
      let outlook = 0;
      for (let i = 0; i < stores.length; i++) outlook |= stores[i].outlook(key);
      if (outlook & Outlook.Key) {
        this.runs.push({ matches, first, last, isOrdinary });
        this.keys.push(key);
      }
      if (!(outlook & Outlook.Prefix)) return;
    }
  }
}

/** Tokenises blocks and finds the indexes' names in them, with one call. `anyCase` also looks among ordinary words. */
export async function readPassages(
  blocks: readonly Block[],
  indexes: Indexes,
  lexicon: Lexicon,
  anyCase: boolean,
): Promise<Passage[]> {
  const possibilities = new Possibilities();
  const passages = blocks.map(({ text, kind }) => {
    const tokens = tokenize(text);
    const matches: NameMatch[] = [];
    for (let first = 0; first < tokens.length; first++) {
      const { word } = tokens[first];
      if (word.shape === Shape.Punctuation) continue;
      const isOrdinary = !(word.startsNames ??= mayStartName(word, lexicon)) && !(anyCase && word.topic !== 0);
      const stores = isOrdinary ? indexes.ownStores : indexes.stores;
      if (stores.length > 0) possibilities.addFrom(tokens, first, stores, isOrdinary, matches);
    }
    return { text, kind, tokens, matches };
  });
  const names = await indexes.lookUp(possibilities.keys);
  possibilities.runs.forEach(({ matches, first, last, isOrdinary }, i) => {
    const name = isOrdinary ? names[i].ownPart() : names[i];
    if (name && name.ways !== 0) matches.push({ first, last, name });
  });
  return passages;
}

/** The tokens that overlap a range of characters, if any do. */
export function tokensIn({ tokens }: Passage, start: number, end: number): { first: number; last: number } | undefined {
  let first = 0;
  while (first < tokens.length && tokens[first].end <= start) first++;
  let last = first - 1;
  while (last + 1 < tokens.length && tokens[last + 1].start < end) last++;
  return first <= last ? { first, last } : undefined;
}

/** The place of the first match that starts at or after a token. */
export function firstMatchFrom(matches: readonly NameMatch[], token: number): number {
  let low = 0;
  for (let high = matches.length; low < high;) {
    const middle = (low + high) >>> 1;
    if (matches[middle].first < token) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function matchAt({ matches }: Passage, first: number, last: number): NameMatch | undefined {
  for (let i = firstMatchFrom(matches, first); i < matches.length && matches[i].first === first; i++)
    if (matches[i].last === last) return matches[i];
  return undefined;
}
