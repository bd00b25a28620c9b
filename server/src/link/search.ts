import type { Indexes } from '../knowledge/indexes';
import { LONGEST_NAME, nameKey } from '../knowledge/keys';
import { type Name, NAMING_WAYS } from '../knowledge/name';
import { joinFolded, wordsOf } from '../text/tokens';
import { similarity } from './formula';
import { findLeads } from './leads';
import type { ScoredEntity } from './linker';
import { type Lead, Origin } from './queries';
import { byScore } from './ranking';

function worth({ origin, sense }: Lead, exact: Name): number {
  const isNamed = origin === Origin.Exact && (sense.ways & NAMING_WAYS) !== 0;
  const prior = origin === Origin.Exact ? sense.count / (exact.count + 1) : 0;
  return (
    (isNamed ? (sense.isOwn ? 0.8 : 0.4) : origin === Origin.Shortened ? 0 : 0.15) +
    0.1 * prior +
    sense.popularity / 1280 +
    (sense.isOwn ? 0 : sense.popularity / 1280)
  );
}

/** Looks a name up for a user, who will choose among the answers. */
export async function searchEntities(query: string, indexes: Indexes, limit: number): Promise<ScoredEntity[]> {
  const words = wordsOf(query.slice(0, 500)).slice(0, LONGEST_NAME);
  const [{ exact, leads }] = await findLeads(indexes, [{ words, key: nameKey(words), qualified: undefined }], limit);
  const entities = await indexes.entities(leads.map(({ sense }) => sense.ref));
  const scored = leads.flatMap((lead) => {
    const entity = entities.get(lead.sense.ref);
    const isFar =
      lead.origin === Origin.Spelling && similarity(joinFolded(words), joinFolded(wordsOf(entity?.label ?? ''))) < 0.6;
    return entity && !isFar ? [{ entity, score: worth(lead, exact) }] : [];
  });
  const seen = new Set<string>();
  return scored
    .sort(byScore)
    .filter(({ entity }) => !seen.has(entity.uri) && seen.add(entity.uri))
    .slice(0, limit);
}
