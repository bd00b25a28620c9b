import type { Indexes } from '../knowledge/indexes';
import type { Run } from '../knowledge/knowledge-base';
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
  if (word.text !== '.') return INSIDE_NAMES.has(word.text[0]) && !(gap & Gap.Line);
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

/** Tokenises blocks and finds the indexes' names in them, with one call. `anyCase` also looks among ordinary words. */
export async function readPassages(
  blocks: readonly Block[],
  indexes: Indexes,
  lexicon: Lexicon,
  anyCase: boolean,
): Promise<Passage[]> {
  const runs: (Run & { places: number[]; matches: NameMatch[] })[] = [];
  const passages = blocks.map(({ text, kind }) => {
    const tokens = tokenize(text);
    const matches: NameMatch[] = [];
    let run: { words: Word[]; starts: number[]; places: number[]; matches: NameMatch[] } | undefined;
    tokens.forEach(({ word }, i) => {
      if (word.shape === Shape.Punctuation) {
        if (run && !isInsideName(tokens, i)) run = undefined;
        return;
      }
      if (!run) runs.push((run = { words: [], starts: [], places: [], matches }));
      if ((word.startsNames ??= mayStartName(word, lexicon)) || (anyCase && word.topic !== 0))
        run.starts.push(run.words.length);
      run.words.push(word);
      run.places.push(i);
    });
    return { text, kind, tokens, matches };
  });
  (await indexes.matchNames(runs)).forEach((found, i) => {
    const { places, matches } = runs[i];
    for (const { start, length, name } of found)
      matches.push({ first: places[start], last: places[start + length - 1], name });
  });
  return passages;
}

/** The tokens that overlap a range of characters, if any do. */
export function tokensIn({ tokens }: Passage, start: number, end: number): { first: number; last: number } | undefined {
  const first = tokens.findIndex((token) => token.end > start);
  const last = tokens.findLastIndex((token) => token.start < end);
  return first >= 0 && first <= last ? { first, last } : undefined;
}

export function matchAt({ matches }: Pick<Passage, 'matches'>, first: number, last: number): NameMatch | undefined {
  return matches.find((match) => match.first === first && match.last === last);
}
