import { foldedKey, GrowingKey, initialsOf, nameKey } from '../knowledge/keys';
import type { TypeScheme } from '../knowledge/type-scheme';
import { holdsWord, Shape } from '../text/words';
import { BitTable } from './bit-table';
import type { Spot } from './linker';

const LONGEST_SHORTENED = 7;
/** A short name is taken for the type of a fuller one unless the tagger gives that type less than this. */
const PLAUSIBLE = 0.12;

/** How a mention stands to a fuller name in the same document. */
export interface Kinship {
  /** The place of the fuller mention in the list. */
  readonly fuller: number;
  /** Whether they surely mean the same: a person's surname or given name, or an acronym that the text defines. */
  readonly isSure: boolean;
  readonly isSameType: boolean;
  /** Whether it is the last word of a person's name, whatever the tagger took it for. */
  readonly isSurname: boolean;
}

/** The keys of the ways to shorten a name: its starts, its ends, its single words and its initials. */
function shortForms({ words }: Spot): number[] {
  const keys: number[] = [];
  const start = new GrowingKey();
  for (let i = 1; i < words.length && words.length <= LONGEST_SHORTENED; i++) {
    keys.push(start.add(words[i - 1]), nameKey(words, i));
    if (i < words.length - 1) keys.push(nameKey(words, i, i + 1));
  }
  if (words.length === 3) keys.push(nameKey([words[0], words[2]]));
  const initials = initialsOf(words);
  if (initials.length > 1) keys.push(foldedKey(initials));
  return keys;
}

const NO_PARTS: readonly number[] = [];

/** The keys of the short names that may stand for a mention. */
export function partsOf(spot: Spot): readonly number[] {
  return spot.words.length > 1 && spot.probability > 0.5 ? (spot.parts ??= shortForms(spot)) : NO_PARTS;
}

/** Whether "Full Name (FN)" defines an acronym: the capitals come in the name in the same order, from its first letter. */
function definesAcronym(full: Spot, short: Spot): boolean {
  if (!short.isAside || short.words.length !== 1 || full.text.length <= short.text.length + 2) return false;
  const { shape, folded: letters } = short.words[0];
  if (shape !== Shape.Upper && shape !== Shape.Camel) return false;
  const spelled = full.words.map(({ folded }) => folded).join('');
  return (
    letters.length > 1 &&
    spelled[0] === letters[0] &&
    [...letters].reduce((at, letter) => (at < 0 ? at : spelled.indexOf(letter, at) + 1 || -1), 0) > 0
  );
}

const used = new BitTable();

/** For each mention, the fuller one that it may shorten: the nearest earlier one, or else the first. The list may end early. */
export function findKinships(spots: readonly Spot[], scheme: TypeScheme): (Kinship | undefined)[] {
  // Few short forms are ever used, so only those are held.
  used.clear(spots.length);
  for (const { key } of spots) used.add(key | 0, 1);
  const holders = new Map<number, number>();
  const acronyms = new Map<number, number>();
  const hold = (i: number): void => {
    const parts = partsOf(spots[i]);
    for (let at = 0; at < parts.length; at++) if (used.get(parts[at] | 0) !== 0) holders.set(parts[at], i);
  };
  for (let i = spots.length - 1; i >= 0; i--) {
    hold(i);
    if (i > 0 && definesAcronym(spots[i - 1], spots[i])) acronyms.set(spots[i].key, i - 1);
  }
  if (holders.size + acronyms.size === 0) return [];
  return spots.map((spot, i): Kinship | undefined => {
    const isUpper = spot.words.length === 1 && spot.words[0].shape !== Shape.Capitalised;
    const defined = isUpper ? acronyms.get(spot.key) : undefined;
    const fuller = defined ?? holders.get(spot.key);
    hold(i);
    if (fuller === undefined) return undefined;
    if (defined !== undefined) return { fuller, isSure: true, isSameType: true, isSurname: false };
    const { type, words } = spots[fuller];
    const isInitials = !holdsWord(words, spot.words[0]);
    if (isInitials && !isUpper) return undefined;
    const isSameType = type === spot.type || spot.typeScores[scheme.labels.indexOf(type)] > PLAUSIBLE;
    const isPersonal = scheme.isPersonal(type) && (type === 'Person' || spot.words[0].hash !== words[0].hash);
    const isSurname = isPersonal && spot.words.length === 1 && spot.words[0].hash === words[words.length - 1].hash;
    return { fuller, isSure: isSameType && isPersonal && !isInitials && !spot.isOwn, isSameType, isSurname };
  });
}
