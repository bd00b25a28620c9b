import { codeAt } from '../../../shared/src/characters';

// Stored indexes and models hold these hashes: changing a function here changes their formats.

export function hashText(text: string, seed = 0x811c9dc5): number {
  const { length } = text;
  let hash = seed | 0;
  for (let i = 0; i < length; i++) hash = Math.imul(hash ^ codeAt(text, i), 0x01000193) ^ (hash >>> 15);
  return mix(hash, length);
}

/** Combines two 32-bit values. The order matters. */
export function mix(a: number, b: number): number {
  let hash = (Math.imul(a, 0x9e3779b1) + b) | 0;
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return hash ^ (hash >>> 16);
}

export const SECOND_SEED = 0x2545f491;

/** Joins two independent 32-bit hashes into 53 bits, the most that a number holds exactly. */
export function wideHash(high: number, low: number): number {
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

export function wideHashOfText(text: string): number {
  return wideHash(hashText(text), hashText(text, SECOND_SEED));
}
