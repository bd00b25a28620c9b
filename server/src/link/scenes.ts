import { mix, wideHash } from '../text/hash';
import type { Draft, Guess } from './guess';
import { BLOCKS_AROUND, type Entry, type Row } from './ledger';

// The second pass sees a bounded window, which keeps it linear and stops a distant topic from spoiling a sentence.
const MENTIONS_AROUND = 7;
const BLOCKS_OF_WORDS = 2;
const MENTIONS_IN_SCENE = 8;

/** A few mentions of one block, with everything that their decisions may depend on. */
export interface Scene {
  readonly row: Row;
  /** Its place among the scenes of its block. */
  readonly number: number;
  readonly entries: readonly Entry[];
  /** The mentions around it and its own, which start at `at`. */
  readonly window: readonly Guess[];
  readonly at: number;
  /** The blocks whose words count, its own included. */
  readonly drafts: readonly Draft[];
  /** Equal signatures give equal decisions. `words` stands for the blocks alone. */
  readonly words: number;
  readonly signature: number;
}

/** The nearest mentions from one on, in one direction and across blocks. */
function walk(rows: readonly Row[], block: number, start: number, step: 1 | -1): Guess[] {
  const found: Guess[] = [];
  for (let at = block; at >= 0 && at < rows.length && Math.abs(at - block) <= BLOCKS_AROUND; at += step) {
    const { guesses } = rows[at].draft;
    for (let i = at === block ? start : step > 0 ? 0 : guesses.length - 1; i >= 0 && i < guesses.length; i += step)
      if (found.push(guesses[i]) === MENTIONS_AROUND) return found;
  }
  return found;
}

/** The scenes of a block that have changed since they were decided. */
export function openScenes(rows: readonly Row[], block: number): Scene[] {
  const row = rows[block];
  const scenes: Scene[] = [];
  const first = Math.max(0, block - BLOCKS_OF_WORDS);
  const drafts = rows.slice(first, block + 1 + BLOCKS_OF_WORDS).map(({ draft }) => draft);
  for (let from = 0, number = 0; from < row.entries.length; from += MENTIONS_IN_SCENE, number++) {
    const entries = row.entries.slice(from, from + MENTIONS_IN_SCENE);
    const window = walk(rows, block, from - 1, -1).reverse();
    const at = window.length;
    for (const { guess } of entries) window.push(guess);
    window.push(...walk(rows, block, from + entries.length, 1));
    let high = 0;
    let low = block - first;
    const sign = (value: number): void => {
      high = mix(high, value);
      low = mix(value, low);
    };
    for (const { id } of drafts) sign(id);
    const words = wideHash(high, low);
    sign(at);
    for (const { id } of window) sign(id);
    for (const { fuller, kinship, support } of entries)
      sign((fuller?.guess.id ?? 0) * 8 + (kinship?.isSure ? 4 : 0) + support);
    const signature = wideHash(high, low);
    if (row.signatures[number] !== signature)
      scenes.push({ row, number, entries, window, at, drafts, words, signature });
  }
  return scenes;
}
