import { CoarseType } from '../../server/src/knowledge/types';
import { Trait, TRAITS } from '../../server/src/model/lexicon';
import { detach } from '../../server/src/text/cache';
import type { Token } from '../../server/src/text/tokens';
import { hasCapital, Shape, type Word } from '../../server/src/text/words';

class Counts {
  all = 0;
  lower = 0;
  capital = 0;
  upper = 0;
  dictionary = 0;
  given = 0;
  surname = 0;
  /** By coarse type: names that hold the word, then names that end with it. */
  readonly names = new Array<number>(14).fill(0);
}

function level(value: number, steps: readonly number[]): number {
  return steps.filter((step) => value >= step).length;
}

/** The type of most of the names, if there is one. */
function dominant(counts: readonly number[]): number {
  const top = Math.max(...counts);
  return top >= 2 && top * 1.8 > counts.reduce((sum, count) => sum + count) ? counts.indexOf(top) : 0;
}

/** Counts how words are written, and in which names they stand. */
export class WordCounts {
  readonly #words = new Map<string, Counts>();

  addText(tokens: readonly Token[], weight: number): void {
    tokens.forEach(({ word }, i) => {
      if (word.folded === '' || word.shape === Shape.Digits) return;
      const counts = this.#of(word);
      counts.all += weight;
      if (word.shape === Shape.Lower) counts.lower += weight;
      else if (word.shape === Shape.Upper) counts.upper += weight;
      // A capital says nothing at the start of a sentence.
      if (hasCapital(word) && i > 0 && !/^[.!?:"“]/.test(tokens[i - 1].word.text)) counts.capital += weight;
    });
  }

  addDictionaryWord(word: Word): void {
    this.#of(word).dictionary |= hasCapital(word) ? 2 : 1;
  }

  addName(words: readonly Word[], type: CoarseType): void {
    words.forEach((word, i) => {
      if (!hasCapital(word)) return;
      const counts = this.#of(word);
      const isLast = i === words.length - 1;
      counts.names[type]++;
      if (isLast) counts.names[7 + type]++;
      if (type !== CoarseType.Person || words.length < 2 || words.length > 3) return;
      if (i === 0) counts.given++;
      else if (isLast) counts.surname++;
    });
  }

  /** The traits of the words that were seen often enough, without their clusters, by folded form. */
  traits(): Map<string, number[]> {
    const rows = new Map<string, number[]>();
    for (const [folded, { all, lower, capital, upper, dictionary, given, surname, names }] of this.#words) {
      const inNames = names.slice(0, 7).reduce((sum, count) => sum + count);
      if (all < 5 && dictionary === 0 && given + surname < 2) continue;
      const row = new Array<number>(TRAITS).fill(0);
      const nameLevel = (count: number): number =>
        count * 8 < inNames ? Math.min(1, count) : level(count, [1, 4, 25]);
      row[Trait.Frequency] = Math.floor(Math.log2(all + 1));
      if (lower + capital >= 3)
        row[Trait.LowerCase] = 1 + level(lower / (lower + capital), [0.02, 0.1, 0.25, 0.45, 0.65, 0.8, 0.93]);
      row[Trait.Spelling] = dictionary | (upper * 2 > all ? 4 : 0);
      row[Trait.PersonName] = nameLevel(given) | (nameLevel(surname) << 2);
      row[Trait.NameType] = dominant(names.slice(0, 7)) | (dominant(names.slice(7)) << 3);
      rows.set(folded, row);
    }
    return rows;
  }

  #of({ folded }: Word): Counts {
    let counts = this.#words.get(folded);
    if (!counts) this.#words.set(detach(folded), (counts = new Counts()));
    return counts;
  }
}
