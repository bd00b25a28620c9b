import type { Entry, Row } from './ledger';
import type { Decision, Spot } from './linker';
import { overrule } from './rulings';

/** A short name may stand for one that is itself short for another. */
const LONGEST_CHAIN = 4;

/** Applies the user's rulings, spreads the document's own links to the same name, and lets a short name inherit. */
function follow({ guess, own, kinship, fuller, linked }: Entry, depth: number): Decision {
  if (!own) throw new Error('A mention was not decided.');
  if (own.outcome === 'drop') return own;
  const source = guess.spot.ruling ? guess : (linked ?? guess);
  if (source.spot.ruling) return overrule(own, source.spot.ruling, source.ruled);
  const follows = kinship?.isSure || (kinship?.isSurname && own.outcome === 'nil');
  if (!fuller || !follows || depth === LONGEST_CHAIN) return own;
  const model = follow(fuller, depth + 1);
  // An acronym may be better known than its spelled-out name, and a son than the father with "Sr." after his name.
  const isBetterKnown = guess.spot.type === 'Person' ? guess.spot.words.length > 1 : model.outcome === 'nil';
  if (model.outcome === 'drop' || (isBetterKnown && own.outcome === 'link' && own.confidence > 0.9)) return own;
  return inherit(own, model, fuller.guess.spot);
}

function inherit(own: Decision, fuller: Decision, { text, type }: Spot): Decision {
  const explain = (): string[] => [`It is short for “${text}” in this document.`];
  if (fuller.outcome !== 'link') return { outcome: 'nil', confidence: 0, ranked: own.ranked, type, explain };
  const [best] = fuller.ranked;
  const others = own.ranked.filter(({ entity }) => entity.uri !== best.entity.uri);
  const ranked = [
    best,
    ...others.map(({ entity, score }) => ({ entity, score: Math.min(best.score, score * (1 - best.score)) })),
  ];
  return { outcome: 'link', confidence: fuller.confidence, ranked, type, explain };
}

function leansOnStale({ fuller }: Entry, depth: number): boolean {
  return fuller !== undefined && depth < LONGEST_CHAIN && (fuller.row.isStale || leansOnStale(fuller, depth + 1));
}

/** Gives the final decisions of each block, once the second pass has seen to the stale ones. */
export function followDocument(rows: readonly Row[]): (readonly Decision[])[] {
  const results = rows.map((row) => {
    if (row.isStale || (row.hasShortNames && row.entries.some((entry) => leansOnStale(entry, 0))))
      row.decisions = row.entries.map((entry) => follow(entry, 0));
    return row.decisions;
  });
  for (const row of rows) row.isStale = false;
  return results;
}
