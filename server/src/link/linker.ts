import type { Span } from '../../../shared/src/annotation';
import type { Entity } from '../knowledge/entity';
import type { Name } from '../knowledge/name';
import type { Ruling } from '../knowledge/ruling';
import type { Word } from '../text/words';

/** A mention on its way to being linked. Its offsets count from its block's start. */
export interface Spot extends Span {
  /** As it reads, without markup. */
  readonly text: string;
  /** Without a leading "the" or title, or a possessive ending. */
  readonly words: readonly Word[];
  /** The `nameKey` of `words`. */
  readonly key: number;
  readonly type: string;
  /** The tagger's probability for each of its labels. */
  readonly typeScores: readonly number[];
  /** The place of the likeliest of them. */
  readonly label: number;
  /** That it is a name at all. */
  readonly probability: number;
  /** A certain mention is never dropped. */
  readonly isCertain: boolean;
  /** Whether it is a term of the user's own vocabulary. */
  readonly isOwn: boolean;
  /** Whether it stands alone in parentheses right after the mention before it, as a new acronym does. */
  readonly isAside: boolean;
  /** Whether it has, or is followed by, a number such as a sequel has. */
  readonly isNumbered: boolean;
  /** The topic of a lower-case word right before it, such as "planet", or 0. */
  readonly noun: number;
  /** A bit for each `TitleCue`. */
  readonly cues: number;
  readonly ruling: Ruling | undefined;
  /** The longer name that it makes with what follows, as "Paris" does in "Paris, Texas". */
  readonly qualified: Name | undefined;
  /** The range of its own words among its block's topics. */
  readonly topicsFrom: number;
  readonly topicsTo: number;
  /** Worked out on first use: the keys of its short forms, and the id that it has as a NIL cluster's fullest name. */
  parts?: number[];
  nilId?: string;
}

export interface SpottedBlock {
  readonly spots: readonly Spot[];
  /** The topic hashes of its words, in order. */
  readonly topics: readonly number[];
}

export interface ScoredEntity {
  readonly entity: Entity;
  readonly score: number;
}

export interface Decision {
  /** The first of `ranked` is the link, unless the mention is NIL or is dropped as not a name. */
  readonly outcome: 'link' | 'nil' | 'drop';
  /** That the first of `ranked` is right. */
  readonly confidence: number;
  readonly ranked: readonly ScoredEntity[];
  /** The type of the fuller name that it follows, which counts for more than its own. */
  readonly type?: string;
  /** Says why, in plain words. */
  explain(): string[];
}

export interface Decider<Draft> {
  /**
   * Decides the mentions of each block of a document, and skips what has not changed since the last call. `pause` is
   * awaited between batches, and may throw to stop the work.
   */
  decide(drafts: readonly Draft[], pause?: () => Promise<void>): Promise<readonly (readonly Decision[])[]>;
}

/** Links in two steps, so that the work on a block can be kept while the rest of its document changes. */
export interface Linker<Draft = unknown> {
  /** All that can be known of each block by itself. */
  draft(blocks: readonly SpottedBlock[]): Promise<Draft[]>;
  /** For one document through its edits. */
  decider(): Decider<Draft>;
  /** More of each mention's candidates than a decision has, where the linker sets the long shots aside. */
  longList?(spots: readonly Spot[], limit: number): Promise<Entity[][]>;
}
