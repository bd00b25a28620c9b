import type { Indexes } from '../knowledge/indexes';
import { type Name, NAMING_WAYS } from '../knowledge/name';
import { joinFolded } from '../text/tokens';
import { type Lead, leadsOf, Origin, queriesOf, type Query, type Wanted } from './queries';

const MOST_BY_TEXT = 4;

export interface Findings {
  readonly queries: readonly Query[];
  readonly answers: readonly Name[];
  readonly leads: Lead[];
}

/** Asks the indexes about a batch of mentions. Full text is searched only for those that are no entity's own name. */
export async function findLeads(indexes: Indexes, spots: readonly Wanted[]): Promise<Findings[]> {
  const asked = spots.map(queriesOf);
  const keys: number[] = [];
  for (const queries of asked) for (const { key } of queries) keys.push(key);
  const names = await indexes.lookUp(keys);
  let next = 0;
  const findings = asked.map((queries, i) => {
    const answers = names.slice(next, (next += queries.length));
    return { queries, answers, leads: leadsOf(spots[i], queries, answers) };
  });
  if (!indexes.stores.some(({ info }) => info.textColumns)) return findings;

  const unnamed = [...spots.keys()].filter((i) => (findings[i].answers[0].ways & NAMING_WAYS) === 0);
  const found = await indexes.searchText(
    unnamed.map((i) => joinFolded(spots[i].words)),
    MOST_BY_TEXT,
  );
  unnamed.forEach((at, i) => findings[at].leads.push(...found[i].map((sense) => ({ origin: Origin.Text, sense }))));
  return findings;
}
