import type { KnownEntity } from '../knowledge/indexes';
import type { Features } from '../model/network';
import type { Weighed } from './guess';
import type { Entry } from './ledger';
import { Clue, damp, describeCandidate, logit } from './link-features';
import type { Coherence } from './neighbourhood';
import { hasOrigin } from './prospects';
import { Origin } from './queries';

/** A candidate that the first pass has left a chance, with what the rest of the document says for it. */
export interface Finalist {
  readonly weighed: Weighed;
  readonly entity: KnownEntity;
  readonly coherence: Coherence;
  readonly windowWords: number;
  readonly windowTitle: number;
  readonly windowCosine: number;
  /** A rough sum of what the context says for it, and the highest such sum among its rivals. */
  readonly support: number;
  rivalSupport: number;
  score: number;
}

export function describeFinalist({ guess: { spot, set }, fuller }: Entry, finalist: Finalist, out: Features): void {
  const { weighed, coherence } = finalist;
  const isLate = hasOrigin(weighed.candidate, Origin.Neighbour) || hasOrigin(weighed.candidate, Origin.Fuller);
  describeCandidate(spot, weighed, set.field, out);
  if (isLate) out.choice(Clue.FirstScore, weighed.candidate.origins >> Origin.Neighbour);
  else out.amount(Clue.FirstLogit, logit(weighed.score));
  out.amount(Clue.FirstScore, weighed.score);
  out.amount(Clue.Linked, damp(2 * coherence.linked));
  out.amount(Clue.ClosestLinked, coherence.closestLinked);
  out.amount(Clue.SharedNeighbours, damp(coherence.sharedNeighbours));
  out.amount(Clue.SharedTopics, damp(coherence.sharedTopics));
  out.amount(Clue.SameClass, coherence.sameClass);
  out.amount(Clue.SameEntity, damp(2 * coherence.sameEntity));
  out.amount(Clue.SameName, Math.tanh(coherence.sameName));
  out.amount(Clue.EntityCosine, coherence.cosine);
  // What speaks for a candidate counts only as far as it does not speak for a rival too.
  out.amount(Clue.Lead, damp(finalist.support) - damp(finalist.rivalSupport));
  out.amount(Clue.WindowWords, damp(finalist.windowWords));
  out.amount(Clue.WindowTitle, damp(finalist.windowTitle));
  out.amount(Clue.WindowCosine, finalist.windowCosine);
  const inherited = fuller?.guess.ranked.at(0);
  if (inherited?.entity.uri === finalist.entity.uri) out.amount(Clue.IsFuller, 0.5 + inherited.score);
}
