import type { Indexes, KnownEntity } from '../knowledge/indexes';
import type { Name } from '../knowledge/name';
import { hashText, mix, wideHash } from '../text/hash';
import { NumberCache } from '../text/number-cache';
import { joinFolded } from '../text/tokens';
import { holdsWord, type Word } from '../text/words';
import { similarity } from './formula';
import { findLeads } from './leads';
import { Field } from './link-features';
import type { Spot } from './linker';
import { mergeTwins } from './music-twins';
import { type Portrait, Portraits } from './portrait';
import { addProspect, blankProspect, type Prospect, prospectsOf } from './prospects';
import { type Lead, Origin } from './queries';
import { withUri } from './ranking';
import type { LinkerSettings } from './settings';
import { Sifter } from './sifter';

const MORE_LEADS = 120;
const LEAST_SIMILAR_SLIP = 0.75;

/** An entity that a mention may mean, with all that does not depend on the text around the mention. */
export interface Candidate extends Prospect {
  entity: KnownEntity;
  portrait: Portrait;
  /** Its numbers in the indexes that hold it, and its neighbours in all of them. */
  refs: readonly number[];
  neighbours: readonly number[];
  /** Formula 1's similarity between the mention and the title. */
  readonly similarity: number;
  /** The share of the mention's words that the label has. */
  readonly cover: number;
}

export interface CandidateSet {
  readonly candidates: readonly Candidate[];
  readonly field: Field;
  readonly exact: Name;
  /** The lists in which further candidates may be found among the neighbours of nearby entities, shortest first. */
  readonly wordLists: readonly Name[];
}

/** Mentions that are spelt, qualified and typed alike have the same candidates. */
function setKey({ text, key, qualified, label }: Spot): number {
  return wideHash(mix(key | 0, qualified?.hash ?? 0), mix(hashText(text), label));
}

function isSameName(a: readonly Word[], b: readonly Word[]): boolean {
  let i = 0;
  while (i < a.length && i < b.length && a[i].hash === b[i].hash) i++;
  return i === a.length && i === b.length;
}

function coverOf(words: readonly Word[], portrait: Portrait): number {
  let shared = 0;
  for (const word of words) if (holdsWord(portrait.words, word) || portrait.qualifier.includes(word.topic)) shared++;
  return shared / (words.length || 1);
}

/** Candidate generation: finds the entities that mentions may mean, with a few calls for a whole batch. */
export class CandidateFinder {
  readonly #indexes: Indexes;
  readonly #settings: LinkerSettings;
  readonly #portraits: Portraits;
  readonly #sifter: Sifter;
  readonly #hasTwins: boolean;
  readonly #sets = new NumberCache<CandidateSet>(13);

  constructor(indexes: Indexes, settings: LinkerSettings) {
    this.#indexes = indexes;
    this.#settings = settings;
    this.#portraits = new Portraits(settings.lexicon, settings.scheme);
    this.#hasTwins = indexes.stores.length > 1 && indexes.stores.some(({ info }) => info.kind === 'musicbrainz');
    this.#sifter = new Sifter(settings, this.#hasTwins);
  }

  async find(spots: readonly Spot[]): Promise<CandidateSet[]> {
    const keys = spots.map(setKey);
    const sets = keys.map((key) => this.#sets.get(key));
    const asked: Spot[] = [];
    const places = new Map<number, number>();
    for (let i = 0; i < spots.length; i++)
      if (!sets[i] && !places.has(keys[i])) places.set(keys[i], asked.push(spots[i]) - 1);
    const fresh = asked.length > 0 ? await this.#findFresh(asked) : [];
    return sets.map((set, i) => set ?? this.#sets.set(keys[i], fresh[places.get(keys[i]) as number]));
  }

  /** A longer list for each mention, for a reader who wants to choose, in the order of the sifter alone. */
  async longList(spots: readonly Spot[], limit: number): Promise<KnownEntity[][]> {
    const findings = await findLeads(this.#indexes, spots, MORE_LEADS);
    const lists = findings.map(({ exact, leads }, i) =>
      this.#sifter.best(spots[i], exact, this.#prospects(spots[i], leads), limit),
    );
    const entities = await this.#indexes.entities(lists.flat().map(({ ref }) => ref));
    return lists.map((list, i) => this.read(spots[i], list, entities).map(({ entity }) => entity));
  }

  /** Makes one candidate of all the prospects with the same URI, in whichever index. */
  read(spot: Spot, prospects: readonly Prospect[], entities: ReadonlyMap<number, KnownEntity>): Candidate[] {
    const candidates: Candidate[] = [];
    for (const prospect of prospects) {
      const entity = entities.get(prospect.ref);
      if (!entity || this.#settings.hidden?.has(entity.uri)) continue;
      const twin = this.#indexes.stores.length > 1 && withUri(candidates, entity.uri);
      if (twin) {
        addProspect(twin, prospect);
        this.#join(twin, entity);
        continue;
      }
      const candidate = this.candidateOf(spot, entity, prospect);
      const isSlip = prospect.origins === 1 << Origin.Spelling;
      if (!isSlip || candidate.similarity >= LEAST_SIMILAR_SLIP) candidates.push(candidate);
    }
    return this.#hasTwins ? mergeTwins(candidates, (ref) => this.#indexes.slotOf(ref)) : candidates;
  }

  candidateOf({ words }: Spot, entity: KnownEntity, prospect = blankProspect(entity.ref, entity.type)): Candidate {
    const portrait = this.#portraits.of(entity);
    const { ref, type, origins, ways, wordWays, count, popularity, isOwn, fitsCasing } = prospect;
    // Spelled out, because spreading an object is many times slower.
    return {
      ref,
      type,
      origins,
      ways,
      wordWays,
      count,
      popularity,
      isOwn,
      fitsCasing,
      entity,
      portrait,
      refs: [entity.ref],
      neighbours: entity.neighbours,
      similarity: isSameName(words, portrait.words) ? 1 : similarity(joinFolded(words), joinFolded(portrait.words)),
      cover: coverOf(words, portrait),
    };
  }

  async #findFresh(spots: readonly Spot[]): Promise<CandidateSet[]> {
    const findings = await findLeads(this.#indexes, spots);
    const kept = findings.map(({ exact, leads }, i) =>
      this.#sifter.sift(spots[i], exact, this.#prospects(spots[i], leads)),
    );
    const refs: number[] = [];
    for (const prospects of kept) for (const { ref } of prospects) refs.push(ref);
    const entities = await this.#indexes.entities(refs);
    return findings.map(({ exact, wordLists }, i) => {
      // A copy is no longer than it needs to be, and this one is kept.
      const candidates = this.read(spots[i], kept[i], entities).slice();
      return { candidates, field: new Field(candidates), exact, wordLists };
    });
  }

  #prospects(spot: Spot, leads: readonly Lead[]): Prospect[] {
    const isExactOnly = this.#settings.without?.includes('fallbacks');
    return prospectsOf(spot, isExactOnly ? leads.filter(({ origin }) => origin === Origin.Exact) : leads);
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
