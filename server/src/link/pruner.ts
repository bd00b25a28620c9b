import { CoarseType } from '../knowledge/types';
import { type Lexicon, Trait } from '../model/lexicon';
import { type Features, softmaxBesideZero } from '../model/network';
import { List } from '../text/word-lists';
import { isIn } from '../text/words';
import { describeFinalist, type Finalist } from './finalist';
import type { Guess } from './guess';
import type { Entry } from './ledger';
import { Clue, logit, PERSON } from './link-features';
import type { Decision, Spot } from './linker';
import { hasOrigin } from './prospects';
import { Origin } from './queries';
import type { LinkerSettings } from './settings';

/** Low enough that no profile links it. */
const DOUBTED = 0.25;
const NOT_A_NAME = 0.55;

/** Whether a mention is a common given name, used as a person's, with nothing in the text to tie it to this entity. */
function isBareGivenName({ words, typeScores }: Spot, { entity, coherence }: Finalist, lexicon: Lexicon): boolean {
  if (words.length !== 1 || typeScores[PERSON] < 0.5 || coherence.linked > 0) return false;
  // "Ruby and Java" is a list of languages.
  if (entity.type === CoarseType.Work && coherence.sameClass > 0.4) return false;
  const traits = lexicon.trait(lexicon.entry(words[0]), Trait.PersonName);
  if (isIn(words[0], List.NamesakeGivenName) && entity.type !== CoarseType.Person) return true;
  // Some people are known by one rare given name, or by a surname that is a given name too.
  return entity.type === CoarseType.Person ? (traits & 3) === 3 && traits >> 2 < 3 : (traits & 3) >= 2;
}

const WITH_SEQUELS = ['dbo:Film', 'dbo:Book', 'dbo:Album', 'dbo:VideoGame'];

/** Whether a numbered title was found only without its number. "Python 3" is Python, but a sequel is another work. */
function isEarlierWork(spot: Spot, { entity, weighed: { candidate } }: Finalist): boolean {
  if (!spot.isNumbered || !WITH_SEQUELS.some((name) => entity.types.includes(name))) return false;
  const endsInNumber = /\s[\dIVX]+$/.test(spot.text);
  return !endsInNumber || !(hasOrigin(candidate, Origin.Exact) || candidate.cover === 1);
}

/** A term of the user's own vocabulary wins outright. */
export const winsOutright = ({ spot, ranked }: Guess): boolean => spot.isOwn && ranked.at(0)?.candidate.isOwn === true;

/**
 * Links a mention to the first of its finalists, leaves it as NIL, or drops it as not a name. `features` comes with
 * the mention's setting in it.
 */
export function prune(
  entry: Entry,
  finalists: readonly Finalist[],
  features: Features,
  { model, lexicon, observe, minConfidence, without }: LinkerSettings,
): Pick<Decision, 'outcome' | 'confidence'> {
  const { guess } = entry;
  const { spot } = guess;
  const best = finalists.at(0);
  if (best) describeFinalist(entry, best, features);
  features.choice(Clue.Unrivalled, Math.min(2, finalists.length));
  features.amount(Clue.Score, best?.score ?? 0);
  features.amount(Clue.Logit, logit(best?.score ?? 0));
  features.amount(Clue.RunnerUp, finalists.at(1)?.score ?? 0);
  features.amount(Clue.NameProbability, 2 * (1 - spot.probability));
  features.amount(Clue.NameLogit, logit(spot.probability));
  const verdict: number[] = [];
  model.pruner.run(features, verdict);
  observe?.('pruner', spot, best?.weighed.candidate, features);
  softmaxBesideZero(verdict);
  const right = verdict[0];
  const notName = verdict[1];

  const isUnpruned = winsOutright(guess) || without?.includes('pruning');
  let confidence = best?.score ?? 0;
  if (best && !isUnpruned) {
    confidence = spot.isCertain ? right / (1 - notName) : right;
    if ((!entry.fuller && isBareGivenName(spot, best, lexicon)) || isEarlierWork(spot, best)) confidence *= DOUBTED;
  }
  const isDropped = !spot.isCertain && (isUnpruned ? 1 - spot.probability : notName) > NOT_A_NAME;
  return {
    outcome: isDropped ? 'drop' : best && (isUnpruned || confidence >= minConfidence) ? 'link' : 'nil',
    confidence,
  };
}
