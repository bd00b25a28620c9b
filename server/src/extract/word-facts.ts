import { codeAt } from '../../../shared/src/characters';
import { type Lexicon, Trait } from '../model/lexicon';
import { mix } from '../text/hash';
import { List } from '../text/word-lists';
import { hasCapital, isIn, Shape, type Word } from '../text/words';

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

/** The lists that the tagger knows of. Trained weights depend on their order. */
const KNOWN_LISTS = List.NamesakeGivenName * 2 - 1;

/** The number of the first list that a word is in, from 1, or 0. */
function listOf(word: Word): number {
  const lists = word.lists & KNOWN_LISTS & (hasCapital(word) ? -1 : ~List.NamesakeGivenName);
  return 32 - Math.clz32(lists & -lists);
}

/** `MAX_SIZE` is code, `Node.js` a program and `O'Toole` a person. */
function markOf(text: string): number {
  if (!/[_.]|^[ODM]/.test(text)) return 0;
  return text.includes('_') ? 1 : /\.[a-z]/.test(text) ? 2 : /^(?:[OD]['’]|Ma?c)\p{Lu}\p{Ll}/u.test(text) ? 3 : 0;
}

function endingOf(folded: string): number {
  let ending = 0;
  for (let i = folded.length - 1; i >= folded.length - 3; i--) ending = mix(ending, i < 0 ? 0 : codeAt(folded, i));
  return ending;
}

export function factsOf(word: Word, lexicon: Lexicon): WordFacts {
  const { shape, folded, hash } = word;
  if (shape === Shape.Punctuation || shape === Shape.Clitic) return markFacts(hash);
  const entry = lexicon.entry(word);
  const frequency = lexicon.trait(entry, Trait.Frequency);
  const spelling = lexicon.trait(entry, Trait.Spelling);
  const list = listOf(word);
  const commonness = Math.min(3, Math.floor(lexicon.commonness(word) * 4));
  const size =
    shape === Shape.Upper || shape === Shape.Digits ? Math.min(5, folded.length) : folded.length === 1 ? 1 : 0;
  const mark = markOf(word.text);
  const look = size + 8 * mark;
  const usage = mix(mix(shape, lexicon.trait(entry, Trait.LowerCase)), Math.min(3, frequency >> 2));
  const isKnown =
    frequency >= KNOWN_FREQUENCY &&
    (commonness > 0 || (list > 0 && !isIn(word, List.NamesakeGivenName)) || shape !== Shape.Capitalised);
  const capital = hasCapital(word) ? 1 : 0;
  return {
    identity: mark === 0 && (isKnown || shape === Shape.Upper) ? mix(hash, capital) : mix(shape, look),
    cluster: mix(shape, lexicon.trait(entry, capital ? Trait.CapitalCluster : Trait.LowerCluster)),
    lowerCluster: lexicon.trait(entry, Trait.LowerCluster),
    kind: mix(mix(mix(usage, spelling), list), look),
    roughKind: shape === Shape.Lower && list > 0 ? hash : mix(shape * 8 + commonness, word.topic === 0 ? -1 : list),
    name: mix(lexicon.trait(entry, Trait.PersonName) * 64 + lexicon.trait(entry, Trait.NameType), capital),
    ending: frequency >= KNOWN_FREQUENCY || shape === Shape.Digits ? 0 : endingOf(folded),
    commonness,
    isEnglish: spelling & 1 ? frequency > 3 && commonness > 1 : frequency >= KNOWN_FREQUENCY + 6,
  };
}
