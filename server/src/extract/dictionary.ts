import { Casing, casingOf, fitsCasing } from '../knowledge/keys';
import { NAMING_WAYS } from '../knowledge/name';
import { COARSE_TYPE_NAMES } from '../knowledge/types';
import type { Lexicon } from '../model/lexicon';
import { wordsBetween } from '../text/tokens';
import { List } from '../text/word-lists';
import { hasCapital, isIn, type Word } from '../text/words';
import type { Extraction, Extractor } from './extractor';
import { type NameMatch, type Passage, tokensIn } from './passage';
import { Terms } from './terms';

/** What a dictionary says of a name. */
export interface Meaning {
  readonly type?: string;
  readonly uri?: string;
}

/** A name in a profile's dictionary file, or all the file's regular expressions. */
export interface DictionaryEntry extends Meaning {
  readonly pattern: string | ((text: string) => Iterable<[start: number, end: number, meaning: Meaning]>);
}

const CASINGS = [Casing.Lower, Casing.Capitalised, Casing.Upper, Casing.Mixed];

/** Whether words are a term of the user's own vocabulary, in a case that matches. */
export function isOwnTerm(ownCasings: number, words: readonly Word[]): boolean {
  return (
    ownCasings !== 0 && CASINGS.some((casing) => ownCasings & (1 << casing) && fitsCasing(casing, casingOf(words)))
  );
}

/** Finds the entries of a dictionary file and the names in the indexes. */
export class DictionaryExtractor implements Extractor {
  readonly #terms = new Terms<DictionaryEntry>();
  readonly #expressions: DictionaryEntry[] = [];
  readonly #lexicon: Lexicon;
  readonly #reportsEveryName: boolean;

  /**
   * Without `reportsEveryName`, only the user's own terms are reported from the indexes: the tagger weighs the other
   * names, which it sees as features.
   */
  constructor(entries: readonly DictionaryEntry[], lexicon: Lexicon, reportsEveryName: boolean) {
    for (const entry of entries) {
      if (typeof entry.pattern === 'string') this.#terms.add(entry.pattern, entry);
      else this.#expressions.push(entry);
    }
    this.#lexicon = lexicon;
    this.#reportsEveryName = reportsEveryName;
  }

  extract(passage: Passage): Extraction[] {
    const found = this.#terms.find(passage).map(({ first, last, value }) => fromEntry(first, last, value));
    for (const entry of this.#expressions) {
      for (const [start, end, meaning] of typeof entry.pattern === 'string' ? [] : entry.pattern(passage.text)) {
        const range = tokensIn(passage, start, end);
        // A match inside a word, such as "Ann" in "Annual", is not a mention.
        const isWhole = range && passage.tokens[range.first].start >= start && passage.tokens[range.last].end <= end;
        if (isWhole) found.push(fromEntry(range.first, range.last, meaning));
      }
    }
    for (const match of passage.matches) {
      const { first, last, name } = match;
      const isCertain = name.ownCasings !== 0 && isOwnTerm(name.ownCasings, wordsBetween(passage.tokens, first, last));
      if (isCertain || (this.#reportsEveryName && this.#isProperName(passage, match))) {
        found.push({ first, last, kind: 'entity', probability: 1, type: COARSE_TYPE_NAMES[name.type - 1], isCertain });
      }
    }
    return found;
  }

  /** A large index has nearly every word as a name, so one of the words must be a proper noun. */
  #isProperName({ tokens }: Passage, { first, last, name }: NameMatch): boolean {
    const isProper = (word: Word): boolean =>
      hasCapital(word) && this.#lexicon.commonness(word) < 0.4 && !isIn(word, List.Nationality | List.Calendar);
    const hasEdges = hasCapital(tokens[first].word) && hasCapital(tokens[last].word) && tokens[first].word.topic !== 0;
    return (name.ways & NAMING_WAYS) !== 0 && hasEdges && wordsBetween(tokens, first, last).some(isProper);
  }
}

function fromEntry(first: number, last: number, { type, uri }: Meaning): Extraction {
  return {
    first,
    last,
    kind: 'entity',
    probability: 1,
    type,
    isCertain: true,
    ruling: uri ? { action: 'link', uri, by: 'dictionary' } : undefined,
  };
}
