import { hashText, mix, SECOND_SEED, wideHash } from '../text/hash';
import { List } from '../text/word-lists';
import { hasCapital, isIn, Shape, type Word } from '../text/words';

// A key is a 53-bit hash of folded text. The builder and the linker both make keys here, so stores only compare numbers.

export const LONGEST_NAME = 12;

/** The key of a name that grows word by word, so that a run of words needs no string to be built. */
export class GrowingKey {
  #high = 0;
  #low = 0;

  add(word: Word): number {
    this.#high = mix(this.#high, word.hash);
    this.#low = mix(this.#low, word.secondHash);
    return wideHash(this.#high, this.#low);
  }

  /** What `add` would give. */
  peek(word: Word): number {
    return wideHash(mix(this.#high, word.hash), mix(this.#low, word.secondHash));
  }
}

/** The key of some words, or of a range of them. */
export function nameKey(words: readonly Word[], from = 0, to = words.length): number {
  const growing = new GrowingKey();
  let key = 0;
  for (let i = from; i < to; i++) key = growing.add(words[i]);
  return key;
}

/** Finds the entities that have this word in a longer name. */
export function wordKey(word: Word): number {
  return wideHash(mix(1, word.hash), mix(1, word.secondHash));
}

function textKey(kind: number, text: string): number {
  return wideHash(mix(kind, hashText(text)), mix(kind, hashText(text, SECOND_SEED)));
}

/** The `nameKey` of one word, given in its folded form. */
export function foldedKey(folded: string): number {
  return textKey(0, folded);
}

export function acronymKey(initials: string): number {
  return textKey(2, initials);
}

/**
 * The first letter and the set of the other consonants. Swapped, doubled and dropped letters and wrong vowels leave it
 * as it is, so one key a name finds the usual slips.
 */
export function spellingKey(folded: string): number {
  let consonants = 0;
  for (let i = 1; i < folded.length; i++) {
    const letter = folded.charCodeAt(i) - 97;
    if (letter >= 0 && letter < 26) consonants |= 1 << letter;
  }
  return textKey(3, `${folded[0]}${consonants & ~VOWELS}`);
}

const VOWELS = [...'aehiouy'].reduce((bits, letter) => bits | (1 << (letter.charCodeAt(0) - 97)), 0);

/** Finds an entity by its URI. One of DBpedia has none where its title finds it. */
export function uriKey(uri: string): number {
  return textKey(4, uri);
}

/** "nasa" for National Aeronautics and Space Administration. */
export function initialsOf(words: readonly Word[]): string {
  let initials = '';
  for (const word of words) if (hasCapital(word) && !isIn(word, List.FunctionWord)) initials += word.folded[0];
  return initials;
}

/** Stored in indexes as two bits. */
export enum Casing {
  Lower,
  Capitalised,
  Upper,
  /** Has a capital, but starts or ends in lower case: `macOS`, `van Gogh`, `Night owl`. */
  Mixed,
}

export function casingOf(words: readonly Word[]): Casing {
  let isLower = true;
  let isUpper = true;
  for (const word of words) {
    isLower &&= !hasCapital(word);
    isUpper &&= word.shape === Shape.Upper || word.shape === Shape.Digits;
  }
  if (isLower) return Casing.Lower;
  if (isUpper) return Casing.Upper;
  const { shape } = words[0];
  const isMixed =
    shape === Shape.Lower || shape === Shape.InnerCapital || words[words.length - 1].shape === Shape.Lower;
  return isMixed ? Casing.Mixed : Casing.Capitalised;
}

/** Whether text in one casing is a use of a term in another: "Night Owl" is "night owl", but "turkey" is not "Turkey". */
export function fitsCasing(term: Casing, text: Casing): boolean {
  if (term === Casing.Upper) return text === Casing.Upper;
  return term !== Casing.Capitalised || text !== Casing.Lower;
}
