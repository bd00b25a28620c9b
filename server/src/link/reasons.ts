import { Role } from '../knowledge/entity';
import { way } from '../knowledge/name';
import { Part } from '../knowledge/postings';
import { hasOrigin } from './prospects';
import type { Weighed } from './guess';
import type { Field } from './link-features';
import type { Spot } from './linker';
import type { Coherence } from './neighbourhood';
import { Origin } from './queries';
import { wordsOf } from '../text/tokens';

/** What the second pass knew of a mention's best candidate. */
export interface Evidence {
  readonly spot: Spot;
  readonly best: Weighed;
  readonly field: Field;
  readonly coherence: Coherence;
  readonly topics: readonly number[];
  /** The fuller name in the document that means the same entity. */
  readonly fuller: string | undefined;
}

const OTHER_ORIGINS: [Origin, string][] = [
  [Origin.Variant, 'is a variant of its name'],
  [Origin.Shortened, 'holds its name'],
  [Origin.Acronym, 'matches its initials'],
  [Origin.Spelling, 'is spelt almost as its name is'],
  [Origin.Text, 'is in its description'],
];

function howFound({ spot, best: { candidate } }: Evidence): string {
  const isWay = (role: Role): boolean => (candidate.ways & (way(role, Part.Whole) | way(role, Part.Bare))) !== 0;
  if (hasOrigin(candidate, Origin.Qualified)) return 'and the words after it are its full name';
  if (!hasOrigin(candidate, Origin.Exact))
    return OTHER_ORIGINS.find(([origin]) => hasOrigin(candidate, origin))?.[1] ?? 'is part of its name';
  if (spot.isOwn) return 'is a term of your own vocabulary';
  return isWay(Role.Label)
    ? 'is its name'
    : isWay(Role.Alias) || isWay(Role.Redirect)
      ? 'is another name for it'
      : 'is known to refer to it';
}

export function whyLinked(evidence: Evidence): string[] {
  const { spot, best, field, coherence, topics, fuller } = evidence;
  const { candidate, entity } = best;
  const reasons = [`“${spot.text}” ${howFound(evidence)}.`];
  if (fuller !== undefined) reasons.push(`The document also names it as “${fuller}”.`);
  if (field.count > 4 && field.prior(candidate) > 0.3)
    reasons.push(`${Math.round((100 * candidate.count) / field.count)}% of links with this text lead to it.`);
  else if (field.named > 1 && candidate.popularity >= field.best)
    reasons.push('It is the best known of the entities with this name.');
  const shared = wordsOf(`${entity.label} ${entity.description}`).filter(
    ({ topic }) => topics.includes(topic) && !spot.words.some((word) => word.topic === topic),
  );
  const quoted = [...new Map(shared.map(({ topic, text }) => [topic, `“${text}”`])).values()].slice(0, 3);
  if (quoted.length > 0) reasons.push(`Its description shares ${quoted.join(', ')} with the text.`);
  else if (best.blockCosine > 0.45) reasons.push('Its subject is close to that of the text around it.');
  if (coherence.closest) reasons.push(`It is related to ${coherence.closest.entity.label}, which is named nearby.`);
  return reasons;
}

export function whyNil(best: Weighed | undefined, confidence: number): string[] {
  if (!best) return ['No entity in the index has this name.'];
  return [`The best candidate, ${best.entity.label}, is only ${Math.round(confidence * 100)}% likely.`];
}
