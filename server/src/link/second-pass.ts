import type { KnownEntity } from '../knowledge/indexes';
import { addScaled, dot, normalise, zeroVector } from '../model/lexicon';
import { Features, softmaxBesideZero } from '../model/network';
import { BitTable } from './bit-table';
import type { CandidateFinder } from './candidates';
import { describeFinalist, type Finalist } from './finalist';
import { type FirstPass, sharedWeight } from './first-pass';
import type { Draft, Guess } from './guess';
import type { Entry } from './ledger';
import { Clue, damp, describeName, PERSON } from './link-features';
import type { Decision } from './linker';
import { cuedTitle, lacksCue, type Surroundings } from './music-cues';
import { Neighbourhood } from './neighbourhood';
import { prospectsOf } from './prospects';
import { winsOutright, prune } from './pruner';
import { type Lead, Origin } from './queries';
import { whyLinked, whyNil } from './reasons';
import { byScore } from './rulings';
import type { Scene } from './scenes';
import type { LinkerSettings } from './settings';

const MOST_FINALISTS = 8;
const HOPELESS = 0.005;
const MOST_NEIGHBOURS = 4;
const SETTLED = 0.9;

const nilChance = ({ ranked }: Guess): number => ranked.reduce((rest, { score }) => rest - score, 1);

/** The class of the entity that the first pass gives at least some chance, or 0. */
function likelyClass({ ranked }: Guess, chance: number): number {
  return ranked.length > 0 && ranked[0].score >= chance ? ranked[0].candidate.portrait.classHash : 0;
}

/** Whether its own block makes a mention one of a kind with a sure one, so that other blocks could only mislead. */
function isSettledIn({ guesses }: Draft, guess: Guess): boolean {
  const kind = likelyClass(guess, 0.5);
  return kind !== 0 && guesses.some((other) => other.spot.key !== guess.spot.key && likelyClass(other, 0.8) === kind);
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
  leads(scene: Scene): Lead[][] {
    const guesses = scene.entries.map(({ guess }) => guess);
    const isOpen = ({ ranked }: Guess): boolean => (ranked.at(0)?.score ?? 0) < SETTLED;
    if (guesses.some(isOpen)) this.#gatherNeighbours(scene);
    return guesses.map((guess, i) => {
      if (!isOpen(guess) || this.#settings.without?.includes('fallbacks')) return [];
      const { exact, wordLists, candidates } = guess.set;
      this.#neighbourhood.focus(scene.at + i, guess.spot.key);
      const isNew = (ref: number): boolean =>
        this.#neighbourhood.touches(ref) && !candidates.some(({ refs }) => refs.includes(ref));
      const [rarest, ...others] = wordLists;
      const byName = exact.senses(MOST_NEIGHBOURS, isNew).map((sense) => ({ origin: Origin.Exact, sense }));
      const byWords =
        rarest?.senses(MOST_NEIGHBOURS, (ref) => isNew(ref) && others.every((list) => list.has(ref) || list.isCut)) ??
        [];
      return [...byName, ...byWords.map((sense) => ({ origin: Origin.Word, sense }))].slice(0, MOST_NEIGHBOURS);
    });
  }

  decide(scene: Scene, leads: readonly Lead[][], entities: ReadonlyMap<number, KnownEntity>): Decision[] {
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
      const finalists = this.#finalists(entry, own, entities, around, isAtHome);
      this.#describeSetting(entry, window);
      this.#rank(entry, finalists);
      return this.#conclude(entry, finalists, draft, around);
    });
  }

  #gatherNeighbours({ window }: Scene): void {
    this.#neighbourhood.fill(this.#settings.without?.includes('coherence') ? [] : window);
  }

  #gatherWords({ row: { draft }, drafts, words }: Scene): void {
    if (words === this.#wordsHeld) return;
    this.#wordsHeld = words;
    const vector = zeroVector();
    this.#blockWords.clear();
    this.#windowWords.clear();
    for (const topic of draft.topics) this.#blockWords.add(topic, 1);
    for (const other of drafts) {
      if (other === draft) continue;
      for (const topic of other.topics) this.#windowWords.add(topic, 1);
      addScaled(vector, other.vector, Math.sqrt(other.topics.length));
    }
    this.#windowVector = normalise(vector);
  }

  #finalists(
    { guess, fuller }: Entry,
    leads: readonly Lead[],
    entities: ReadonlyMap<number, KnownEntity>,
    around: Surroundings,
    isAtHome: boolean,
  ): Finalist[] {
    const { spot, ranked } = guess;
    const inherited = fuller?.guess.ranked.at(0)?.entity;
    const kept = ranked.filter(
      ({ score, entity, candidate }, i) =>
        i === 0 ||
        (i < MOST_FINALISTS && score > HOPELESS) ||
        entity.uri === inherited?.uri ||
        this.#neighbourhood.touches(candidate.refs[0]),
    );
    const added = leads.length === 0 ? [] : this.#finder.read(spot, prospectsOf(spot, leads), entities);
    for (const candidate of added) candidate.origins |= 1 << Origin.Neighbour;
    if (inherited && !kept.some(({ entity }) => entity.uri === inherited.uri)) {
      const candidate = this.#finder.candidateOf(spot, inherited);
      candidate.origins = 1 << Origin.Fuller;
      candidate.popularity = inherited.popularity;
      added.push(candidate);
    }
    for (const candidate of added) {
      if (!kept.some(({ entity }) => entity.uri === candidate.entity.uri))
        kept.push(this.#firstPass.weigh(candidate, guess, this.#blockWords));
    }
    const cued = kept.filter(
      (weighed) => !lacksCue(guess, weighed, around, () => this.#neighbourhood.coherence(weighed.candidate).linked > 0),
    );
    const finalists = cued.map((weighed): Finalist => {
      const { candidate, entity } = weighed;
      const [windowWords, windowTitle] = isAtHome
        ? [0, 0]
        : sharedWeight(candidate, spot, this.#windowWords, this.#settings.lexicon);
      const windowCosine = isAtHome ? 0 : dot(candidate.portrait.vector, this.#windowVector);
      const coherence = this.#neighbourhood.coherence(candidate);
      const shared =
        weighed.sharedWords + weighed.sharedTitle + (windowWords + windowTitle + coherence.sharedTopics) / 2;
      const support = shared + 2 * coherence.linked + coherence.sharedNeighbours / 2;
      return { weighed, entity, coherence, windowWords, windowTitle, windowCosine, support, rivalSupport: 0, score: 0 };
    });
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
    let [people, nilPeople, all, nil] = [1, 0, 1, 0];
    for (const other of window) {
      if (other.spot.key === spot.key) continue;
      const lean = 2 * nilChance(other) - 1;
      const { probability, typeScores } = other.spot;
      people += probability * typeScores[PERSON];
      nilPeople += probability * typeScores[PERSON] * lean;
      all += probability;
      nil += probability * lean;
    }
    out.amount(Clue.NilPeople, (spot.typeScores[PERSON] * nilPeople) / people);
    out.amount(Clue.NilRate, nil / all);
    out.amount(Clue.Company, damp(this.#neighbourhood.company));
    out.amount(Clue.FirstNil, nilChance(guess));
    out.choice(Clue.Support, support);
    if (fuller && kinship)
      out.choice(
        Clue.HasFuller,
        Number(kinship.isSure) * 4 + Number(kinship.isSameType) * 2 + Number(nilChance(fuller.guess) > 0.5),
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
      finalists.forEach((finalist, i) => {
        describeFinalist(entry, finalist, features);
        model.ranker.run(features, scores, i, shared);
        observe?.('ranker', guess.spot, finalist.weighed.candidate, features);
        features.length = shared;
      });
      softmaxBesideZero(scores).forEach((score, i) => (finalists[i].score = score));
    }
    finalists.sort(byScore);
  }

  #conclude(entry: Entry, finalists: Finalist[], { topics }: Draft, around: Surroundings): Decision {
    const { guess } = entry;
    const { spot, set } = guess;
    const fuller = entry.fuller?.guess;
    let { outcome, confidence } = prune(entry, finalists, this.#features, this.#settings);
    const cued = outcome === 'link' ? undefined : cuedTitle(spot, finalists, outcome === 'drop', around);
    if (cued && cued.confidence >= this.#settings.minConfidence) {
      [outcome, confidence, cued.title.score] = [
        'link',
        cued.confidence,
        Math.max(cued.confidence, finalists[0].score),
      ];
      finalists.unshift(...finalists.splice(finalists.indexOf(cued.title), 1));
    }
    const best = finalists.at(0);
    const ranked = finalists.map(({ entity, score }) => ({ entity, score: finalists.length > 1 ? score : confidence }));
    for (const other of guess.ranked)
      if (!finalists.some(({ weighed }) => weighed === other)) ranked.push({ entity: other.entity, score: 0 });
    const explain = (): string[] => {
      if (!best || outcome !== 'link') return whyNil(best?.weighed, confidence);
      const fullerName = fuller?.ranked.at(0)?.entity.uri === best.entity.uri ? fuller?.spot.text : undefined;
      return whyLinked({
        spot,
        best: best.weighed,
        coherence: best.coherence,
        field: set.field,
        topics,
        fuller: fullerName,
      });
    };
    return { outcome, confidence, ranked, explain };
  }
}
