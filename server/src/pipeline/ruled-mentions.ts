import type { Choice } from '../../../shared/src/annotation';
import { canonicalUri, isMusicBrainzUri, titleOfUri } from '../../../shared/src/uris';
import type { Extraction, Extractor } from '../extract/extractor';
import { type Passage, tokensIn } from '../extract/passage';
import { Terms } from '../extract/terms';
import type { Ruling } from '../knowledge/ruling';
import { type Block, type Prose, targetOf } from '../text/blocks';
import { wordsBetween, wordsOf } from '../text/tokens';

/** A link in the text that names an entity of DBpedia, Wikipedia or MusicBrainz. Its offsets are its label's. */
export interface EntityLink {
  readonly start: number;
  readonly end: number;
  readonly uri: string;
}

const NONE: readonly EntityLink[] = [];

export function entityLinks({ links }: Block, prose: Prose): readonly EntityLink[] {
  if (links.length === 0) return NONE;
  return links.flatMap((link) => {
    const uri = canonicalUri(targetOf(link, prose)?.replace(/#.*/, '') ?? '');
    const title = titleOfUri(uri);
    return isMusicBrainzUri(uri) || (title !== undefined && !/^\w+:\S/.test(title)) ? [{ ...link.label, uri }] : [];
  });
}

/** Takes a link's label for a mention of its target, if it is a name: the tagger says so, or the title has its words. */
export function linkedExtractions(
  passage: Passage,
  links: readonly EntityLink[],
  found: readonly Extraction[],
): Extraction[] {
  return links.flatMap(({ start, end, uri }): Extraction[] => {
    const range = tokensIn(passage, start, end);
    if (!range) return [];
    const title = wordsOf(titleOfUri(uri) ?? '').map(({ hash }) => hash);
    const words = wordsBetween(passage.tokens, range.first, range.last);
    const isName = found.some(
      ({ first, last, kind }) => kind === 'entity' && first === range.first && last === range.last,
    );
    if (!isName && !(words.length > 0 && words.every(({ hash }) => title.includes(hash)))) return [];
    return [{ ...range, kind: 'entity', probability: 1, isCertain: true, ruling: { action: 'link', uri, by: 'link' } }];
  });
}

const extractors = new WeakMap<readonly Choice[], Extractor>();

/** Finds the names on which the user has ruled. Of two choices for one name, the later holds. The list must not change. */
export function choiceExtractor(choices: readonly Choice[]): Extractor {
  const extractor = extractors.get(choices) ?? newExtractor(choices);
  extractors.set(choices, extractor);
  return extractor;
}

function newExtractor(choices: readonly Choice[]): Extractor {
  const terms = new Terms<Ruling>();
  for (const choice of choices) {
    terms.add(
      choice.name,
      choice.action === 'link'
        ? { action: 'link', uri: canonicalUri(choice.uri), label: choice.label, by: 'choice' }
        : { action: choice.action },
    );
  }
  return {
    extract: (passage) =>
      terms.find(passage).map(({ first, last, value }) => ({
        first,
        last,
        kind: 'entity',
        probability: 1,
        isCertain: true,
        ruling: value,
      })),
  };
}
