import type { Lexicon } from '../model/lexicon';
import { addScaled, dot, normalise, zeroVector } from '../model/vectors';
import { BitTable } from './bit-table';
import type { Candidate } from './candidates';
import type { Guess } from './guess';

/** A likely entity of a nearby mention. Each has one bit in the tables. */
interface Anchor {
  readonly place: number;
  readonly guess: Guess;
  readonly candidate: Candidate;
  readonly score: number;
}

/** What the likely entities of nearby mentions say for a candidate. */
export interface Coherence {
  /** The weight of the entities that it is linked with, and of the weightiest of them. */
  linked: number;
  closestLinked: number;
  closest: Candidate | undefined;
  sharedNeighbours: number;
  /** The weight of the words that describe both it and them. */
  sharedTopics: number;
  sameClass: number;
  /** How surely it is meant nearby, by another name and by the same one. */
  sameEntity: number;
  sameName: number;
  cosine: number;
}

const MOST_ANCHORS = 30;
const LIKELY = 0.15;

/** The first-pass links in a window of mentions, indexed so that a candidate is compared with all of them at once. */
export class Neighbourhood {
  /** The weight of all the anchors that count for the mention in focus. */
  company = 0;
  readonly #entities = new BitTable();
  /** The anchors' neighbours and the anchors themselves, so that one look rules most entities out. */
  readonly #circle = new BitTable();
  readonly #topics = new BitTable();
  readonly #lexicon: Lexicon;
  readonly #weights = new Float64Array(MOST_ANCHORS);
  #window: readonly Guess[] = [];
  #anchors: Anchor[] = [];
  #others = 0;
  #namesakes = 0;
  // Looking for neighbours needs neither of these, so they wait for their first use.
  #hasTopics = false;
  #vector: number[] | undefined;

  constructor(lexicon: Lexicon) {
    this.#lexicon = lexicon;
  }

  fill(window: readonly Guess[]): void {
    if (window === this.#window) return;
    this.#window = window;
    this.#hasTopics = false;
    const anchors: Anchor[] = (this.#anchors = []);
    let refCount = 0;
    let neighbourCount = 0;
    for (let rank = 0; rank < 2; rank++) {
      for (let place = 0; place < window.length && anchors.length < MOST_ANCHORS; place++) {
        const guess = window[place];
        if (rank >= guess.ranked.length || guess.ranked[rank].score < LIKELY) continue;
        const { candidate, score } = guess.ranked[rank];
        anchors.push({ place, guess, candidate, score });
        refCount += candidate.refs.length;
        neighbourCount += candidate.neighbours.length;
      }
    }
    this.#entities.clear(refCount);
    this.#circle.clear(refCount + neighbourCount);
    for (let i = 0; i < anchors.length; i++) {
      const { refs, neighbours } = anchors[i].candidate;
      // An entity that no index holds has no number.
      if (refs[0] < 0) continue;
      this.#entities.addAll(refs, 1 << i);
      this.#circle.addAll(refs, 1 << i);
      this.#circle.addAll(neighbours, 1 << i);
    }
  }

  /**
   * Turns to one mention of the window, and hears `only` some of the others if they are given. Its own name elsewhere is
   * no evidence of coherence, and is counted apart.
   */
  focus(place: number, key: number, only?: readonly Guess[]): void {
    this.#vector = undefined;
    this.#others = this.#namesakes = 0;
    for (let i = 0; i < this.#anchors.length; i++) {
      const anchor = this.#anchors[i];
      this.#weights[i] = (anchor.score * 3) / (2 + Math.abs(anchor.place - place));
      if (anchor.place === place || only?.includes(anchor.guess) === false) continue;
      if (anchor.guess.spot.key === key) this.#namesakes |= 1 << i;
      else this.#others |= 1 << i;
    }
    this.company = this.#sum(this.#others);
  }

  /** Whether an entity is, or is a neighbour of, the likely entity of another name. */
  touches(ref: number): boolean {
    return (this.#circle.get(ref) & this.#others) !== 0;
  }

  coherence({ refs, neighbours, portrait }: Candidate): Coherence {
    let same = 0;
    let linked = 0;
    for (let i = 0; i < refs.length; i++) {
      same |= this.#entities.get(refs[i]);
      linked |= this.#circle.get(refs[i]);
    }
    const others = this.#others & ~same;
    let sharedNeighbours = 0;
    for (let i = 0; i < neighbours.length && others !== 0; i++) {
      const near = this.#circle.get(neighbours[i]) & others;
      if (near === 0) continue;
      const itself = this.#entities.get(neighbours[i]);
      const sharing = near & ~itself;
      linked |= itself;
      // Low numbers are the best-known entities, which everything links to.
      const rarity = 34 - Math.clz32(neighbours[i]);
      if (sharing !== 0) sharedNeighbours += (Math.sqrt(this.#sum(sharing)) * rarity * rarity) / 400;
    }
    let sameClass = 0;
    let closestLinked = 0;
    let closest: Candidate | undefined;
    for (let bits = others; bits !== 0; bits &= bits - 1) {
      const i = 31 - Math.clz32(bits & -bits);
      const { candidate } = this.#anchors[i];
      if (portrait.classHash !== 0 && candidate.portrait.classHash === portrait.classHash)
        sameClass += this.#weights[i];
      if ((linked & (1 << i)) === 0 || this.#weights[i] <= closestLinked) continue;
      closestLinked = this.#weights[i];
      closest = candidate;
    }
    return {
      linked: this.#sum(linked & others),
      closestLinked,
      closest,
      sharedNeighbours,
      sharedTopics: others === 0 ? 0 : this.#sharedTopics(portrait.topics, others),
      sameClass: sameClass / (this.company + 0.5),
      sameEntity: this.#sum(same & this.#others),
      sameName: this.#sum(same & this.#namesakes) - this.#sum(~same & this.#namesakes),
      cosine: dot(portrait.vector, (this.#vector ??= this.#meanVector())),
    };
  }

  #sharedTopics(topics: readonly number[], anchors: number): number {
    if (!this.#hasTopics) this.#fillTopics();
    let sum = 0;
    for (let i = 0; i < topics.length; i++) {
      const sharing = this.#topics.get(topics[i]) & anchors;
      if (sharing === 0) continue;
      const weight = this.#lexicon.weight(topics[i]);
      sum += Math.sqrt(this.#sum(sharing)) * weight * weight;
    }
    return sum;
  }

  #fillTopics(): void {
    const anchors = this.#anchors;
    let count = 0;
    for (const { candidate } of anchors) count += candidate.portrait.topics.length;
    this.#topics.clear(count);
    for (let i = 0; i < anchors.length; i++) this.#topics.addAll(anchors[i].candidate.portrait.topics, 1 << i);
    this.#hasTopics = true;
  }

  #meanVector(): number[] {
    const vector = zeroVector();
    for (let bits = this.#others; bits !== 0; bits &= bits - 1) {
      const i = 31 - Math.clz32(bits & -bits);
      addScaled(vector, this.#anchors[i].candidate.portrait.vector, this.#weights[i]);
    }
    return normalise(vector);
  }

  #sum(anchors: number): number {
    let sum = 0;
    for (let bits = anchors; bits !== 0; bits &= bits - 1) sum += this.#weights[31 - Math.clz32(bits & -bits)];
    return sum;
  }
}
