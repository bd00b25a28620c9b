import type { Document, Span } from '../../../shared/src/annotation';

/** The type of a stretch of text that may or may not hold names. Training learns nothing from it. */
export const UNSURE = '?';

export interface GoldMention extends Span {
  kind?: 'entity' | 'date' | 'number';
  type?: string;
  types?: string[];
  /** Null for NIL. Missing when the gold has no links. */
  uri?: string | null;
  nil?: string;
  confidence?: number;
}

/** A document with its right answers, or with another system's. */
export interface GoldDocument extends Document {
  mentions: GoldMention[];
  /** The kind of text and the labelling convention, which the networks see as a feature. */
  domain?: string;
  /** Whether it may have names that are not marked. */
  isPartial?: boolean;
}

export function entityMentions({ mentions }: GoldDocument): GoldMention[] {
  return mentions.filter(({ kind = 'entity' }) => kind === 'entity');
}
