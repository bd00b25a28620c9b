import type { Indexes } from '../knowledge/indexes';
import { GrowingKey, LONGEST_NAME } from '../knowledge/keys';
import { Outlook } from '../knowledge/knowledge-base';
import type { Name } from '../knowledge/name';
import { type Lexicon, Trait } from '../model/lexicon';
import type { Block, BlockKind } from '../text/blocks';
import { hasBreak, isInsideName } from '../text/joints';
import { BARRIER } from '../text/marks';
import { type Token, tokenize } from '../text/tokens';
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
  readonly passage: Passage & { matches: NameMatch[] };
  readonly first: number;
  readonly last: number;
  /** Only the user's own terms may start at an ordinary word, or run across any punctuation. */
  readonly isOwnOnly: boolean;
}

/** The runs of tokens to look up, with their keys. */
class Possibilities {
  readonly runs: Possibility[] = [];
  readonly keys: number[] = [];
  readonly #indexes: Indexes;

  constructor(indexes: Indexes) {
    this.#indexes = indexes;
  }

  /** Adds the runs from one token on, for as long as a store may have a longer name. */
  addFrom(passage: Possibility['passage'], first: number, isOwnOnly: boolean): void {
    const { tokens } = passage;
    const growing = new GrowingKey();
    for (let last = first, length = 0; last < tokens.length && length < LONGEST_NAME; last++) {
      const { word } = tokens[last];
      isOwnOnly ||= word.shape === Shape.Punctuation && !isInsideName(tokens, last);
      const stores = isOwnOnly ? this.#indexes.ownStores : this.#indexes.stores;
      if (stores.length === 0 || word.mark === BARRIER) return;
      if (word.shape === Shape.Punctuation) continue;
      length++;
      const key = growing.add(word);
      let outlook = 0;
      for (let i = 0; i < stores.length; i++) outlook |= stores[i].outlook(key);
      if (outlook & Outlook.Key) {
        this.runs.push({ passage, first, last, isOwnOnly });
        this.keys.push(key);
      }
      if (!(outlook & Outlook.Prefix)) return;
    }
  }
}

/** What a run may be of all that the indexes say about its words. */
function fittingPart(name: Name, { passage, first, last, isOwnOnly }: Possibility): Name | undefined {
  const isParted = name.ownCasings !== 0 && !name.hasOwnBreak && hasBreak(passage.tokens, first, last);
  if (isParted) return isOwnOnly ? undefined : name.part(false);
  return isOwnOnly ? name.part(true) : name;
}

/** Tokenises blocks and finds the indexes' names in them, with one call. `anyCase` also looks among ordinary words. */
export async function readPassages(
  blocks: readonly Block[],
  indexes: Indexes,
  lexicon: Lexicon,
  anyCase: boolean,
): Promise<Passage[]> {
  const possibilities = new Possibilities(indexes);
  const passages = blocks.map(({ text, kind }) => {
    const tokens = tokenize(text);
    const passage = { text, kind, tokens, matches: [] as NameMatch[] };
    for (let first = 0; first < tokens.length; first++) {
      const { word } = tokens[first];
      if (word.shape === Shape.Punctuation) continue;
      const isOrdinary = !(word.startsNames ??= mayStartName(word, lexicon)) && !(anyCase && word.topic !== 0);
      if (!isOrdinary || indexes.ownStores.length > 0) possibilities.addFrom(passage, first, isOrdinary);
    }
    return passage;
  });
  const names = await indexes.lookUp(possibilities.keys);
  possibilities.runs.forEach((run, i) => {
    const name = fittingPart(names[i], run);
    if (name && name.ways !== 0) run.passage.matches.push({ first: run.first, last: run.last, name });
  });
  return passages;
}

/** The tokens that overlap a range of characters, if any do. */
export function tokensIn({ tokens }: Passage, start: number, end: number): { first: number; last: number } | undefined {
  let first = 0;
  for (let high = tokens.length; first < high;) {
    const middle = (first + high) >>> 1;
    if (tokens[middle].end <= start) first = middle + 1;
    else high = middle;
  }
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
