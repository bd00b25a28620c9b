import type { Indexes } from '../knowledge/indexes';
import { NAMING_WAYS, type Sense } from '../knowledge/name';
import { CoarseType } from '../knowledge/types';
import { TitleCue, titleCuesOf } from '../text/title-cues';
import { hasCapital } from '../text/words';
import type { Extraction, Extractor } from './extractor';
import type { Passage } from './passage';

/** Less than the tagger gives any span, so that a title yields to every other reading and is dropped without a cue. */
const DOUBTFUL = 0.01;

/** Proposes the titles in MusicBrainz that the tagger takes for ordinary words. Only the linker sees enough to judge them. */
export class MusicTitleExtractor implements Extractor {
  readonly #indexes: Indexes;

  constructor(indexes: Indexes) {
    this.#indexes = indexes;
  }

  extract({ tokens, matches, kind }: Passage): Extraction[] {
    const isTitle = ({ ref, type, ways }: Sense): boolean =>
      type === CoarseType.Work &&
      (ways & NAMING_WAYS) !== 0 &&
      this.#indexes.stores[this.#indexes.slotOf(ref)].info.kind === 'musicbrainz';
    return matches
      .filter(
        ({ first, last, name }) =>
          hasCapital(tokens[first].word) &&
          hasCapital(tokens[last].word) &&
          titleCuesOf(tokens, first, last, kind === 'heading') & ~TitleCue.Exclaimed &&
          name.senses().some(isTitle),
      )
      .map(({ first, last }): Extraction => ({ first, last, kind: 'entity', probability: DOUBTFUL }))
      .sort((a, b) => a.first - b.first || b.last - a.last);
  }
}
