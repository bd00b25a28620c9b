import type { Indexes } from '../knowledge/indexes';
import type { Name } from '../knowledge/name';
import { type Lexicon, Trait } from '../model/lexicon';
import type { Block, BlockKind } from '../text/blocks';
import { hasBreak } from '../text/joints';
import { type Token, tokenize } from '../text/tokens';
import { Shape, type Word } from '../text/words';
import { addRuns, type Run, startsWithSigil } from './runs';

export interface NameMatch {
  readonly first: number;
  readonly last: number;
  readonly key: number;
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

function runsIn(tokens: readonly Token[], indexes: Indexes, lexicon: Lexicon, anyCase: boolean): Run[] {
  const runs: Run[] = [];
  for (let first = 0; first < tokens.length; first++) {
    const { word } = tokens[first];
    const isMark = word.shape === Shape.Punctuation;
    if (!isMark && ((word.startsNames ??= mayStartName(word, lexicon)) || (anyCase && word.topic !== 0)))
      addRuns(runs, indexes, tokens, first, false);
    else if (indexes.hasOwn && (!isMark || startsWithSigil(tokens, first))) addRuns(runs, indexes, tokens, first, true);
  }
  return runs;
}

/** What a run may be of all that the indexes say about its words. */
function fittingPart(name: Name, { first, last, isOwnOnly }: Run, tokens: readonly Token[]): Name | undefined {
  const isParted = name.ownCasings !== 0 && !name.hasOwnBreak && hasBreak(tokens, first, last);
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
  const tokens = blocks.map(({ text }) => tokenize(text));
  const runs = tokens.map((own) => runsIn(own, indexes, lexicon, anyCase));
  const keys: number[] = [];
  for (const own of runs) for (const { key } of own) keys.push(key);
  const names = await indexes.lookUp(keys);
  let next = 0;
  return blocks.map(({ text, kind }, i) => {
    const matches: NameMatch[] = [];
    for (const run of runs[i]) {
      const name = fittingPart(names[next++], run, tokens[i]);
      if (name && name.ways !== 0) matches.push({ first: run.first, last: run.last, key: run.key, name });
    }
    return { text, kind, tokens: tokens[i], matches };
  });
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
