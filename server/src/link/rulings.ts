import { titleOfUri } from '../../../shared/src/uris';
import type { Indexes, KnownEntity } from '../knowledge/indexes';
import type { Ruling } from '../knowledge/ruling';
import { CoarseType } from '../knowledge/types';
import type { Decision, Spot } from './linker';

/** The user may name an entity that no index holds. It then has only its URI and a label. */
function standIn(uri: string, label: string): KnownEntity {
  const nothing = { types: [], neighbours: [], topics: [], sameAs: [] };
  return { ref: -1, uri, label, description: '', type: CoarseType.Unknown, popularity: 0, pageRank: 0, ...nothing };
}

const NO_ENTITIES = new Map<Spot, KnownEntity>();

/** The entity of each mention that the user has linked. */
export async function ruledEntities(spots: readonly Spot[], indexes: Indexes): Promise<ReadonlyMap<Spot, KnownEntity>> {
  if (!spots.some(({ ruling }) => ruling?.action === 'link')) return NO_ENTITIES;
  const links = spots.flatMap((spot) => (spot.ruling?.action === 'link' ? [{ spot, ...spot.ruling }] : []));
  const found = await indexes.findByUri(links.map(({ uri }) => uri));
  return new Map(
    links.map(({ spot, uri, label }) => [spot, found.get(uri) ?? standIn(uri, label ?? titleOfUri(uri) ?? spot.text)]),
  );
}

const REASONS = {
  choice: 'You chose this entity.',
  link: 'The document links this name to it.',
  dictionary: "The profile's dictionary gives this link.",
};

/** Puts the user's word above the linker's, and keeps the other candidates on offer. */
export function overrule(decision: Decision, ruling: Ruling, entity: KnownEntity | undefined): Decision {
  if (ruling.action !== 'link' || !entity) {
    return {
      ...decision,
      outcome: 'nil',
      confidence: 0,
      explain: () => ['You said that it is not in the knowledge base.'],
    };
  }
  const others = decision.ranked
    .filter((other) => other.entity.uri !== entity.uri)
    .map((other) => ({ ...other, score: 0 }));
  return {
    outcome: 'link',
    confidence: 1,
    ranked: [{ entity, score: 1 }, ...others],
    explain: () => [REASONS[ruling.by]],
  };
}
