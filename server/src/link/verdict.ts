import type { Finalist } from './finalist';
import type { Entry } from './ledger';
import type { Decision, ScoredEntity } from './linker';
import { withUri } from './ranking';
import { whyLinked, whyNil } from './reasons';

/** The second pass's verdict on a mention, with the first pass's other candidates after the finalists. */
export function verdictOf(
  { guess, fuller: fullerEntry, row }: Entry,
  finalists: readonly Finalist[],
  outcome: Decision['outcome'],
  confidence: number,
): Decision {
  const ranked: ScoredEntity[] = [];
  for (const { entity, score } of finalists) ranked.push({ entity, score: finalists.length > 1 ? score : confidence });
  for (const { entity } of guess.ranked) if (!withUri(finalists, entity.uri)) ranked.push({ entity, score: 0 });
  const best = finalists.at(0);
  const fuller = fullerEntry?.guess;
  const { topics } = row.draft;
  const explain = (): string[] => {
    if (!best || outcome !== 'link') return whyNil(best?.weighed, confidence);
    const { weighed, coherence, entity } = best;
    const fullerName = fuller?.ranked.at(0)?.entity.uri === entity.uri ? fuller.spot.text : undefined;
    return whyLinked({
      spot: guess.spot,
      best: weighed,
      coherence,
      field: guess.set.field,
      topics,
      fuller: fullerName,
    });
  };
  // A copy is no longer than it needs to be, and the editor keeps one for each mention.
  return { outcome, confidence, ranked: ranked.slice(), explain };
}
