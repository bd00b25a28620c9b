import { SpanDescriber } from '../extract/span-features';
import type { GoldDocument } from '../knowledge/gold';
import type { Indexes } from '../knowledge/indexes';
import type { Lexicon } from '../model/lexicon';
import { type Model, NETWORKS } from '../model/model';
import { HIDDEN, type Network } from '../model/network';
import type { Profile } from '../pipeline/profile';
import { Identity } from './identity';
import { type ChoiceExample, choiceExamples, type Lesson, readLesson, trainChoicesOnce } from './linker-training';
import { Optimiser, randomNetwork } from './optimiser';
import { Random } from './random';
import { type TaggerExample, taggerExamples, trainTaggerOnce } from './tagger-training';

const TAGGER_ROWS = 2 ** 16;
const LINKER_ROWS = 2 ** 12;
export const FOLDS = 3;
const TAGGER_PASSES = 12;
const LINKER_PASSES = 6;
/** The share of the further text that each pass sees. */
const FURTHER_SHARE = 0.25;

export interface TrainingPlan {
  /** Its model is where training starts. */
  readonly profile: Profile;
  /** Whether that model has been trained before, and is only to be adapted. */
  readonly isAdapting: boolean;
  /** Text of the kind that the model is for. A partial document teaches only the rankers. */
  readonly documents: readonly GoldDocument[];
  /** Altered copies of `documents`, in the same order, which teach the tagger only. */
  readonly variations?: readonly (readonly GoldDocument[])[];
  /** Other text, each document with its `domain`. It is seen with one of the sets of indexes only. */
  readonly further?: readonly GoldDocument[];
  /** Every document is seen with each of these, so that the same weights serve them all. */
  readonly indexes: readonly Indexes[];
  readonly sameAs?: readonly (readonly [string, string])[];
  readonly lexicon: Lexicon;
  readonly seed: number;
  /** Awaited between steps. It may throw to cancel. */
  readonly report?: (stage: string, share: number) => Promise<void> | void;
}

export function untrainedModel(labels: readonly string[], seed: number): Model {
  const random = new Random(seed);
  const linker = (outputs: number): Network => randomNetwork(LINKER_ROWS, outputs, 0.1, random);
  return {
    labels,
    tagger: randomNetwork(TAGGER_ROWS, labels.length, 0.02, random),
    sifter: linker(1),
    localRanker: linker(1),
    ranker: linker(1),
    pruner: linker(2),
  };
}

/** Gives the tagger other labels. Each starts as the label that `origin` names for it, or as the mean of them all. */
export function relabel(model: Model, labels: readonly string[], origin: (label: string) => string | undefined): Model {
  const { rows, weights } = model.tagger.copy();
  const tagger = randomNetwork(rows, labels.length, 0, new Random(0));
  tagger.weights.set(weights.subarray(0, rows * HIDDEN));
  labels.forEach((label, output) => {
    const known = [label, origin(label)].map((name) => model.labels.indexOf(name ?? '')).find((at) => at >= 0);
    const sources = known === undefined ? model.labels.map((_, at) => at) : [known];
    for (let h = 0; h < HIDDEN; h++) {
      tagger.weights[(rows + output) * HIDDEN + h] =
        sources.reduce((sum, at) => sum + weights[(rows + at) * HIDDEN + h], 0) / sources.length;
    }
  });
  return { ...model, labels, tagger };
}

const foldOf = (document: number): number => document % FOLDS;

/** Trains the tagger on everything, and then once without each fold: the linker must learn from a tagger's honest mistakes. */
async function trainTaggers(plan: TrainingPlan, random: Random): Promise<Network[]> {
  const { profile, indexes, lexicon, isAdapting, report } = plan;
  const describer = new SpanDescriber(lexicon);
  const read = async (document: GoldDocument, set: Indexes): Promise<TaggerExample[]> =>
    document.isPartial ? [] : taggerExamples(document, set, describer, lexicon, profile.model.labels);
  const own: TaggerExample[][][] = [];
  for (const [i, document] of plan.documents.entries()) {
    // Each pass sees one view of a document: with one set of indexes, as it is or altered.
    const views = [...indexes.map(() => document), ...(plan.variations ?? []).map((copies) => copies[i])];
    own.push([]);
    for (const [view, text] of views.entries()) own[i].push(await read(text, indexes[view % indexes.length]));
  }
  const further: TaggerExample[] = [];
  for (const [i, document] of (plan.further ?? []).entries())
    further.push(...(await read(document, indexes[i % indexes.length])));

  const start = profile.model.tagger.copy();
  const warmUp = new Optimiser(start, 0.05, 0.1);
  for (let pass = 0; pass < 2; pass++) trainTaggerOnce(start, warmUp, further, random);
  const taggers: Network[] = [];
  for (let left = -1; left < FOLDS; left++) {
    const tagger = start.copy();
    const optimiser = new Optimiser(tagger, isAdapting ? 0.02 : 0.04, isAdapting ? 0.5 : 0.3);
    for (let pass = 0; pass < TAGGER_PASSES; pass++) {
      await report?.('Training the recogniser', (0.6 * (left + 1 + pass / TAGGER_PASSES)) / (FOLDS + 1));
      const seen = own.flatMap((views, i) => (foldOf(i) === left ? [] : views[(i + pass) % views.length]));
      if (pass >= TAGGER_PASSES - 2) optimiser.rate /= 2;
      trainTaggerOnce(tagger, optimiser, seen.concat(further.filter(() => random.next() < FURTHER_SHARE)), random);
    }
    taggers.push(tagger);
  }
  return taggers;
}

async function readLessons(plan: TrainingPlan, taggers: readonly Network[], random: Random): Promise<Lesson[]> {
  const { profile, indexes, lexicon, documents, further = [] } = plan;
  const hasLinks = ({ mentions }: GoldDocument): boolean => mentions.some(({ uri }) => uri !== undefined);
  const uris = [...documents, ...further].flatMap(({ mentions }) => mentions.flatMap(({ uri }) => uri ?? []));
  const lessons: Lesson[] = [];
  for (const [slot, set] of indexes.entries()) {
    const identity = await Identity.of(uris, plan.sameAs ?? [], set);
    const read = async (document: GoldDocument, tagger: Network): Promise<void> => {
      if (hasLinks(document))
        lessons.push(
          await readLesson(
            document,
            set,
            identity,
            { ...profile, model: { ...profile.model, tagger } },
            lexicon,
            random,
          ),
        );
    };
    for (const [i, document] of documents.entries()) await read(document, taggers[foldOf(i) + 1]);
    for (const [i, document] of further.entries()) if (i % indexes.length === slot) await read(document, taggers[0]);
  }
  return lessons;
}

/** Trains the sifter, the two rankers and the pruner in turn, since each reads what the one before it says. */
async function trainLinker(plan: TrainingPlan, taggers: readonly Network[], random: Random): Promise<Model> {
  const { lexicon, isAdapting, report } = plan;
  const lessons = await readLessons(plan, taggers, random);
  let model: Model = { ...plan.profile.model, tagger: taggers[0] };
  for (const [step, name] of NETWORKS.slice(1).entries()) {
    const examples: ChoiceExample[] = [];
    for (const [i, lesson] of lessons.entries()) {
      if (i % 50 === 0) await report?.('Training the linker', 0.6 + (0.4 * (step + i / lessons.length)) / 4);
      examples.push(...(await choiceExamples(lesson, name, { ...plan.profile, model }, lexicon)));
    }
    const network = model[name].copy();
    const optimiser = new Optimiser(network, isAdapting ? 0.02 : 0.06, isAdapting ? 2 : 0.5);
    for (let pass = 0; pass < LINKER_PASSES; pass++) {
      if (pass >= LINKER_PASSES - 2) optimiser.rate /= 3;
      trainChoicesOnce(network, optimiser, examples, random);
    }
    model = { ...model, [name]: network };
  }
  return model;
}

/** Fits the recogniser and the linker to gold documents. The same plan gives the same weights. */
export async function trainModel(plan: TrainingPlan): Promise<Model> {
  const random = new Random(plan.seed);
  return trainLinker(plan, await trainTaggers(plan, random), random);
}
