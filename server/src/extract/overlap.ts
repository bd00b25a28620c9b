import { sortSmall } from '../../../shared/src/sort-small';
import type { Lexicon } from '../model/lexicon';
import type { Extraction } from './extractor';
import { withoutLookAlikes } from './look-alikes';
import { matchAt, type Passage } from './passage';

/** Leaves no two extractions overlapping. It gets each extractor's results, in order of priority, and returns text order. */
export type OverlapResolver = (
  found: readonly (readonly Extraction[])[],
  passage: Passage,
  lexicon: Lexicon,
) => Extraction[];

const length = ({ first, last }: Extraction): number => last - first;

const byFirst = (a: Extraction, b: Extraction): number => a.first - b.first;
const byProbability = (a: Extraction, b: Extraction): number => b.probability - a.probability;

function takeInOrder(extractions: readonly Extraction[], passage: Passage): Extraction[] {
  const taken = new Array<boolean>(passage.tokens.length);
  const kept: Extraction[] = [];
  for (const extraction of extractions) {
    const { first, last } = extraction;
    let free = first;
    while (free <= last && !taken[free]) free++;
    if (free <= last) continue;
    for (let i = first; i <= last; i++) taken[i] = true;
    kept.push(extraction);
  }
  return sortSmall(kept, byFirst);
}

function vote(group: readonly Extraction[], found: readonly (readonly Extraction[])[]): string | undefined {
  const votes = found.flatMap(
    (own) =>
      group.filter((item) => item.type && own.includes(item)).sort((a, b) => length(b) - length(a))[0]?.type ?? [],
  );
  const count = (type: string): number => votes.filter((other) => other === type).length;
  // The sort is stable, so the extractors' priority breaks ties.
  return votes.sort((a, b) => count(b) - count(a))[0];
}

/** The paper's way: overlapping spans merge into their union, and each extractor casts one vote for its type. */
export const mergeOverlaps: OverlapResolver = (found, passage) => {
  const all = found.flat();
  const groups: Extraction[][] = [];
  let end = -1;
  for (const extraction of all.filter(({ kind }) => kind === 'entity').sort(byFirst)) {
    if (extraction.first > end) groups.push([]);
    groups[groups.length - 1].push(extraction);
    end = Math.max(end, extraction.last);
  }
  const unions = groups.map((group): Extraction => {
    const [{ first }, last] = [group[0], Math.max(...group.map((item) => item.last))];
    const ruling = group.find((item) => item.ruling && item.first === first && item.last === last)?.ruling;
    return { first, last, kind: 'entity', probability: 1, type: vote(group, found), ruling };
  });
  const dates = all.filter(({ kind }) => kind === 'date');
  const outsideDates = unions.filter(
    ({ first, last }) => !dates.some((date) => date.first <= first && last <= date.last),
  );
  return takeInOrder([...outsideDates, ...dates, ...all.filter(({ kind }) => kind === 'number')], passage);
};

/** Whether a user's term is only a part of a longer name or a date here, as "Mercury" is of "Freddie Mercury". */
function isPartOfName(term: Extraction, all: readonly Extraction[], passage: Passage): boolean {
  return all.some((other) => {
    if (other.first > term.first || term.last > other.last || length(other) === length(term)) return false;
    if (other.kind === 'date') return true;
    if (!other.typeScores || other.probability <= 0.5) return false;
    const isKnown = (matchAt(passage, other.first, other.last)?.name.popularity ?? -1) > 0;
    return term.ruling !== undefined || other.type === 'Person' || isKnown;
  });
}

/** The default: what the user has named comes first, the longest before the rest, and then the likeliest. */
export const preferLikeliest: OverlapResolver = (found, passage, lexicon) => {
  const proposed: Extraction[] = [];
  for (const own of found) for (const extraction of own) proposed.push(extraction);
  const all = withoutLookAlikes(proposed, passage, lexicon);
  if (all.length < 2) return all;
  if (!all.some(({ isCertain }) => isCertain)) return takeInOrder(sortSmall(all, byProbability), passage);
  const certain = all.filter((item) => item.isCertain && !isPartOfName(item, all, passage));
  const others = all.filter((item) => !item.isCertain);
  certain.sort((a, b) => length(b) - length(a));
  return takeInOrder(certain.concat(others.sort(byProbability)), passage);
};
