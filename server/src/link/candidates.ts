import type { Indexes, KnownEntity } from '../knowledge/indexes';
import { casingOf } from '../knowledge/keys';
import type { Name } from '../knowledge/name';
import { hashText, mix, wideHash } from '../text/hash';
import { NumberCache } from '../text/number-cache';
import { joinFolded } from '../text/tokens';
import { similarity } from './formula';
import { findLeads } from './leads';
import type { Spot } from './linker';
import type { Portrait, Portraits } from './portrait';
import { type Lead, Origin } from './queries';

export const MOST_CANDIDATES = 30;
// How well known an entry of the user's own vocabulary is says nothing beside an encyclopaedia's.
const OWN_POPULARITY = 40;

/** An entity that a mention may mean, with all that does not depend on the text around the mention. */
export interface Candidate {
  entity: KnownEntity;
  portrait: Portrait;
  /** Its numbers in the indexes that hold it, and its neighbours in all of them. */
  refs: readonly number[];
  neighbours: readonly number[];
  /** A bit for each `Origin`. */
  origins: number;
  /** The `way` bits of the whole name, and of its words. */
  ways: number;
  wordWays: number;
  count: number;
  popularity: number;
  isOwn: boolean;
  fitsCasing: boolean;
  /** Formula 1's similarity between the mention and the title. */
  similarity: number;
  /** The share of the mention's words that the label has. */
  cover: number;
}

export interface CandidateSet {
  readonly candidates: readonly Candidate[];
  readonly exact: Name;
  /** The lists in which further candidates may be found among the neighbours of nearby entities, shortest first. */
  readonly wordLists: readonly Name[];
}

export const hasOrigin = ({ origins }: Candidate, origin: Origin): boolean => (origins & (1 << origin)) !== 0;

/** Mentions that are spelt and qualified alike have the same candidates. */
function setKey({ text, key, qualified }: Spot): number {
  return wideHash(mix(key | 0, (qualified?.key ?? 0) | 0), hashText(text));
}

/** Candidate generation: finds the entities that mentions may mean, with two calls for a whole batch. */
export class CandidateFinder {
  readonly #indexes: Indexes;
  readonly #portraits: Portraits;
  readonly #sets = new NumberCache<CandidateSet>(13);
  /** Training hides some right answers, so that the linker learns to say NIL. */
  readonly #hidden: ReadonlySet<string> | undefined;

  constructor(indexes: Indexes, portraits: Portraits, hidden?: ReadonlySet<string>) {
    this.#indexes = indexes;
    this.#portraits = portraits;
    this.#hidden = hidden;
  }

  async find(spots: readonly Spot[]): Promise<CandidateSet[]> {
    const keys = spots.map(setKey);
    const known = keys.map((key) => this.#sets.get(key));
    const asked = new Map<number, Spot>();
    spots.forEach((spot, i) => known[i] || asked.has(keys[i]) || asked.set(keys[i], spot));
    const findings = await findLeads(this.#indexes, [...asked.values()]);
    const refs: number[] = [];
    const plans = Array.from(asked, ([key, spot], at) => {
      const { queries, answers, leads } = findings[at];
      for (const { sense } of leads) refs.push(sense.ref);
      return {
        key,
        spot,
        leads,
        exact: answers[0],
        wordLists: answers.filter((_, i) => queries[i].origin === Origin.Word),
      };
    });
    const entities = await this.#indexes.entities(refs);
    const fresh = new Map<number, CandidateSet>();
    for (const { key, spot, leads, exact, wordLists } of plans) {
      const candidates = this.gather(spot, leads, entities).slice(0, MOST_CANDIDATES - 5);
      fresh.set(
        key,
        this.#sets.set(key, { candidates, exact, wordLists: wordLists.sort((a, b) => a.total - b.total) }),
      );
    }
    return known.map((set, i) => set ?? (fresh.get(keys[i]) as CandidateSet));
  }

  /** Makes one candidate of all the leads to each URI, in whichever index. */
  gather(spot: Spot, leads: readonly Lead[], entities: ReadonlyMap<number, KnownEntity>): Candidate[] {
    const candidates: Candidate[] = [];
    const casing = 1 << casingOf(spot.words);
    for (const { origin, sense } of leads) {
      const entity = entities.get(sense.ref);
      if (!entity || this.#hidden?.has(entity.uri)) continue;
      let candidate = candidates.find(
        ({ refs, entity: { uri } }) => refs[0] === sense.ref || (this.#indexes.stores.length > 1 && uri === entity.uri),
      );
      if (!candidate) {
        candidate = this.candidateOf(spot, entity);
        if (origin === Origin.Spelling && candidate.similarity < 0.75) continue;
        candidates.push(candidate);
      } else if (!candidate.refs.includes(sense.ref)) this.#join(candidate, entity);
      candidate.origins |= 1 << origin;
      candidate.popularity = Math.max(
        candidate.popularity,
        sense.isOwn ? Math.min(OWN_POPULARITY, sense.popularity) : sense.popularity,
      );
      if (origin === Origin.Word || origin === Origin.Neighbour) candidate.wordWays |= sense.ways;
      else if (origin <= Origin.Shortened) candidate.ways |= sense.ways;
      if (origin !== Origin.Exact) continue;
      candidate.count += sense.count;
      candidate.isOwn ||= sense.isOwn;
      candidate.fitsCasing ||= (sense.casings & casing) !== 0;
    }
    return candidates;
  }

  candidateOf({ words }: Spot, entity: KnownEntity): Candidate {
    const portrait = this.#portraits.of(entity);
    const shared = words.filter(
      ({ hash, topic }) => portrait.words.some((word) => word.hash === hash) || portrait.qualifier.includes(topic),
    );
    return {
      entity,
      portrait,
      refs: [entity.ref],
      neighbours: entity.neighbours,
      origins: 0,
      ways: 0,
      wordWays: 0,
      count: 0,
      popularity: 0,
      isOwn: false,
      fitsCasing: false,
      similarity: similarity(joinFolded(words), portrait.folded),
      cover: shared.length / (words.length || 1),
    };
  }

  /** Adds what a second index knows. The first to describe the entity speaks for it. */
  #join(candidate: Candidate, other: KnownEntity): void {
    const [main, rest] =
      candidate.entity.description === '' && other.description !== ''
        ? [other, candidate.entity]
        : [candidate.entity, other];
    const typed = main.types.length > 0 ? main : rest;
    const topics = [...new Set([...main.topics, ...rest.topics])];
    candidate.entity = {
      ...main,
      memo: undefined,
      type: typed.type,
      types: typed.types,
      topics,
      sameAs: [...new Set([...main.sameAs, ...rest.sameAs])],
    };
    candidate.portrait = this.#portraits.of(candidate.entity);
    candidate.refs = [...candidate.refs, other.ref];
    candidate.neighbours = candidate.neighbours.concat(other.neighbours);
  }
}
