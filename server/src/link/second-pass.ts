import { sortSmall } from '../../../shared/src/sort-small';
import type { KnownEntity } from '../knowledge/indexes';
import { Features, softmaxBesideZero } from '../model/network';
import { addScaled, dot, normalise, zeroVector } from '../model/vectors';
import { BitTable } from './bit-table';
import type { Candidate, CandidateFinder } from './candidates';
import { verdictOf } from './verdict';
import { describeFinalist, type Finalist } from './finalist';
import { type FirstPass, sharedWeight } from './first-pass';
import type { Draft, Guess, Weighed } from './guess';
import { isInOtherLists } from './leads';
import type { Entry } from './ledger';
import { Clue, damp, describeName, PERSON } from './link-features';
import type { Decision } from './linker';
import { cuedTitle, lacksCue, type Surroundings } from './music-cues';
import { Neighbourhood } from './neighbourhood';
import { prospectsOf } from './prospects';
import { winsOutright, prune } from './pruner';
import { type Lead, Origin } from './queries';
import { byScore, withUri } from './ranking';
import type { Scene } from './scenes';
import type { LinkerSettings } from './settings';

const MOST_FINALISTS = 8;
const HOPELESS = 0.005;
const MOST_NEIGHBOURS = 4;
const SETTLED = 0.9;

const NO_LEADS: readonly Lead[] = [];

function isAmong(ref: number, candidates: readonly Candidate[]): boolean {
  for (let i = 0; i < candidates.length; i++) if (candidates[i].refs.includes(ref)) return true;
  return false;
}

/** The class of the entity that the first pass gives at least some chance, or 0. */
function likelyClass({ ranked }: Guess, chance: number): number {
  return ranked.length > 0 && ranked[0].score >= chance ? ranked[0].candidate.portrait.classHash : 0;
}

/** Whether its own block makes a mention one of a kind with a sure one, so that other blocks could only mislead. */
function isSettledIn({ guesses }: Draft, guess: Guess): boolean {
  const kind = likelyClass(guess, 0.5);
  for (let i = 0; i < guesses.length && kind !== 0; i++)
    if (likelyClass(guesses[i], 0.8) === kind && guesses[i].spot.key !== guess.spot.key) return true;
  return false;
}

/** Ranks again in the light of nearby mentions, and hands the finalists to the pruner. */
export class SecondPass {
  readonly #settings: LinkerSettings;
  readonly #finder: CandidateFinder;
  readonly #firstPass: FirstPass;
  readonly #neighbourhood: Neighbourhood;
  readonly #blockWords = new BitTable();
  readonly #windowWords = new BitTable();
  readonly #features = new Features();
  #windowVector = zeroVector();
  #wordsHeld = -1;

  constructor(settings: LinkerSettings, finder: CandidateFinder, firstPass: FirstPass) {
    this.#settings = settings;
    this.#finder = finder;
    this.#neighbourhood = new Neighbourhood(settings.lexicon);
    this.#firstPass = firstPass;
  }

  /** For each mention of a scene that is still in doubt, the bearers of its name or words that are linked with nearby entities. */
  leads(scene: Scene): (readonly Lead[])[] {
    return scene.entries.map(({ guess }, i) => {
      const isSettled = guess.ranked.length > 0 && guess.ranked[0].score >= SETTLED;
      if (isSettled || this.#settings.without?.includes('fallbacks')) return NO_LEADS;
      this.#gatherNeighbours(scene);
      this.#neighbourhood.focus(scene.at + i, guess.spot.key);
      return this.#neighbourhood.company === 0 ? NO_LEADS : this.#linkedBearers(guess);
    });
  }

  decide(scene: Scene, leads: readonly (readonly Lead[])[], entities: ReadonlyMap<number, KnownEntity>): Decision[] {
    this.#gatherNeighbours(scene);
    this.#gatherWords(scene);
    const {
      window,
      row: { draft },
    } = scene;
    const { lexicon, scheme } = this.#settings;
    const isForMusic = scheme.labels.includes('MusicArtist');
    const around = { lexicon, isForMusic, blockWords: this.#blockWords, windowWords: this.#windowWords, window };
    return leads.map((own, i) => {
      const entry = scene.entries[i];
      const { guess } = entry;
      const isAtHome = isSettledIn(draft, guess);
      this.#neighbourhood.focus(scene.at + i, guess.spot.key, isAtHome ? draft.guesses : undefined);
      const finalists = this.#finalists(guess, this.#contenders(entry, own, entities), around, isAtHome);
      this.#describeSetting(entry, window);
      this.#rank(entry, finalists);
      return this.#conclude(entry, finalists, around);
    });
  }

  #linkedBearers({ set: { exact, wordLists, candidates } }: Guess): Lead[] {
    const isNew = (ref: number): boolean => this.#neighbourhood.touches(ref) && !isAmong(ref, candidates);
    const leads: Lead[] = [];
    for (const sense of exact.senses(MOST_NEIGHBOURS, isNew)) leads.push({ origin: Origin.Exact, sense });
    if (wordLists.length === 0) return leads.slice(0, MOST_NEIGHBOURS);
    for (const sense of wordLists[0].senses(
      MOST_NEIGHBOURS,
      (ref) => isNew(ref) && isInOtherLists(ref, wordLists, true),
    ))
      leads.push({ origin: Origin.Word, sense });
    return leads.slice(0, MOST_NEIGHBOURS);
  }

  #gatherNeighbours({ window }: Scene): void {
    this.#neighbourhood.fill(this.#settings.without?.includes('coherence') ? [] : window);
  }

  #gatherWords({ row: { draft }, drafts, words }: Scene): void {
    if (words === this.#wordsHeld) return;
    this.#wordsHeld = words;
    const vector = zeroVector();
    this.#blockWords.clear(draft.topics.length);
    this.#blockWords.addAll(draft.topics, 1);
    this.#windowWords.clear(drafts.reduce((count, other) => count + (other === draft ? 0 : other.topics.length), 0));
    for (const other of drafts) {
      if (other === draft) continue;
      this.#windowWords.addAll(other.topics, 1);
      addScaled(vector, other.vector, Math.sqrt(other.topics.length));
    }
    this.#windowVector = normalise(vector);
  }

  /** Those that the first pass left a chance, and those that the rest of the document brings in. */
  #contenders({ guess, fuller }: Entry, leads: readonly Lead[], entities: ReadonlyMap<number, KnownEntity>): Weighed[] {
    const { spot, ranked } = guess;
    const inherited = fuller?.guess.ranked.at(0)?.entity;
    const kept: Weighed[] = [];
    for (let i = 0; i < ranked.length; i++) {
      const { score, entity, candidate } = ranked[i];
      const hasChance = i === 0 || (i < MOST_FINALISTS && score > HOPELESS);
      if (hasChance || entity.uri === inherited?.uri || this.#neighbourhood.touches(candidate.refs[0]))
        kept.push(ranked[i]);
    }
    if (leads.length === 0 && !inherited) return kept;
    const added = this.#finder.read(spot, prospectsOf(spot, leads), entities);
    for (const candidate of added) candidate.origins |= 1 << Origin.Neighbour;
    if (inherited && !withUri(kept, inherited.uri)) {
      const candidate = this.#finder.candidateOf(spot, inherited);
      candidate.origins = 1 << Origin.Fuller;
      candidate.popularity = inherited.popularity;
      added.push(candidate);
    }
    for (const candidate of added)
      if (!withUri(kept, candidate.entity.uri)) kept.push(this.#firstPass.weigh(candidate, guess, this.#blockWords));
    return kept;
  }

  #finalists(guess: Guess, contenders: readonly Weighed[], around: Surroundings, isAtHome: boolean): Finalist[] {
    const { spot } = guess;
    const { lexicon } = this.#settings;
    const hasWindow = !isAtHome && !this.#windowWords.isEmpty;
    const finalists: Finalist[] = [];
    for (const weighed of contenders) {
      const { candidate, entity } = weighed;
      const { portrait } = candidate;
      const coherence = this.#neighbourhood.coherence(candidate);
      if (lacksCue(guess, weighed, around, coherence.linked > 0)) continue;
      const windowWords = hasWindow ? sharedWeight(entity.topics, spot, this.#windowWords, lexicon) : 0;
      const windowTitle = hasWindow ? sharedWeight(portrait.titleTopics, spot, this.#windowWords, lexicon) : 0;
      const windowCosine = hasWindow ? dot(portrait.vector, this.#windowVector) : 0;
      const shared =
        weighed.sharedWords + weighed.sharedTitle + (windowWords + windowTitle + coherence.sharedTopics) / 2;
      const support = shared + 2 * coherence.linked + coherence.sharedNeighbours / 2;
      finalists.push({
        weighed,
        entity,
        coherence,
        windowWords,
        windowTitle,
        windowCosine,
        support,
        rivalSupport: 0,
        score: 0,
      });
    }
    for (const finalist of finalists) {
      for (const rival of finalists)
        if (rival !== finalist) finalist.rivalSupport = Math.max(finalist.rivalSupport, rival.support);
    }
    return finalists;
  }

  #describeSetting({ guess, fuller, kinship, support }: Entry, window: readonly Guess[]): void {
    const out = this.#features;
    const { spot } = guess;
    describeName(spot, guess.set.exact, guess.set.field, this.#settings.lexicon, this.#settings.domain, out);
    out.amount(Clue.Personal, spot.typeScores[PERSON]);
    let people = 1;
    let nilPeople = 0;
    let all = 1;
    let nil = 0;
    for (const other of window) {
      if (other.spot.key === spot.key) continue;
      const lean = 2 * other.nilChance - 1;
      const { probability, typeScores } = other.spot;
      people += probability * typeScores[PERSON];
      nilPeople += probability * typeScores[PERSON] * lean;
      all += probability;
      nil += probability * lean;
    }
    out.amount(Clue.NilPeople, (spot.typeScores[PERSON] * nilPeople) / people);
    out.amount(Clue.NilRate, nil / all);
    out.amount(Clue.Company, damp(this.#neighbourhood.company));
    out.amount(Clue.FirstNil, guess.nilChance);
    out.choice(Clue.Support, support);
    if (fuller && kinship)
      out.choice(
        Clue.HasFuller,
        Number(kinship.isSure) * 4 + Number(kinship.isSameType) * 2 + Number(fuller.guess.nilChance > 0.5),
      );
  }

  /** Sorts the finalists by their new scores. The features hold the mention's setting before and after. */
  #rank(entry: Entry, finalists: Finalist[]): void {
    const { guess } = entry;
    // A lone finalist has no rival, and the pruner sees all that the ranker would.
    if (finalists.length < 2 || winsOutright(guess)) {
      for (const finalist of finalists) finalist.score = finalist.weighed.score;
    } else {
      const { model, observe } = this.#settings;
      const features = this.#features;
      const shared = model.ranker.share(features);
      const scores: number[] = [];
      for (let i = 0; i < finalists.length; i++) {
        describeFinalist(entry, finalists[i], features);
        model.ranker.run(features, scores, i, shared);
        observe?.('ranker', guess.spot, finalists[i].weighed.candidate, features);
        features.length = shared;
      }
      softmaxBesideZero(scores);
      for (let i = 0; i < finalists.length; i++) finalists[i].score = scores[i];
    }
    sortSmall(finalists, byScore);
  }

  #conclude(entry: Entry, finalists: readonly Finalist[], around: Surroundings): Decision {
    const { spot } = entry.guess;
    const { outcome, confidence } = prune(entry, finalists, this.#features, this.#settings);
    const cued = outcome === 'link' ? undefined : cuedTitle(spot, finalists, outcome === 'drop', around);
    if (!cued || cued.confidence < this.#settings.minConfidence)
      return verdictOf(entry, finalists, outcome, confidence);
    cued.title.score = Math.max(cued.confidence, finalists[0].score);
    return verdictOf(
      entry,
      [cued.title, ...finalists.filter((other) => other !== cued.title)],
      'link',
      cued.confidence,
    );
  }
}
