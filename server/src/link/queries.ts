import { acronymKey, foldedKey, nameKey, spellingKey, wordKey } from '../knowledge/keys';
import { type Name, NAMING_WAYS, type Sense } from '../knowledge/name';
import { joinFolded } from '../text/tokens';
import { List } from '../text/word-lists';
import { isIn, Shape, type Word, wordOf } from '../text/words';
import type { Spot } from './linker';

/** How a candidate was found. Trained weights depend on these numbers: add to the end only. */
export enum Origin {
  Exact,
  /** With the words that follow the mention: "Paris, Texas". */
  Qualified,
  /** Without a company suffix or a middle name, in the singular, or written solid. */
  Variant,
  /** Without its first or its last word. */
  Shortened,
  Word,
  Acronym,
  Spelling,
  /** It has the name or its words, and is linked with an entity nearby. */
  Neighbour,
  /** A fuller name in the document means it. */
  Fuller,
  /** Its abstract has the name, in an index that searches full text. */
  Text,
}

export interface Query {
  readonly origin: Origin;
  readonly key: number;
}

export interface Lead {
  readonly origin: Origin;
  readonly sense: Sense;
}

export type Wanted = Pick<Spot, 'words' | 'key' | 'qualified'>;

const MOST_WORDS = 5;
/** About the rank of 100,000. */
const WELL_KNOWN = 80;

function variantKeys(words: readonly Word[]): number[] {
  const { length } = words;
  const first = words[0];
  const last = words[length - 1];
  const keys: number[] = [];
  if (length > 1 && isIn(last, List.CompanySuffix)) keys.push(nameKey(words, 0, length - 1));
  if (/^.{2,}[^s]s$/.test(last.text)) keys.push(nameKey(words.with(-1, wordOf(last.text, 0, last.text.length - 1))));
  if (length === 2) keys.push(foldedKey(first.folded + last.folded));
  if (length === 3) keys.push(nameKey([first, last]));
  if (length > 1 && (first.folded === 'st' || first.folded === 'mt'))
    keys.push(nameKey(words.with(0, wordOf(first.folded === 'st' ? 'Saint' : 'Mount'))));
  return keys;
}

/** The other keys under which a mention's entity may be found, given what its own name finds. */
export function queriesOf({ words }: Wanted, exact?: Name, isWide = false): Query[] {
  const queries: Query[] = [];
  const isMiss = !exact || (exact.ways & NAMING_WAYS) === 0;
  const isSettled = !isWide && !isMiss && exact.popularity >= WELL_KNOWN;
  if (words.length === 0 || (isSettled && words.length > 1)) return queries;
  if (!isSettled) for (const key of variantKeys(words)) queries.push({ origin: Origin.Variant, key });
  if (isMiss && words.length > 1) {
    queries.push({ origin: Origin.Shortened, key: nameKey(words, 1) });
    queries.push({ origin: Origin.Shortened, key: nameKey(words, 0, words.length - 1) });
  }
  for (let i = 0, taken = 0; i < words.length && taken < MOST_WORDS; i++) {
    if (words[i].topic === 0 || words[i].shape === Shape.Digits) continue;
    queries.push({ origin: Origin.Word, key: wordKey(words[i]) });
    taken++;
  }
  if (words.length === 1 && words[0].shape === Shape.Upper)
    queries.push({ origin: Origin.Acronym, key: acronymKey(words[0].folded) });
  else if (isMiss && words.length < 4) {
    const folded = joinFolded(words);
    if (folded.length > 5) queries.push({ origin: Origin.Spelling, key: spellingKey(folded) });
  }
  return queries;
}
