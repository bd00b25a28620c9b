import type { AnnotatedDocument, EntityMention } from '../../../shared/src/annotation';
import type { TypeScheme } from '../knowledge/type-scheme';
import { wideHashOfText } from '../text/hash';
import { foldName, joinFolded } from '../text/tokens';
import type { Spot } from './linker';
import { findKinships } from './short-names';

/** A hash of the cluster's fullest name, so that documents agree on an id without sharing any state. */
function nilId(folded: string): string {
  return `NIL_${(wideHashOfText(folded) % 2 ** 40).toString(16).padStart(10, '0')}`;
}

/** The NIL id of each unlinked mention of one document. A short name joins the nearest earlier name that holds it. */
export function clusterNils(spots: readonly Spot[], scheme: TypeScheme): string[] {
  const kinships = findKinships(spots, scheme);
  const joins = (i: number): boolean => {
    const kinship = kinships.at(i);
    if (!kinship) return false;
    // The tagger may mistake a person's full name, with a rank or a trade before it, for something else.
    const endsIt =
      scheme.isPersonal(spots[i].type) && spots[kinship.fuller].words.at(-1)?.hash === spots[i].words.at(-1)?.hash;
    return kinship.isSameType || kinship.isSurname || endsIt;
  };
  return spots.map((_, i) => {
    // Each step leads to a longer name, but for acronyms that define each other.
    for (let steps = 0; joins(i) && steps < 8; steps++) i = kinships[i]?.fuller ?? i;
    return (spots[i].nilId ??= nilId(joinFolded(spots[i].words) || spots[i].text));
  });
}

/**
 * Where a whole corpus is at hand, a cluster also joins the one fuller name that holds its own. Returns the new id for
 * each id that changes.
 */
export function clusterAcross(documents: Iterable<Pick<AnnotatedDocument, 'mentions'>>): Map<string, string> {
  const fullest = new Map<string, { words: string[]; type: string }>();
  for (const { mentions } of documents) {
    for (const { nil, text, type } of mentions.filter(
      (mention): mention is EntityMention => mention.kind === 'entity',
    )) {
      if (nil === undefined) continue;
      const words = foldName(text).split(' ');
      if (words.length > (fullest.get(nil)?.words.length ?? 0)) fullest.set(nil, { words, type });
    }
  }
  const holders = new Map<string, Set<string>>();
  for (const [id, { words, type }] of fullest) {
    for (let cut = 1; cut < words.length; cut++) {
      for (const part of [words.slice(0, cut), words.slice(cut)]) {
        const key = `${type} ${part.join(' ')}`;
        holders.set(key, (holders.get(key) ?? new Set<string>()).add(id));
      }
    }
  }
  const holdersOf = (id: string): string[] => [
    ...(holders.get(`${fullest.get(id)?.type} ${fullest.get(id)?.words.join(' ')}`) ?? []),
  ];
  const joined = new Map<string, string>();
  for (const id of fullest.keys()) {
    const longest = holdersOf(id).filter((holder) => holdersOf(holder).length === 0);
    if (longest.length === 1) joined.set(id, longest[0]);
  }
  return joined;
}
