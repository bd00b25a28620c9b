import type { Casing } from './keys';
import type { CoarseType } from './types';

/** What a store holds under one key. */
export interface KeyRecord {
  /** Three numbers a posting, the best-known entity first: the entity's id, how often the name linked to it, and `packTraits`. */
  readonly postings: readonly number[];
  /** How many postings there were before the list was cut. */
  readonly total: number;
  /** How often the name was a link and how often it was seen; 0 when the source does not say. */
  readonly linked: number;
  readonly seen: number;
}

export const POSTING_SIZE = 3;

/** How a key comes from the value in a column. Stored in indexes as two bits. */
export enum Part {
  /** For the key of a word: a word of another name than the label. */
  Whole,
  /** A short form of the value, such as a title without its qualifier. For the key of a word: an inner word. */
  Bare,
  FirstWord,
  LastWord,
}

/** What is known of a posting without reading its entity, in one small integer. */
export function packTraits(
  column: number,
  popularity: number,
  type: CoarseType,
  casing: Casing,
  part: Part,
  hasBreak = false,
): number {
  return (column << 16) | (hasBreak ? 1 << 15 : 0) | (popularity << 7) | (type << 4) | (casing << 2) | part;
}

export const columnOf = (traits: number): number => traits >>> 16;
export const hasBreakIn = (traits: number): boolean => (traits & (1 << 15)) !== 0;
export const popularityOf = (traits: number): number => (traits >>> 7) & 255;
export const typeOf = (traits: number): CoarseType => (traits >>> 4) & 7;
export const casingIn = (traits: number): Casing => (traits >>> 2) & 3;
export const partOf = (traits: number): Part => traits & 3;
