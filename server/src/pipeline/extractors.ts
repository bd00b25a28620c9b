import { DateExtractor } from '../extract/date';
import { DictionaryExtractor } from '../extract/dictionary';
import type { Extractor } from '../extract/extractor';
import { MusicTitleExtractor } from '../extract/music-titles';
import { NumberExtractor } from '../extract/number';
import { QuotedTitleExtractor } from '../extract/quoted-title';
import type { Indexes } from '../knowledge/indexes';
import type { SpotterSettings } from './spotter';

type Maker = (settings: SpotterSettings, tagger: Extractor, indexes: Indexes) => Extractor | undefined;

const registry = <Name extends string>(makers: Record<Name, Maker>): Record<Name, Maker> => makers;

/** The extractors that a profile may list. The tagger is made beforehand, since it also types the others' mentions. */
export const EXTRACTORS = registry({
  dictionary: ({ profile, lexicon, method }) =>
    new DictionaryExtractor(profile.dictionary, lexicon, method === 'paper'),
  pos: ({ pos }) => pos,
  ner: (_, tagger) => tagger,
  title: () => new QuotedTitleExtractor(),
  music: (_, __, indexes) =>
    indexes.stores.some(({ info }) => info.kind === 'musicbrainz') ? new MusicTitleExtractor(indexes) : undefined,
  date: () => new DateExtractor(),
  number: () => new NumberExtractor(),
});

export type ExtractorName = keyof typeof EXTRACTORS;
export const EXTRACTOR_NAMES = Object.keys(EXTRACTORS) as ExtractorName[];
