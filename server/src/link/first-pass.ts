import { dot, type Lexicon } from '../model/lexicon';
import { Features, softmaxBesideZero } from '../model/network';
import { BitTable } from './bit-table';
import type { Candidate, CandidateSet } from './candidates';
import type { Draft, Guess, Weighed } from './guess';
import { Clue, describeCandidate, describeName, PERSON } from './link-features';
import type { Spot, SpottedBlock } from './linker';
import { byScore } from './rulings';
import type { LinkerSettings } from './settings';

/** How many topic words on each side of a mention count as next to it. */
const NEAR = 4;

/** What such an introduction adds to a score. Text has too few of them to learn it from. */
const INTRODUCED = 5;

let nextId = 1;

/** Whether the word before a mention is all that a candidate's title adds to it, as with "Mercury (planet)". */
function isIntroducedAs({ noun }: Spot, { portrait, similarity }: Candidate): boolean {
  return noun !== 0 && similarity === 1 && portrait.qualifierForm === 1 && portrait.qualifier.at(-1) === noun;
}

/** The weight of the words of a candidate's description, and of its title, that are in a text but not in the mention. */
export function sharedWeight(
  { entity, portrait }: Candidate,
  { words }: Spot,
  text: BitTable,
  lexicon: Lexicon,
): [words: number, title: number] {
  const weigh = (topic: number): number =>
    text.get(topic) === 0 || words.some((word) => word.topic === topic) ? 0 : lexicon.weight(topic) ** 2;
  let [inWords, inTitle] = [0, 0];
  for (const topic of entity.topics) inWords += weigh(topic);
  for (const topic of portrait.qualifier) inTitle += weigh(topic);
  for (const { topic } of portrait.words) inTitle += weigh(topic);
  return [inWords, inTitle];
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
    this.#words.clear();
    if (spots.length > 0) for (const topic of visible) this.#words.add(topic, 1);
    const guesses = spots.map((spot, i): Guess => {
      const nearVector = lexicon.vector(
        placed,
        spot.topicsFrom - NEAR,
        spot.topicsTo + NEAR,
        spot.topicsFrom,
        spot.topicsTo,
      );
      // In a short block the mention's own words would be most of the context.
      const blockVector = placed.length > 2 * NEAR + 4 ? vector : nearVector;
      const context = { spot, nearVector, blockVector };
      const ranked = this.#rank(
        spot,
        sets[i],
        sets[i].candidates.map((candidate) => this.weigh(candidate, context, this.#words)),
      );
      const given = ruled(spot);
      return {
        spot,
        nearVector,
        blockVector,
        set: sets[i],
        ranked: settle(ranked, spot, given && this.weigh(given, context, this.#words)),
        ruled: given?.entity,
        isIntroduced: ranked.length > 0 && isIntroducedAs(spot, ranked[0].candidate),
        id: nextId++,
      };
    });
    return { id: nextId++, guesses, topics: visible, vector };
  }

  weigh(
    candidate: Candidate,
    { spot, nearVector, blockVector }: Pick<Guess, 'spot' | 'nearVector' | 'blockVector'>,
    text: BitTable,
  ): Weighed {
    const [sharedWords, sharedTitle] = sharedWeight(candidate, spot, text, this.#settings.lexicon);
    const { vector } = candidate.portrait;
    return {
      candidate,
      entity: candidate.entity,
      score: 0,
      sharedWords,
      sharedTitle,
      nearCosine: dot(vector, nearVector),
      blockCosine: dot(vector, blockVector),
    };
  }

  #rank(spot: Spot, { exact, field }: CandidateSet, all: Weighed[]): Weighed[] {
    const { model, lexicon, domain, observe } = this.#settings;
    const features = this.#features;
    const scores: number[] = [];
    if (all.length === 0) return all;
    describeName(spot, exact, field, lexicon, domain, features);
    features.amount(Clue.Personal, spot.typeScores[PERSON]);
    const shared = model.localRanker.share(features);
    all.forEach((weighed, i) => {
      features.length = shared;
      describeCandidate(spot, weighed, field, features);
      model.localRanker.run(features, scores, i, shared);
      if (isIntroducedAs(spot, weighed.candidate)) scores[i] += INTRODUCED;
      observe?.('localRanker', spot, weighed.candidate, features);
    });
    softmaxBesideZero(scores).forEach((score, i) => (all[i].score = score));
    return all.sort(byScore);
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
  const own = spot.isOwn ? ranked.filter(({ candidate }) => candidate.isOwn) : [];
  const sum = own.reduce((total, { score }) => total + score + 1e-9, 0);
  return own.length === 0
    ? ranked
    : ranked.map((other) => ({ ...other, score: own.includes(other) ? (other.score + 1e-9) / sum : 0 })).sort(byScore);
}
