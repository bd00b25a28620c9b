import type { Extraction } from './extractor';
import { matchAt, type Passage } from './passage';

/** Leaves no two extractions overlapping. It gets each extractor's results, in order of priority, and returns text order. */
export type OverlapResolver = (found: readonly (readonly Extraction[])[], passage: Passage) => Extraction[];

const length = ({ first, last }: Extraction): number => last - first;

function takeInOrder(extractions: readonly Extraction[], passage: Passage): Extraction[] {
  const taken = new Uint8Array(passage.tokens.length);
  const kept = extractions.filter(({ first, last }) => {
    for (let i = first; i <= last; i++) if (taken[i]) return false;
    taken.fill(1, first, last + 1);
    return true;
  });
  return kept.sort((a, b) => a.first - b.first);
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
  for (const extraction of all.filter(({ kind }) => kind === 'entity').sort((a, b) => a.first - b.first)) {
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

/** Whether a user's term is only a part of a longer name here, as "Mercury" is of "Freddie Mercury". */
function isPartOfName(term: Extraction, all: readonly Extraction[], passage: Passage): boolean {
  return all.some((other) => {
    const holds =
      other.typeScores &&
      other.probability > 0.5 &&
      other.first <= term.first &&
      term.last <= other.last &&
      length(other) > length(term);
    return (
      holds &&
      (term.ruling !== undefined ||
        other.type === 'Person' ||
        (matchAt(passage, other.first, other.last)?.name.popularity ?? -1) > 0)
    );
  });
}

/** The default: what the user has named comes first, the longest before the rest, and then the likeliest. */
export const preferLikeliest: OverlapResolver = (found, passage) => {
  const all = ([] as Extraction[]).concat(...found);
  if (all.length < 2) return all;
  const certain = all.filter((item) => item.isCertain && !isPartOfName(item, all, passage));
  const others = all.filter((item) => !item.isCertain);
  certain.sort((a, b) => length(b) - length(a));
  return takeInOrder(certain.concat(others.sort((a, b) => b.probability - a.probability)), passage);
};
