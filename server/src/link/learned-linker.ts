import type { Entity } from '../knowledge/entity';
import type { Indexes } from '../knowledge/indexes';
import { type Candidate, CandidateFinder } from './candidates';
import { FirstPass } from './first-pass';
import type { Draft, Guess } from './guess';
import type { Decision, Linker, Spot, SpottedBlock } from './linker';
import { overrule, ruledEntities } from './rulings';
import { scenesOf, type Standing, standingsOf } from './scenes';
import { SecondPass } from './second-pass';
import type { LinkerSettings } from './settings';
import { findKinships } from './short-names';

const SCENES_IN_BATCH = 100;

/** The default linker: a learned ranker in two passes, a pruner, and short names that follow their fuller ones. */
export class LearnedLinker implements Linker<Draft> {
  readonly #indexes: Indexes;
  readonly #settings: LinkerSettings;
  readonly #finder: CandidateFinder;
  readonly #firstPass: FirstPass;
  readonly #secondPass: SecondPass;

  constructor(indexes: Indexes, settings: LinkerSettings) {
    this.#indexes = indexes;
    this.#settings = settings;
    this.#finder = new CandidateFinder(indexes, settings);
    this.#firstPass = new FirstPass(settings);
    this.#secondPass = new SecondPass(settings, this.#finder, this.#firstPass);
  }

  async draft(blocks: readonly SpottedBlock[]): Promise<Draft[]> {
    const spots = blocks.flatMap((block) => block.spots);
    const sets = await this.#finder.find(spots);
    const entities = await ruledEntities(spots, this.#indexes);
    const ruled = (spot: Spot): Candidate | undefined => {
      const entity = entities.get(spot);
      return entity && this.#finder.candidateOf(spot, entity);
    };
    let at = 0;
    return blocks.map((block) => this.#firstPass.draft(block, sets.slice(at, (at += block.spots.length)), ruled));
  }

  async decide(
    drafts: readonly Draft[],
    memory: Map<number, Decision[]>,
    pause?: () => Promise<void>,
  ): Promise<Decision[]> {
    const guesses: Guess[] = [];
    for (const draft of drafts) for (const guess of draft.guesses) guesses.push(guess);
    const kinships = this.#settings.without?.includes('inheritance')
      ? []
      : findKinships(
          guesses.map(({ spot }) => spot),
          this.#settings.scheme,
        );
    const stage = { drafts, guesses, standings: standingsOf(guesses, kinships) };
    const scenes = scenesOf(drafts, guesses, stage.standings);

    const decided = new Map<number, Decision[]>();
    const open = scenes.filter(
      ({ signature }) =>
        !decided.has(signature) && decided.set(signature, memory.get(signature) ?? []) && !memory.has(signature),
    );
    for (let from = 0; from < open.length; from += SCENES_IN_BATCH) {
      if (from > 0) await pause?.();
      const batch = open.slice(from, from + SCENES_IN_BATCH);
      const leads = batch.map((scene) => this.#secondPass.leads(scene, stage));
      const refs: number[] = [];
      for (const scene of leads) for (const own of scene) for (const { sense } of own) refs.push(sense.ref);
      const entities = await this.#indexes.entities(refs);
      batch.forEach((scene, i) => {
        const decisions = this.#secondPass.decide(scene, stage, leads[i], entities);
        decided.set(scene.signature, decisions);
        memory.set(scene.signature, decisions);
      });
    }
    for (const signature of memory.keys()) if (!decided.has(signature)) memory.delete(signature);

    const decisions: Decision[] = [];
    for (const { signature } of scenes) decisions.push(...(decided.get(signature) ?? []));
    return followDocument(decisions, guesses, stage.standings);
  }

  longList(spots: readonly Spot[], limit: number): Promise<Entity[][]> {
    return this.#finder.longList(spots, limit);
  }
}

/** Applies the user's rulings, spreads the document's own links to the same name, and lets short names inherit. */
function followDocument(
  decisions: readonly Decision[],
  guesses: readonly Guess[],
  standings: readonly Standing[],
): Decision[] {
  const linked = new Map<number, Guess | undefined>();
  for (const guess of guesses) {
    if (!guess.ruled) continue;
    // A name that the document links to two entities settles nothing.
    const isContested = linked.has(guess.spot.key) && linked.get(guess.spot.key)?.ruled?.uri !== guess.ruled.uri;
    linked.set(guess.spot.key, isContested ? undefined : guess);
  }
  const final = (i: number, depth: number): Decision => {
    const [guess, own, { kinship }] = [guesses[i], decisions[i], standings[i]];
    if (own.outcome === 'drop') return own;
    const source = guess.spot.ruling || linked.size === 0 ? guess : (linked.get(guess.spot.key) ?? guess);
    if (source.spot.ruling) return overrule(own, source.spot.ruling, source.ruled);
    const follows = kinship?.isSure || (kinship?.isSurname && own.outcome === 'nil');
    const fuller = kinship && follows && depth < 4 ? final(kinship.fuller, depth + 1) : undefined;
    if (!kinship || !fuller || fuller.outcome === 'drop') return own;
    // An acronym may be better known than its spelled-out name, and a son than the father with "Sr." after his name.
    const isBetterKnown = guess.spot.type === 'Person' ? guess.spot.words.length > 1 : fuller.outcome === 'nil';
    if (isBetterKnown && own.outcome === 'link' && own.confidence > 0.9) return own;
    return inherit(own, fuller, guesses[kinship.fuller].spot);
  };
  return decisions.map((_, i) => final(i, 0));
}

function inherit(own: Decision, fuller: Decision, { text, type }: Spot): Decision {
  const explain = (): string[] => [`It is short for “${text}” in this document.`];
  if (fuller.outcome !== 'link') return { outcome: 'nil', confidence: 0, ranked: own.ranked, type, explain };
  const [best] = fuller.ranked;
  const others = own.ranked.filter(({ entity }) => entity.uri !== best.entity.uri);
  const ranked = [
    best,
    ...others.map(({ entity, score }) => ({ entity, score: Math.min(best.score, score * (1 - best.score)) })),
  ];
  return { outcome: 'link', confidence: fuller.confidence, ranked, type, explain };
}
