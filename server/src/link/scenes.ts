import { mix, wideHash } from '../text/hash';
import type { Draft, Guess } from './guess';
import type { Kinship } from './short-names';

// The second pass sees a bounded window, which keeps it linear and stops a distant topic from spoiling a sentence.
const MENTIONS_AROUND = 7;
const BLOCKS_AROUND = 12;
const BLOCKS_OF_WORDS = 2;
const MENTIONS_IN_SCENE = 8;

/** What the rest of the document says about a mention's name. */
export interface Standing {
  readonly fuller: Guess | undefined;
  readonly kinship: Kinship | undefined;
  /** 0 if the name stands only here; else from 1 to 3, how sure the tagger is of it where it is surest. */
  readonly support: number;
}

/** A few mentions of one block, with everything that their decisions may depend on. */
export interface Scene {
  readonly draft: Draft;
  /** Ranges of the document's blocks, and of its mentions: the window, and the scene's own. */
  readonly blocksFrom: number;
  readonly blocksTo: number;
  readonly windowFrom: number;
  readonly windowTo: number;
  readonly from: number;
  readonly to: number;
  /** Equal signatures give equal decisions. `words` stands for the blocks alone. */
  readonly words: number;
  readonly signature: number;
}

export function standingsOf(guesses: readonly Guess[], kinships: readonly (Kinship | undefined)[]): Standing[] {
  // For each name, the two highest levels of its mentions, so that a mention can leave itself out.
  const best = new Map<number, number>();
  const levelOf = ({ spot }: Guess): number => (spot.probability > 0.9 ? 3 : spot.probability > 0.5 ? 2 : 1);
  for (const guess of guesses) {
    const [both, level] = [best.get(guess.spot.key) ?? 0, levelOf(guess)];
    best.set(guess.spot.key, Math.max(both >> 2, level) * 4 + Math.max(both & 3, Math.min(both >> 2, level)));
  }
  return guesses.map((guess, i) => {
    const both = best.get(guess.spot.key) ?? 0;
    const kinship = kinships[i];
    return {
      fuller: kinship && guesses[kinship.fuller],
      kinship,
      support: levelOf(guess) === both >> 2 ? both & 3 : both >> 2,
    };
  });
}

export function scenesOf(drafts: readonly Draft[], guesses: readonly Guess[], standings: readonly Standing[]): Scene[] {
  const starts = [0];
  for (const draft of drafts) starts.push(starts[starts.length - 1] + draft.guesses.length);
  const scenes: Scene[] = [];
  drafts.forEach((draft, block) => {
    for (let from = starts[block]; from < starts[block + 1]; from += MENTIONS_IN_SCENE) {
      const to = Math.min(from + MENTIONS_IN_SCENE, starts[block + 1]);
      const windowFrom = Math.max(from - MENTIONS_AROUND, starts[Math.max(0, block - BLOCKS_AROUND)]);
      const windowTo = Math.min(to + MENTIONS_AROUND, starts[Math.min(drafts.length, block + 1 + BLOCKS_AROUND)]);
      const blocksFrom = Math.max(0, block - BLOCKS_OF_WORDS);
      const blocksTo = Math.min(drafts.length, block + 1 + BLOCKS_OF_WORDS);
      let [high, low] = [0, block - blocksFrom];
      const sign = (value: number): void => {
        high = mix(high, value);
        low = mix(value, low);
      };
      for (let i = blocksFrom; i < blocksTo; i++) sign(drafts[i].id);
      const words = wideHash(high, low);
      sign(from - windowFrom);
      for (let i = windowFrom; i < windowTo; i++) sign(guesses[i].id);
      for (let i = from; i < to; i++)
        sign((standings[i].fuller?.id ?? 0) * 8 + (standings[i].kinship?.isSure ? 4 : 0) + standings[i].support);
      scenes.push({
        draft,
        blocksFrom,
        blocksTo,
        windowFrom,
        windowTo,
        from,
        to,
        words,
        signature: wideHash(high, low),
      });
    }
  });
  return scenes;
}
