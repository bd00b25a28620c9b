import type { Ruling } from '../knowledge/ruling';
import type { Passage } from './passage';

/** A run of a passage's tokens that an extractor takes for a mention. */
export interface Extraction {
  readonly first: number;
  /** Included. */
  readonly last: number;
  readonly kind: 'entity' | 'date' | 'number';
  readonly probability: number;
  /** In the profile's vocabulary. */
  readonly type?: string;
  /** The tagger's probability for each of its labels. */
  readonly typeScores?: readonly number[];
  readonly value?: string | number;
  /** Whether it comes from the user: a term of their vocabulary, a dictionary entry or a ruling. It is never pruned. */
  readonly isCertain?: boolean;
  readonly ruling?: Ruling;
}

export interface Extractor {
  extract(passage: Passage): Extraction[];
}

/** An extractor that must wait, on a network or an index. It is given a batch of passages while the local ones run. */
export interface RemoteExtractor {
  /** `onSent` says that the request has left, so that the local work cannot hold it back. */
  extract(passages: readonly Passage[], onSent: () => void): Promise<Extraction[][]>;
}
