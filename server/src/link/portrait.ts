import { splitTitle } from '../knowledge/entity';
import type { KnownEntity } from '../knowledge/indexes';
import type { TypeScheme } from '../knowledge/type-scheme';
import { type Lexicon, Trait } from '../model/lexicon';
import { hashText } from '../text/hash';
import { wordsOf } from '../text/tokens';
import { hasCapital, Shape, type Word } from '../text/words';

/** What the linker works out about an entity once, whichever mention it is a candidate for. */
export interface Portrait {
  /** The scheme that `label` belongs to. */
  readonly scheme: TypeScheme;
  /** The words of its label, without the qualifier. */
  readonly words: readonly Word[];
  /** The topics of its label's qualifier. */
  readonly qualifier: readonly number[];
  /** 0 without a qualifier, 1 with one in parentheses, 2 with one after a comma. */
  readonly qualifierForm: number;
  /** Those of its whole label. */
  readonly titleTopics: readonly number[];
  /** Those of its description and its qualifier. */
  readonly topics: readonly number[];
  readonly vector: readonly number[];
  /** Its type among the tagger's labels; -1 if it has none, -2 if the tagger does not know it. */
  readonly label: number;
  readonly classHash: number;
  /** What its label looks like, which hints at the type of an entity without one. */
  readonly look: number;
  /** From 0 to 1, how much its label looks like a common noun. */
  readonly commonness: number;
}

const NO_TOPICS: readonly number[] = [];

const topicsIn = (words: readonly Word[]): number[] => words.map(({ topic }) => topic).filter(Boolean);

function hasLaterCapital(words: readonly Word[]): boolean {
  for (let i = 1; i < words.length; i++) if (hasCapital(words[i])) return true;
  return false;
}

export class Portraits {
  readonly #lexicon: Lexicon;
  readonly #scheme: TypeScheme;

  constructor(lexicon: Lexicon, scheme: TypeScheme) {
    this.#lexicon = lexicon;
    this.#scheme = scheme;
  }

  of(entity: KnownEntity): Portrait {
    const known = entity.memo as Portrait | undefined;
    return known?.scheme === this.#scheme ? known : (entity.memo = this.#draw(entity));
  }

  #draw(entity: KnownEntity): Portrait {
    const lexicon = this.#lexicon;
    const title = splitTitle(entity.label);
    const words = wordsOf(title.name);
    const qualifier = title.qualifier === '' ? NO_TOPICS : topicsIn(wordsOf(title.qualifier));
    const type = this.#scheme.typeOf(entity);
    const label = type === undefined ? -1 : this.#scheme.labels.indexOf(type);
    const first = words.at(0);
    const last = words.at(-1);
    const isGivenName = first && words.length > 1 && (lexicon.trait(lexicon.entry(first), Trait.PersonName) & 3) > 1;
    const ending = !last || last.shape === Shape.Lower ? 7 : lexicon.trait(lexicon.entry(last), Trait.NameType) >> 3;
    const nameTopics = words.map(({ topic }) => topic);
    const topics = qualifier.length > 0 ? entity.topics.concat(qualifier) : entity.topics;
    return {
      scheme: this.#scheme,
      words,
      qualifier,
      qualifierForm: title.qualifier === '' ? 0 : entity.label.endsWith(')') ? 1 : 2,
      titleTopics: qualifier.length > 0 ? qualifier.concat(nameTopics) : nameTopics,
      topics,
      vector: lexicon.vector(entity.topics.length > 0 ? topics : topics.concat(nameTopics)),
      label: type !== undefined && label < 0 ? -2 : label,
      classHash: entity.types.length > 0 ? hashText(entity.types[0]) : 0,
      look: ending * 4 + (isGivenName ? 2 : 0) + (first?.shape === Shape.Digits ? 1 : 0),
      commonness: first && !hasLaterCapital(words) ? lexicon.commonness(first) : 0,
    };
  }
}
