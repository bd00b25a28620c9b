import type { KnownEntity } from '../knowledge/indexes';
import type { Candidate, CandidateSet } from './candidates';
import type { Spot } from './linker';

/** A candidate with its probability, and what its own block says for it. */
export interface Weighed {
  readonly candidate: Candidate;
  readonly entity: KnownEntity;
  score: number;
  /** The weight of the words that its description, and its title, share with the block. */
  readonly sharedWords: number;
  readonly sharedTitle: number;
  /** The cosines of its vector with the words next to the mention and with the whole block. */
  readonly nearCosine: number;
  readonly blockCosine: number;
}

/** The first pass's view of a mention, which has seen only the mention's own block. */
export interface Guess {
  readonly spot: Spot;
  readonly set: CandidateSet;
  /** The likeliest first. What the scores leave of 1 is the chance of NIL. */
  readonly ranked: readonly Weighed[];
  readonly nilChance: number;
  readonly nearVector: readonly number[];
  readonly blockVector: readonly number[];
  /** The entity that the user has given it. */
  readonly ruled: KnownEntity | undefined;
  /** Whether the word before it picks a candidate out, as in "the planet Mercury". */
  readonly isIntroduced: boolean;
  /** Tells this guess from every other. */
  readonly id: number;
}

export interface Draft {
  readonly id: number;
  readonly guesses: readonly Guess[];
  readonly topics: readonly number[];
  readonly vector: readonly number[];
}
