import { entityMentions, type GoldDocument, type GoldMention } from '../knowledge/gold';
import type { Indexes } from '../knowledge/indexes';
import { TypeScheme } from '../knowledge/type-scheme';
import { LearnedLinker } from '../link/learned-linker';
import type { Spot, SpottedBlock } from '../link/linker';
import type { LinkerSettings } from '../link/settings';
import type { Lexicon } from '../model/lexicon';
import type { NetworkName } from '../model/model';
import { type FeatureList, type Network, softmaxBesideZero } from '../model/network';
import { placeSpans } from '../pipeline/given-spans';
import type { Profile } from '../pipeline/profile';
import { Spotter } from '../pipeline/spotter';
import { proseReader } from '../text/prose';
import type { Identity } from './identity';
import type { Optimiser } from './optimiser';
import type { Random } from './random';
import { domainOf } from './tagger-training';

/** Now and then the right entity is hidden, so that the linker learns to say NIL. */
const HIDDEN_SHARE = 0.06;
/** A gold entity that the index lacks may be there under another title, so it is weaker evidence of NIL. */
const ABSENT_WEIGHT = 0.5;

/** A document as the first stage reads it with one set of indexes. */
export interface Lesson {
  readonly document: GoldDocument;
  readonly indexes: Indexes;
  readonly identity: Identity;
  readonly blocks: readonly SpottedBlock[];
  /** For each spot that overlaps a gold mention, that mention and whether the spans are the same. */
  readonly gold: ReadonlyMap<Spot, { mention: GoldMention; isExact: boolean }>;
  readonly hidden: ReadonlySet<string>;
}

/** Alternatives of which some, or none, are right. Each input gives as many alternatives as the network has outputs. */
export interface ChoiceExample {
  readonly inputs: FeatureList[];
  readonly isRight: boolean[];
  readonly weight: number;
}

export async function readLesson(
  document: GoldDocument,
  indexes: Indexes,
  identity: Identity,
  profile: Profile,
  lexicon: Lexicon,
  random: Random,
): Promise<Lesson> {
  const mentions = entityMentions(document);
  const { blocks } = proseReader(document.language).read(document.text);
  const requests = document.isPartial
    ? placeSpans(document.text, blocks, mentions)
    : blocks.map((block) => ({ block, links: [] }));
  const spotted = await new Spotter(indexes, {
    profile,
    lexicon,
    method: 'default',
    domain: domainOf({ ...document, domain: undefined }),
  }).spot(requests);
  const gold = new Map<Spot, { mention: GoldMention; isExact: boolean }>();
  spotted.forEach(({ spots }, i) => {
    for (const spot of spots) {
      const [start, end] = [requests[i].block.start + spot.start, requests[i].block.start + spot.end];
      const exact = mentions.find((other) => other.start === start && other.end === end);
      const mention = exact ?? mentions.find((other) => other.start < end && start < other.end);
      if (mention) gold.set(spot, { mention, isExact: mention === exact });
    }
  });
  const uris = [...new Set(mentions.flatMap(({ uri }) => uri ?? []))];
  return {
    document,
    indexes,
    identity,
    blocks: spotted,
    gold,
    hidden: new Set(uris.filter(() => random.next() < HIDDEN_SHARE)),
  };
}

/** Runs the linker on a lesson, and turns what one of its networks is asked into examples. */
export async function choiceExamples(
  lesson: Lesson,
  network: NetworkName,
  { model, types }: Profile,
  lexicon: Lexicon,
): Promise<ChoiceExample[]> {
  const { document, identity, gold } = lesson;
  const examples = new Map<Spot, { inputs: FeatureList[]; refs: number[] }>();
  const observe: LinkerSettings['observe'] = (asked, spot, prospect, { hashes, values, length }) => {
    const truth = gold.get(spot);
    const uri = truth?.mention.uri;
    if (asked !== network || spot.isOwn || (truth && uri === undefined) || (!truth && network !== 'pruner')) return;
    const example = examples.get(spot) ?? { inputs: [], refs: [] };
    examples.set(spot, example);
    example.inputs.push({ hashes: hashes.slice(0, length), values: values.slice(0, length), length });
    example.refs.push(prospect?.ref ?? -1);
  };
  // The pruner's confidence must hold for indexes as they are, so nothing is hidden from it.
  const hidden = network === 'pruner' ? undefined : lesson.hidden;
  const scheme = new TypeScheme(model.labels, types);
  const linker = new LearnedLinker(lesson.indexes, {
    model,
    lexicon,
    scheme,
    domain: domainOf(document),
    minConfidence: 0,
    hidden,
    observe,
  });
  const drafts = await linker.draft(lesson.blocks);
  if (network === 'ranker' || network === 'pruner') await linker.decider().decide(drafts);
  const entities = await lesson.indexes.entities(
    [...examples.values()].flatMap(({ refs }) => refs).filter((ref) => ref >= 0),
  );
  return Array.from(examples, ([spot, { inputs, refs }]) => {
    const uri = gold.get(spot)?.mention.uri;
    const isRight = refs.map((ref) => Boolean(uri && identity.same(uri, entities.get(ref)?.uri ?? '')));
    if (network === 'pruner') isRight.push(!gold.has(spot));
    return { inputs, isRight, weight: uri && !identity.isHeld(uri) ? ABSENT_WEIGHT : 1 };
  });
}

/** One pass of training on the likelihood of the right alternatives, or of the one that scores 0 when none is right. */
export function trainChoicesOnce(
  network: Network,
  optimiser: Optimiser,
  examples: ChoiceExample[],
  random: Random,
): void {
  const { outputs } = network;
  for (const { inputs, isRight, weight } of random.shuffle(examples)) {
    const shares: number[] = [];
    inputs.forEach((input, i) => network.run(input, shares, i * outputs));
    softmaxBesideZero(shares);
    const rightShare = shares.reduce((sum, share, i) => sum + (isRight[i] ? share : 0), 1e-30);
    const gradient = shares.map((share, i) => weight * (share - (isRight[i] ? share / rightShare : 0)));
    inputs.forEach((input, i) => optimiser.step(input, gradient.slice(i * outputs, (i + 1) * outputs)));
  }
}
