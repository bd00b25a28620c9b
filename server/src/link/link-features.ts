import { casingOf } from '../knowledge/keys';
import { type Name, NAMING_WAYS } from '../knowledge/name';
import { type Lexicon, Trait } from '../model/lexicon';
import type { Features } from '../model/network';
import { mix } from '../text/hash';
import type { Weighed } from './guess';
import type { Spot } from './linker';
import type { Prospect } from './prospects';

/** What the rankers and the pruner see. Trained weights depend on these numbers: add to the end only. */
export enum Clue {
  Domain,
  Form,
  GivenName,
  Commonness,
  NameProbability,
  LinkShare,
  Rivals,
  BestRival,
  Personal,
  Origins,
  Ways,
  WordWays,
  Prior,
  PriorRank,
  HasNoCount,
  Popularity,
  PopularityLevel,
  PopularityGap,
  PopularityShare,
  Similarity,
  Cover,
  ExtraWords,
  FitsCasing,
  Evidence,
  Class,
  TypeAgreement,
  TypePair,
  Look,
  CommonNoun,
  SharedWords,
  SharedTitle,
  NearCosine,
  BlockCosine,
  FirstScore,
  FirstLogit,
  FirstNil,
  Linked,
  ClosestLinked,
  SharedNeighbours,
  SameClass,
  SameEntity,
  SameName,
  WindowWords,
  WindowTitle,
  WindowCosine,
  EntityCosine,
  Company,
  NilPeople,
  NilRate,
  HasFuller,
  IsFuller,
  Support = IsFuller + 2,
  Score,
  Logit,
  RunnerUp,
  NameLogit = RunnerUp + 2,
  Unrivalled,
  SharedTopics,
  Lead,
  Familiarity,
}

/** The tagger's first label. */
export const PERSON = 0;
const RARE = 1e-4;

/** The log odds of a probability, scaled to about -1 to 1. */
export function logit(probability: number): number {
  return Math.log((probability + RARE) / (1 - probability + RARE)) / 6;
}

/** Brings a sum of evidence into the range from 0 to about 1. */
export function damp(sum: number): number {
  return sum === 0 ? 0 : Math.log1p(sum) / 2;
}

/** An entity's expected number of mentions, up to a constant, as its rank implies. */
const WEIGHTS = Array.from({ length: 256 }, (_, popularity) => Math.exp(popularity / 20));

/** How a mention's candidates compare. Shares and gaps, unlike counts, mean the same in every index. */
export class Field {
  count = 0;
  /** From 0 to 1, how much it means that a candidate has no count. */
  readonly countLevel: number;
  weight = 0;
  /** The popularity of the best-known candidate that really has the name, and how many have it. */
  best = 0;
  named = 0;

  constructor(candidates: readonly Prospect[]) {
    for (const candidate of candidates) {
      this.count += candidate.count;
      this.weight += weightOf(candidate);
      if ((candidate.origins & 1) === 0 || (candidate.ways & NAMING_WAYS) === 0) continue;
      this.best = Math.max(this.best, candidate.popularity);
      this.named++;
    }
    this.countLevel = Math.min(1, damp(this.count) / 2);
  }

  prior({ count }: Prospect): number {
    return count / (this.count + 1);
  }

  share(candidate: Prospect): number {
    return Math.min(1, weightOf(candidate) / (this.weight || 1));
  }
}

function weightOf({ popularity, origins }: Prospect): number {
  return WEIGHTS[popularity] * (origins & 1 ? 1 : 0.15);
}

/** Starts a list of features with what holds for all of a name's candidates, wherever it stands. */
export function describeName(
  { words, label }: Spot,
  exact: Name,
  field: Field,
  lexicon: Lexicon,
  domain: number,
  out: Features,
): void {
  const size = Math.min(3, words.length);
  const personName = size > 0 ? lexicon.trait(lexicon.entry(words[0]), Trait.PersonName) : 0;
  let commonness = 1;
  let frequency = 16;
  for (const word of words) {
    commonness = Math.min(commonness, lexicon.commonness(word));
    frequency = Math.min(frequency, lexicon.trait(lexicon.entry(word), Trait.Frequency));
  }
  out.length = 0;
  out.choice(Clue.Domain, domain);
  out.choice(Clue.Form, (casingOf(words) * 4 + size) * 32 + label);
  out.choice(Clue.GivenName, size === 1 ? personName : 16 + (personName & 3));
  out.choice(
    Clue.Rivals,
    Math.min(4, 32 - Math.clz32(field.named)) * 4 + Math.min(3, (32 - Math.clz32(field.count) + 1) >> 1),
  );
  out.amount(Clue.Commonness, commonness);
  out.amount(Clue.LinkShare, exact.linkShare < 0 ? 0 : Math.sqrt(exact.linkShare) - 0.5);
  // A name that running text never uses was more likely made up, but is then unlikely to be in an index by chance.
  out.amount(Clue.Familiarity, frequency / 8 - 1);
  out.amount(Clue.BestRival, field.best / 128);
}

export function describeProspect({ words, label }: Spot, prospect: Prospect, field: Field, out: Features): void {
  const { popularity, ways, wordWays, origins, type } = prospect;
  out.choice(Clue.Origins, (origins & 0x7f) * 4 + Math.min(2, words.length));
  if (ways !== 0) out.choice(Clue.Ways, mix(ways & 0x11333, prospect.fitsCasing ? 1 : 0));
  if (wordWays !== 0) out.choice(Clue.WordWays, mix(Math.min(16, wordWays & -wordWays), type));
  out.choice(Clue.TypePair, (label * 8 + type) * 2 + Math.sign(popularity));
  const prior = field.prior(prospect);
  out.amount(Clue.Prior, prior);
  out.amount(Clue.PriorRank, Math.sqrt(prior));
  out.amount(Clue.HasNoCount, prospect.count === 0 ? field.countLevel : 0);
  out.amount(Clue.Popularity, popularity / 128);
  out.amount(Clue.PopularityGap, (popularity - field.best) / 64);
  out.amount(Clue.PopularityShare, Math.sqrt(field.share(prospect)));
}

export function describeCandidate(spot: Spot, weighed: Weighed, field: Field, out: Features): void {
  const { candidate, entity } = weighed;
  const { portrait, popularity } = candidate;
  const extra = Math.max(-1, Math.min(3, portrait.words.length - spot.words.length));
  describeProspect(spot, candidate, field, out);
  out.choice(Clue.ExtraWords, extra * 4 + portrait.qualifierForm);
  out.choice(Clue.PopularityLevel, ((popularity + 15) >> 4) * 2 + (entity.description !== '' ? 1 : 0));
  if (portrait.label === -1) out.choice(Clue.Look, spot.label * 64 + portrait.look);
  else out.choice(Clue.Class, portrait.classHash);
  out.amount(Clue.TypeAgreement, portrait.label === -1 ? 0 : 2 * Math.sqrt(spot.typeScores[portrait.label] ?? 0) - 1);
  out.amount(Clue.Similarity, 1 - candidate.similarity);
  out.amount(Clue.Cover, 1 - candidate.cover);
  out.amount(Clue.CommonNoun, portrait.commonness);
  out.amount(Clue.Evidence, Math.min(1, entity.topics.length / 16));
  out.amount(Clue.SharedWords, damp(weighed.sharedWords));
  out.amount(Clue.SharedTitle, damp(weighed.sharedTitle));
  out.amount(Clue.NearCosine, weighed.nearCosine);
  out.amount(Clue.BlockCosine, weighed.blockCosine);
}
