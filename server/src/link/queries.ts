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

const MOST_EXACT = 14;
const MOST_BY_WORDS = 8;
const MOST_OTHERS = 4;
const MOST_WORDS = 5;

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

/** Every key under which a mention's entity may be found, the name itself first. They are asked for together, and sifted afterwards. */
export function queriesOf({ words, key }: Wanted): Query[] {
  const queries: Query[] = [{ origin: Origin.Exact, key }];
  if (words.length === 0) return queries;
  for (const variant of variantsOf(words)) queries.push({ origin: Origin.Variant, key: nameKey(variant) });
  if (words.length > 1) {
    for (const part of [words.slice(1), words.slice(0, -1)])
      queries.push({ origin: Origin.Shortened, key: nameKey(part) });
  }
  for (const word of words.filter(({ topic, shape }) => topic !== 0 && shape !== Shape.Digits).slice(0, MOST_WORDS)) {
    queries.push({ origin: Origin.Word, key: wordKey(word) });
  }
  const folded = joinFolded(words);
  if (words.length === 1 && words[0].shape === Shape.Upper)
    queries.push({ origin: Origin.Acronym, key: acronymKey(folded) });
  else if (folded.length > 5 && words.length < 4) queries.push({ origin: Origin.Spelling, key: spellingKey(folded) });
  return queries;
}

/** Half by how often the name meant them and half by popularity, since an index may have either kind of evidence. */
function likeliest(name: Name, limit: number): Sense[] {
  const senses = name.senses();
  if (senses.length <= limit) return senses;
  const worth = ({ count, popularity, ways, isOwn }: Sense): number =>
    (isOwn ? 1000 : 0) + popularity + (ways & NAMING_WAYS ? 40 : 0) + 150 * Math.sqrt(count / (name.count + 3));
  return senses.sort((a, b) => worth(b) - worth(a) || a.ref - b.ref).slice(0, limit);
}

/** The best-known entities that have all the words. A list that was cut may lack one that has its word. */
function withAllWords(lists: readonly Name[], limit: number, lowest: number): Sense[] {
  const [rarest, ...others] = lists.toSorted((a, b) => a.total - b.total);
  const accept =
    others.length === 0
      ? undefined
      : (ref: number): boolean => others.every((name) => name.has(ref) || (name.isCut && rarest.total < 20));
  return rarest.senses(limit, accept).filter(({ popularity }) => popularity >= lowest);
}

/** The senses worth reading, given the answers to a mention's queries. A search asks for `more`, however obscure. */
export function leadsOf(spot: Wanted, queries: readonly Query[], answers: readonly Name[], more = 0): Lead[] {
  const [exact] = answers;
  const leads: Lead[] = [];
  const add = (origin: Origin, senses: readonly Sense[]): void =>
    senses.forEach((sense) => leads.push({ origin, sense }));
  add(Origin.Exact, likeliest(exact, MOST_EXACT));
  if (spot.qualified) add(Origin.Qualified, likeliest(spot.qualified, 2));
  // A well-known bearer of the very name leaves little chance to an obscure one of a similar name.
  const isMiss = (exact.ways & NAMING_WAYS) === 0;
  const lowest = isMiss || more > 0 ? 0 : exact.popularity - (spot.words.length === 1 ? 45 : 15);
  const lists: Name[] = [];
  for (const [i, { origin }] of queries.entries()) {
    if (origin === Origin.Word) lists.push(answers[i]);
    else if (
      origin === Origin.Acronym ||
      (origin === Origin.Variant && exact.popularity < 60) ||
      (origin !== Origin.Exact && isMiss)
    ) {
      add(
        origin,
        likeliest(answers[i], origin === Origin.Shortened ? 2 : MOST_OTHERS).filter(
          ({ popularity }) => popularity >= lowest,
        ),
      );
    }
  }
  if (lists.length > 0) add(Origin.Word, withAllWords(lists, MOST_BY_WORDS + more, lowest));
  return leads;
}
