import { type Lexicon, Trait } from '../model/lexicon';
import { mix } from '../text/hash';
import {
  COMPANY_SUFFIXES,
  HONORIFICS,
  isNationality,
  MONTHS,
  NAME_PARTICLES,
  NAMESAKE_GIVEN_NAMES,
  WEEKDAYS,
} from '../text/word-lists';
import { hasCapital, Shape, type Word } from '../text/words';

/** Words rarer than this are known by their statistics alone, so that the tagger does not learn names by heart. */
const KNOWN_FREQUENCY = 8;

/** What the tagger knows of one spelling. */
export interface WordFacts {
  /** The word itself if it is common, else its kind. */
  readonly identity: number;
  readonly cluster: number;
  readonly lowerCluster: number;
  /** Its shape, how often it is in lower case, its frequency, and the lists that it is in. */
  readonly kind: number;
  readonly roughKind: number;
  readonly name: number;
  readonly ending: number;
  /** From 0 to 3. */
  readonly commonness: number;
  readonly isEnglish: boolean;
}

function markFacts(hash: number): WordFacts {
  return {
    identity: hash,
    cluster: hash,
    lowerCluster: 1,
    kind: hash,
    roughKind: hash,
    name: 1,
    ending: 1,
    commonness: 3,
    isEnglish: true,
  };
}

/** What stands beyond either end of a passage. */
export const EDGE = markFacts(1);

function listOf(word: Word): number {
  const { folded } = word;
  const isCalendar = MONTHS.includes(folded) || WEEKDAYS.has(folded);
  return (
    [
      isNationality(folded),
      isCalendar,
      HONORIFICS.has(folded),
      COMPANY_SUFFIXES.has(folded),
      NAME_PARTICLES.has(folded),
      hasCapital(word) && NAMESAKE_GIVEN_NAMES.has(folded),
    ].indexOf(true) + 1
  );
}

export function factsOf(word: Word, lexicon: Lexicon): WordFacts {
  const { shape, folded, hash } = word;
  if (shape === Shape.Punctuation || shape === Shape.Clitic) return markFacts(hash);
  const entry = lexicon.entry(word);
  const trait = (name: Trait): number => lexicon.trait(entry, name);
  const frequency = trait(Trait.Frequency);
  const list = listOf(word);
  const commonness = Math.min(3, Math.floor(lexicon.commonness(word) * 4));
  const size =
    shape === Shape.Upper || shape === Shape.Digits ? Math.min(5, folded.length) : folded.length === 1 ? 1 : 0;
  // `MAX_SIZE` is code, `Node.js` a program and `O'Toole` a person.
  const mark = word.text.includes('_')
    ? 1
    : /\.[a-z]/.test(word.text)
      ? 2
      : /^(?:[OD]['’]|Ma?c)\p{Lu}\p{Ll}/u.test(word.text)
        ? 3
        : 0;
  const kind = [
    shape,
    trait(Trait.LowerCase),
    Math.min(3, frequency >> 2),
    trait(Trait.Spelling),
    list,
    size + 8 * mark,
  ].reduce(mix);
  const isKnown =
    frequency >= KNOWN_FREQUENCY &&
    (commonness > 0 || (list > 0 && !NAMESAKE_GIVEN_NAMES.has(folded)) || shape !== Shape.Capitalised);
  return {
    identity:
      mark === 0 && (isKnown || shape === Shape.Upper)
        ? mix(hash, Number(hasCapital(word)))
        : mix(shape, size + 8 * mark),
    cluster: mix(shape, trait(hasCapital(word) ? Trait.CapitalCluster : Trait.LowerCluster)),
    lowerCluster: trait(Trait.LowerCluster),
    kind,
    roughKind: shape === Shape.Lower && list > 0 ? hash : mix(shape * 8 + commonness, word.topic === 0 ? -1 : list),
    name: mix(trait(Trait.PersonName) * 64 + trait(Trait.NameType), Number(hasCapital(word))),
    ending:
      frequency >= KNOWN_FREQUENCY || shape === Shape.Digits
        ? 0
        : [-1, -2, -3].reduce((sum, i) => mix(sum, folded.charCodeAt(folded.length + i) | 0), 0),
    commonness,
    isEnglish: (trait(Trait.Spelling) & 1) === 1 ? frequency > 3 && commonness > 1 : frequency >= KNOWN_FREQUENCY + 6,
  };
}
