import { acronymKey, nameKey, spellingKey, wordKey } from '../knowledge/keys';
import { type Name, NAMING_WAYS, type Sense } from '../knowledge/name';
import { joinFolded } from '../text/tokens';
import { COMPANY_SUFFIXES } from '../text/word-lists';
import { Shape, type Word, wordOf } from '../text/words';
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

function variantsOf(words: readonly Word[]): Word[][] {
  const last = words[words.length - 1];
  const rest = words.slice(0, -1);
  const variants: Word[][] = [];
  if (rest.length > 0 && COMPANY_SUFFIXES.has(last.folded)) variants.push(rest);
  if (/^.{2,}[^s]s$/.test(last.text)) variants.push([...rest, wordOf(last.text.slice(0, -1))]);
  if (words.length === 2) variants.push([wordOf(words[0].folded + last.folded)]);
  if (words.length === 3) variants.push([words[0], last]);
  if (rest.length > 0 && /^(?:st|mt)$/.test(words[0].folded))
    variants.push([wordOf(words[0].folded === 'st' ? 'Saint' : 'Mount'), ...words.slice(1)]);
  return variants;
}

/** The other keys under which a mention's entity may be found, given what its own name finds. */
export function queriesOf({ words }: Wanted, exact?: Name, isWide = false): Query[] {
  const queries: Query[] = [];
  const isMiss = !exact || (exact.ways & NAMING_WAYS) === 0;
  const isSettled = !isWide && !isMiss && exact.popularity >= WELL_KNOWN;
  if (words.length === 0 || (isSettled && words.length > 1)) return queries;
  if (!isSettled)
    for (const variant of variantsOf(words)) queries.push({ origin: Origin.Variant, key: nameKey(variant) });
  if (isMiss && words.length > 1) {
    for (const part of [words.slice(1), words.slice(0, -1)])
      queries.push({ origin: Origin.Shortened, key: nameKey(part) });
  }
  for (const word of words.filter(({ topic, shape }) => topic !== 0 && shape !== Shape.Digits).slice(0, MOST_WORDS)) {
    queries.push({ origin: Origin.Word, key: wordKey(word) });
  }
  if (words.length === 1 && words[0].shape === Shape.Upper)
    queries.push({ origin: Origin.Acronym, key: acronymKey(words[0].folded) });
  else if (isMiss && words.length < 4) {
    const folded = joinFolded(words);
    if (folded.length > 5) queries.push({ origin: Origin.Spelling, key: spellingKey(folded) });
  }
  return queries;
}
