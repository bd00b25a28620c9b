// Which anchors of CrossWikis may be kept as other names. Only spellings of the title are, since anchors hold insults too.
import { initialsOf } from '../../server/src/knowledge/keys';
import { type Lexicon, Trait } from '../../server/src/model/lexicon';
import { joinFolded, wordsOf } from '../../server/src/text/tokens';
import { COMPANY_SUFFIXES, FUNCTION_WORDS, isNationality } from '../../server/src/text/word-lists';
import { hasCapital, Shape, type Word } from '../../server/src/text/words';
import { isFitName } from './names';

// Words that people leave off the end of a name.
const ENDINGS = new Set(
  `of f fc afc cf sc fk club football group records entertainment systems technologies software studios international
  airport university college school stadium theatre magazine newspaper jr sr series province
  prefecture district region county township city island islands river lake range people language dynasty`.split(/\s+/),
);

/** Where each word stands in the name, if all do and in order. */
function placesIn(name: readonly Word[], words: readonly Word[]): number[] | undefined {
  const places: number[] = [];
  for (const word of words) {
    const place = name.findIndex(({ text }, i) => i > (places.at(-1) ?? -1) && text === word.text);
    if (place < 0) return undefined;
    places.push(place);
  }
  return places;
}

/** Whether the words at these places stop in the middle of the name, or skip a word that holds it together. */
function isFragment(name: readonly Word[], places: readonly number[]): boolean {
  const [first, last] = [places[0], places[places.length - 1]];
  const next = name[last + 1]?.folded;
  if (next !== undefined && !ENDINGS.has(next) && !COMPANY_SUFFIXES.has(next)) return true;
  if (places.length === 1) return name.length > 3 && first > 0;
  return name.some(({ folded }, i) => i > first && i < last && !places.includes(i) && FUNCTION_WORDS.has(folded));
}

function isGivenName(word: Word, lexicon: Lexicon): boolean {
  const bits = lexicon.trait(lexicon.entry(word), Trait.PersonName);
  return (bits & 3) > bits >> 2;
}

/** Whether a string spells the name, a short form of it or its initials. `name` is the title without its qualifier. */
export function isSpelling(string: string, title: string, name: readonly Word[], lexicon: Lexicon): boolean {
  if (!/^[\p{Lu}\d][\p{L}\d .&'-]*[\p{L}\d]$/u.test(string) || !isFitName(string, '')) return false;
  const words = wordsOf(string);
  if (words.length === 0 || joinFolded(words) === joinFolded(wordsOf(title))) return false;
  const [first, last] = [words[0], words[words.length - 1]];
  if (words.length === 1 && first.shape === Shape.Upper && string.length > 2 && first.folded === initialsOf(name))
    return true;
  const places = placesIn(name, words);
  if (!places || FUNCTION_WORDS.has(last.folded) || !hasCapital(last)) return false;
  if (words.length === name.length) return true;
  if (isFragment(name, places) || (words.length === 1 && isGivenName(first, lexicon))) return false;
  return string.length > 2 && words.some((word) => lexicon.commonness(word) < 0.5 && !isNationality(word.folded));
}
