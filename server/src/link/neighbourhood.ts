import { addScaled, dot, type Lexicon, normalise, zeroVector } from '../model/lexicon';
import { BitTable } from './bit-table';
import type { Candidate } from './candidates';
import type { Guess, Weighed } from './guess';

/** A likely entity of a nearby mention. Each has one bit in the tables. */
interface Anchor {
  readonly place: number;
  readonly guess: Guess;
  readonly weighed: Weighed;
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
  readonly #neighbours = new BitTable();
  readonly #topics = new BitTable();
  readonly #lexicon: Lexicon;
  readonly #anchors: Anchor[] = [];
  readonly #weights: number[] = [];
  #others = 0;
  #namesakes = 0;
  // Looking for neighbours needs neither of these, so they wait for their first use.
  #hasTopics = false;
  #vector: number[] | undefined;

  constructor(lexicon: Lexicon) {
    this.#lexicon = lexicon;
  }

  fill(window: readonly Guess[]): void {
    this.#entities.clear();
    this.#neighbours.clear();
    this.#hasTopics = false;
    this.#anchors.length = 0;
    for (const rank of [0, 1]) {
      window.forEach((guess, place) => {
        const weighed = guess.ranked.at(rank);
        if (!weighed || weighed.score < LIKELY || this.#anchors.length === MOST_ANCHORS) return;
        const bit = 1 << (this.#anchors.push({ place, guess, weighed }) - 1);
        for (const ref of weighed.candidate.refs) if (ref >= 0) this.#entities.add(ref, bit);
        for (const ref of weighed.candidate.neighbours) this.#neighbours.add(ref, bit);
      });
    }
  }

  /**
   * Turns to one mention of the window, and hears `only` some of the others if they are given. Its own name elsewhere is
   * no evidence of coherence, and is counted apart.
   */
  focus(place: number, key: number, only?: readonly Guess[]): void {
    this.#vector = undefined;
    this.#others = this.#namesakes = this.company = 0;
    this.#anchors.forEach((anchor, i) => {
      const weight = (this.#weights[i] = (anchor.weighed.score * 3) / (2 + Math.abs(anchor.place - place)));
      if (anchor.place === place || only?.includes(anchor.guess) === false) return;
      if (anchor.guess.spot.key === key) {
        this.#namesakes |= 1 << i;
        return;
      }
      this.#others |= 1 << i;
      this.company += weight;
    });
  }

  /** Whether an entity is, or is a neighbour of, the likely entity of another name. */
  touches(ref: number): boolean {
    return ((this.#neighbours.get(ref) | this.#entities.get(ref)) & this.#others) !== 0;
  }

  coherence({ refs, neighbours, portrait }: Candidate): Coherence {
    let [same, linked, sharedNeighbours, sameClass] = [0, 0, 0, 0];
    for (const ref of refs) {
      same |= this.#entities.get(ref);
      linked |= this.#neighbours.get(ref);
    }
    const others = this.#others & ~same;
    for (const ref of neighbours) {
      linked |= this.#entities.get(ref);
      const sharing = this.#neighbours.get(ref) & others;
      // Low numbers are the best-known entities, which everything links to.
      if (sharing !== 0) sharedNeighbours += (Math.sqrt(this.#sum(sharing)) * (34 - Math.clz32(ref)) ** 2) / 400;
    }
    let sharedTopics = 0;
    if (!this.#hasTopics) this.#fillTopics();
    for (const topic of portrait.topics) {
      const sharing = this.#topics.get(topic) & others;
      if (sharing !== 0) sharedTopics += Math.sqrt(this.#sum(sharing)) * this.#lexicon.weight(topic) ** 2;
    }
    let [closestLinked, closest]: [number, Candidate | undefined] = [0, undefined];
    for (let bits = others; bits !== 0; bits &= bits - 1) {
      const i = 31 - Math.clz32(bits & -bits);
      const { candidate } = this.#anchors[i].weighed;
      if (portrait.classHash !== 0 && candidate.portrait.classHash === portrait.classHash)
        sameClass += this.#weights[i];
      if (linked & (1 << i) && this.#weights[i] > closestLinked)
        [closestLinked, closest] = [this.#weights[i], candidate];
    }
    return {
      linked: this.#sum(linked & others),
      closestLinked,
      closest,
      sharedNeighbours,
      sharedTopics,
      sameClass: sameClass / (this.company + 0.5),
      sameEntity: this.#sum(same & this.#others),
      sameName: this.#sum(same & this.#namesakes) - this.#sum(~same & this.#namesakes),
      cosine: dot(portrait.vector, (this.#vector ??= this.#meanVector())),
    };
  }

  #fillTopics(): void {
    this.#hasTopics = true;
    this.#topics.clear();
    this.#anchors.forEach(({ weighed }, i) => {
      for (const topic of weighed.candidate.portrait.topics) this.#topics.add(topic, 1 << i);
    });
  }

  #meanVector(): number[] {
    const vector = zeroVector();
    for (let bits = this.#others; bits !== 0; bits &= bits - 1) {
      const i = 31 - Math.clz32(bits & -bits);
      addScaled(vector, this.#anchors[i].weighed.candidate.portrait.vector, this.#weights[i]);
    }
    return normalise(vector);
  }

  #sum(anchors: number): number {
    let sum = 0;
    for (let bits = anchors; bits !== 0; bits &= bits - 1) sum += this.#weights[31 - Math.clz32(bits & -bits)];
    return sum;
  }
}
