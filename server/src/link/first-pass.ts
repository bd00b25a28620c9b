import { sortSmall } from '../../../shared/src/sort-small';
import type { Lexicon } from '../model/lexicon';
import { Features, softmaxBesideZero } from '../model/network';
import { dot } from '../model/vectors';
import { BitTable } from './bit-table';
import type { Candidate, CandidateSet } from './candidates';
import type { Draft, Guess, Weighed } from './guess';
import { Clue, describeCandidate, describeName, PERSON } from './link-features';
import type { Spot, SpottedBlock } from './linker';
import { byScore } from './ranking';
import type { LinkerSettings } from './settings';

/** How many topic words on each side of a mention count as next to it. */
const NEAR = 4;

/** What such an introduction adds to a score. Text has too few of them to learn it from. */
const INTRODUCED = 5;

let nextId = 1;

type Context = Pick<Guess, 'spot' | 'nearVector' | 'blockVector'>;

/** Whether the word before a mention is all that a candidate's title adds to it, as with "Mercury (planet)". */
function isIntroducedAs({ noun }: Spot, { portrait, similarity }: Candidate): boolean {
  return noun !== 0 && similarity === 1 && portrait.qualifierForm === 1 && portrait.qualifier.at(-1) === noun;
}

function topicWeight(topic: number, { words }: Spot, lexicon: Lexicon): number {
  for (let i = 0; i < words.length; i++) if (words[i].topic === topic) return 0;
  const weight = lexicon.weight(topic);
  return weight * weight;
}

/** The weight of the topics that are in a text but not in the mention. */
export function sharedWeight(topics: readonly number[], spot: Spot, text: BitTable, lexicon: Lexicon): number {
  let sum = 0;
  if (text.isEmpty) return sum;
  for (let i = 0; i < topics.length; i++) if (text.get(topics[i]) !== 0) sum += topicWeight(topics[i], spot, lexicon);
  return sum;
}

function topicsNear({ topicsFrom, topicsTo }: Spot, topics: readonly number[]): number[] {
  const near: number[] = [];
  for (let i = Math.max(0, topicsFrom - NEAR); i < Math.min(topics.length, topicsTo + NEAR); i++)
    if (i < topicsFrom || i >= topicsTo) near.push(topics[i]);
  return near;
}

/** Ranks each mention's candidates by the name and the block that it stands in. */
export class FirstPass {
  readonly #settings: LinkerSettings;
  readonly #words = new BitTable();
  readonly #features = new Features();

  constructor(settings: LinkerSettings) {
    this.#settings = settings;
  }

  draft(
    { spots, topics }: SpottedBlock,
    sets: readonly CandidateSet[],
    ruled: (spot: Spot) => Candidate | undefined,
  ): Draft {
    const { lexicon, without } = this.#settings;
    const visible = without?.includes('context') ? [] : topics;
    const placed = without?.includes('vectors') ? [] : visible;
    const vector = lexicon.vector(placed);
    if (spots.length > 0) {
      this.#words.clear(visible.length);
      this.#words.addAll(visible, 1);
    }
    const guesses = spots.map((spot, i): Guess => {
      const set = sets[i];
      const nearVector = lexicon.vector(topicsNear(spot, placed));
      // In a short block the mention's own words would be most of the context.
      const blockVector = placed.length > 2 * NEAR + 4 ? vector : nearVector;
      const context = { spot, nearVector, blockVector };
      const own = this.#rank(context, set);
      const given = ruled(spot);
      const ranked =
        spot.ruling || spot.isOwn ? settle(own, spot, given && this.weigh(given, context, this.#words)) : own;
      let nilChance = 1;
      for (let at = 0; at < ranked.length; at++) nilChance -= ranked[at].score;
      return {
        spot,
        nearVector,
        blockVector,
        set,
        ranked,
        nilChance,
        ruled: given?.entity,
        isIntroduced: own.length > 0 && isIntroducedAs(spot, own[0].candidate),
        id: nextId++,
      };
    });
    return { id: nextId++, guesses, topics: visible, vector };
  }

  weigh(candidate: Candidate, { spot, nearVector, blockVector }: Context, text: BitTable): Weighed {
    const { entity, portrait } = candidate;
    const { lexicon } = this.#settings;
    return {
      candidate,
      entity,
      score: 0,
      sharedWords: sharedWeight(entity.topics, spot, text, lexicon),
      sharedTitle: sharedWeight(portrait.titleTopics, spot, text, lexicon),
      nearCosine: dot(portrait.vector, nearVector),
      blockCosine: dot(portrait.vector, blockVector),
    };
  }

  #rank(context: Context, { candidates, exact, field }: CandidateSet): Weighed[] {
    const { model, lexicon, domain, observe } = this.#settings;
    const { spot } = context;
    const features = this.#features;
    const all = new Array<Weighed>(candidates.length);
    if (all.length === 0) return all;
    describeName(spot, exact, field, lexicon, domain, features);
    features.amount(Clue.Personal, spot.typeScores[PERSON]);
    const shared = all.length > 1 ? model.localRanker.share(features) : 0;
    const common = features.length;
    const scores: number[] = [];
    for (let i = 0; i < all.length; i++) {
      all[i] = this.weigh(candidates[i], context, this.#words);
      features.length = common;
      describeCandidate(spot, all[i], field, features);
      model.localRanker.run(features, scores, i, shared);
      if (isIntroducedAs(spot, candidates[i])) scores[i] += INTRODUCED;
      observe?.('localRanker', spot, candidates[i], features);
    }
    softmaxBesideZero(scores);
    for (let i = 0; i < all.length; i++) all[i].score = scores[i];
    return sortSmall(all, byScore);
  }
}

/** Gives all the weight to what the user has said, so that it counts as evidence for the mentions nearby. */
function settle(ranked: Weighed[], spot: Spot, given: Weighed | undefined): Weighed[] {
  if (given)
    return [
      { ...given, score: 1 },
      ...ranked.filter(({ entity }) => entity.uri !== given.entity.uri).map((other) => ({ ...other, score: 0 })),
    ];
  if (spot.ruling) return ranked.map((other) => ({ ...other, score: 0 }));
  const own = ranked.filter(({ candidate }) => candidate.isOwn);
  const sum = own.reduce((total, { score }) => total + score + 1e-9, 0);
  return own.length === 0
    ? ranked
    : ranked.map((other) => ({ ...other, score: own.includes(other) ? (other.score + 1e-9) / sum : 0 })).sort(byScore);
}
