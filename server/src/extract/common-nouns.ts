import type { Indexes } from '../knowledge/indexes';
import { NAMING_WAYS } from '../knowledge/name';
import { CoarseType } from '../knowledge/types';
import { Shape } from '../text/words';
import type { Extraction, RemoteExtractor } from './extractor';
import type { Passage } from './passage';

/** Finds common nouns, such as "malaria", whose best-known sense is of one of the classes that a profile asks for. */
export class CommonNounExtractor implements RemoteExtractor {
  readonly #indexes: Indexes;
  readonly #classes: readonly string[];

  constructor(indexes: Indexes, classes: readonly string[]) {
    this.#indexes = indexes;
    this.#classes = classes;
  }

  async extract(passages: readonly Passage[]): Promise<Extraction[][]> {
    const nouns = passages.map(({ tokens, matches }) =>
      matches.flatMap(({ first, last, name }) => {
        if (name.type !== CoarseType.Other || tokens[last].word.shape !== Shape.Lower || tokens[last].word.topic === 0)
          return [];
        const sense = name
          .senses()
          .find(({ ways, popularity }) => ways & NAMING_WAYS && popularity === name.popularity);
        return sense ? [{ first, last, ref: sense.ref }] : [];
      }),
    );
    const entities = await this.#indexes.entities(nouns.flat().map(({ ref }) => ref));
    return nouns.map((found) =>
      found.flatMap(({ first, last, ref }): Extraction[] => {
        const entity = entities.get(ref);
        if (!entity?.types.some((name) => this.#classes.includes(name))) return [];
        return [
          {
            first,
            last,
            kind: 'entity',
            probability: 1,
            isCertain: true,
            ruling: { action: 'link', uri: entity.uri, by: 'dictionary' },
          },
        ];
      }),
    );
  }
}
