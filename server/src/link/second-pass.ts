import type { KnownEntity } from '../knowledge/indexes';
import { CoarseType } from '../knowledge/types';
import { dot, normalise, Trait, zeroVector } from '../model/lexicon';
import { Features, softmaxBesideZero } from '../model/network';
import { BitTable } from './bit-table';
import { type CandidateFinder, hasOrigin } from './candidates';
import { type FirstPass, sharedWeight } from './first-pass';
import type { Draft, Guess, Weighed } from './guess';
import { Clue, damp, describeCandidate, describeMention, Field, logit } from './link-features';
import type { Decision } from './linker';
import { type Coherence, Neighbourhood } from './neighbourhood';
import { type Lead, Origin } from './queries';
import { whyLinked, whyNil } from './reasons';
import { byScore } from './rulings';
import type { Scene, Standing } from './scenes';
import type { LinkerSettings } from './settings';

/** A document as the second pass sees it. */
export interface Stage {
  readonly drafts: readonly Draft[];
  readonly guesses: readonly Guess[];
  readonly standings: readonly Standing[];
}

interface Finalist {
  readonly weighed: Weighed;
  readonly entity: KnownEntity;
  readonly coherence: Coherence;
  readonly windowWords: number;
  readonly windowTitle: number;
  readonly windowCosine: number;
  /** A rough sum of what the context says for it, and the highest such sum among its rivals. */
  readonly support: number;
  rivalSupport: number;
  score: number;
}

const MOST_FINALISTS = 8;
const HOPELESS = 0.001;
const MOST_NEIGHBOURS = 4;
const SETTLED = 0.9;
/** Low enough that no profile links it. */
const BARE_NAME = 0.25;

const nilChance = ({ ranked }: Guess): number => ranked.reduce((rest, { score }) => rest - score, 1);

/** Ranks again in the light of nearby mentions, then prunes: links, leaves as NIL, or drops what is not a name. */
export class SecondPass {
  readonly #settings: LinkerSettings;
  readonly #finder: CandidateFinder;
  readonly #firstPass: FirstPass;
  readonly #neighbourhood: Neighbourhood;
  readonly #blockWords = new BitTable();
  readonly #windowWords = new BitTable();
  readonly #features = new Features();
  #windowVector = zeroVector();

  constructor(settings: LinkerSettings, finder: CandidateFinder, firstPass: FirstPass) {
    this.#settings = settings;
    this.#finder = finder;
    this.#neighbourhood = new Neighbourhood(settings.lexicon);
    this.#firstPass = firstPass;
  }

  /** For each mention of a scene that is still in doubt, the bearers of its name or words that are linked with nearby entities. */
  leads(scene: Scene, stage: Stage): Lead[][] {
    const guesses = stage.guesses.slice(scene.from, scene.to);
    const isOpen = ({ ranked }: Guess): boolean => (ranked.at(0)?.score ?? 0) < SETTLED;
    if (guesses.some(isOpen)) this.#gatherNeighbours(scene, stage);
    return guesses.map((guess, i) => {
      if (!isOpen(guess) || this.#settings.without?.includes('fallbacks')) return [];
      const { exact, wordLists, candidates } = guess.set;
      this.#neighbourhood.focus(scene.from + i - scene.windowFrom, guess.spot.key);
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

  decide(scene: Scene, stage: Stage, leads: readonly Lead[][], entities: ReadonlyMap<number, KnownEntity>): Decision[] {
    this.#gatherNeighbours(scene, stage);
    this.#gatherWords(scene, stage);
    const window = stage.guesses.slice(scene.windowFrom, scene.windowTo);
    return leads.map((own, i) => {
      const [guess, standing] = [stage.guesses[scene.from + i], stage.standings[scene.from + i]];
      this.#neighbourhood.focus(scene.from + i - scene.windowFrom, guess.spot.key);
      const finalists = this.#finalists(guess, standing, own, entities);
      const field = new Field(guess.set.candidates);
      this.#describeSetting(guess, standing, field, window);
      return this.#rankAndPrune(guess, standing, field, finalists, scene.draft);
    });
  }

  #gatherNeighbours({ windowFrom, windowTo }: Scene, { guesses }: Stage): void {
    this.#neighbourhood.fill(this.#settings.without?.includes('coherence') ? [] : guesses.slice(windowFrom, windowTo));
  }

  #gatherWords({ draft, blocksFrom, blocksTo }: Scene, { drafts }: Stage): void {
    const vector = zeroVector();
    this.#blockWords.clear();
    this.#windowWords.clear();
    for (const topic of draft.topics) this.#blockWords.add(topic, 1);
    for (const other of drafts.slice(blocksFrom, blocksTo)) {
      if (other === draft) continue;
      for (const topic of other.topics) this.#windowWords.add(topic, 1);
      const weight = Math.sqrt(other.topics.length);
      for (let d = 0; d < vector.length; d++) vector[d] += weight * other.vector[d];
    }
    this.#windowVector = normalise(vector);
  }

  #finalists(
    guess: Guess,
    { fuller }: Standing,
    leads: readonly Lead[],
    entities: ReadonlyMap<number, KnownEntity>,
  ): Finalist[] {
    const { spot, ranked } = guess;
    const inherited = fuller?.ranked.at(0)?.entity;
    const kept = ranked.filter(
      ({ score, entity, candidate }, i) =>
        i === 0 ||
        (i < MOST_FINALISTS && score > HOPELESS) ||
        entity.uri === inherited?.uri ||
        this.#neighbourhood.touches(candidate.refs[0]),
    );
    const added = leads.length === 0 ? [] : this.#finder.gather(spot, leads, entities);
    for (const candidate of added) candidate.origins |= 1 << Origin.Neighbour;
    if (inherited)
      added.push({
        ...this.#finder.candidateOf(spot, inherited),
        origins: 1 << Origin.Fuller,
        popularity: inherited.popularity,
      });
    for (const candidate of added) {
      if (!kept.some(({ entity }) => entity.uri === candidate.entity.uri))
        kept.push(this.#firstPass.weigh(candidate, guess, this.#blockWords));
    }
    const finalists = kept.map((weighed): Finalist => {
      const { candidate, entity } = weighed;
      const [windowWords, windowTitle] = sharedWeight(candidate, spot, this.#windowWords, this.#settings.lexicon);
      const windowCosine = dot(candidate.portrait.vector, this.#windowVector);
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

  #describeSetting(guess: Guess, { fuller, kinship, support }: Standing, field: Field, window: readonly Guess[]): void {
    const out = this.#features;
    const { spot } = guess;
    describeMention(spot, guess.set, field, this.#settings.lexicon, this.#settings.domain, out);
    let [people, nilPeople, all, nil] = [1, 0, 1, 0];
    for (const other of window) {
      if (other.spot.key === spot.key) continue;
      const lean = 2 * nilChance(other) - 1;
      const { probability, typeScores } = other.spot;
      people += probability * typeScores[0];
      nilPeople += probability * typeScores[0] * lean;
      all += probability;
      nil += probability * lean;
    }
    out.amount(Clue.NilPeople, (spot.typeScores[0] * nilPeople) / people);
    out.amount(Clue.NilRate, nil / all);
    out.amount(Clue.Company, damp(this.#neighbourhood.company));
    out.amount(Clue.FirstNil, nilChance(guess));
    out.choice(Clue.Support, support);
    if (fuller && kinship)
      out.choice(
        Clue.HasFuller,
        Number(kinship.isSure) * 4 + Number(kinship.isSameType) * 2 + Number(nilChance(fuller) > 0.5),
      );
  }

  #describeFinalist({ spot }: Guess, { fuller }: Standing, field: Field, finalist: Finalist): void {
    const out = this.#features;
    const { weighed, coherence } = finalist;
    const isLate = hasOrigin(weighed.candidate, Origin.Neighbour) || hasOrigin(weighed.candidate, Origin.Fuller);
    describeCandidate(spot, weighed, field, out);
    if (isLate) out.choice(Clue.FirstScore, weighed.candidate.origins >> Origin.Neighbour);
    else out.amount(Clue.FirstLogit, logit(weighed.score));
    out.amount(Clue.FirstScore, weighed.score);
    out.amount(Clue.Linked, damp(2 * coherence.linked));
    out.amount(Clue.ClosestLinked, coherence.closestLinked);
    out.amount(Clue.SharedNeighbours, damp(coherence.sharedNeighbours));
    out.amount(Clue.SharedTopics, damp(coherence.sharedTopics));
    out.amount(Clue.SameClass, coherence.sameClass);
    out.amount(Clue.SameEntity, damp(2 * coherence.sameEntity));
    out.amount(Clue.SameName, Math.tanh(coherence.sameName));
    out.amount(Clue.EntityCosine, coherence.cosine);
    // What speaks for a candidate counts only as far as it does not speak for a rival too.
    out.amount(Clue.Lead, damp(finalist.support) - damp(finalist.rivalSupport));
    out.amount(Clue.WindowWords, damp(finalist.windowWords));
    out.amount(Clue.WindowTitle, damp(finalist.windowTitle));
    out.amount(Clue.WindowCosine, finalist.windowCosine);
    const inherited = fuller?.ranked.at(0);
    if (inherited?.entity.uri === finalist.entity.uri) out.amount(Clue.IsFuller, 0.5 + inherited.score);
  }

  /** Whether a mention is a common given name, used as a person's, with nothing in the text to tie it to this entity. */
  #isBareGivenName({ words, typeScores }: Spot, { entity, coherence }: Finalist, { fuller }: Standing): boolean {
    if (words.length !== 1 || typeScores[0] < 0.5 || fuller || coherence.linked > 0) return false;
    const { lexicon } = this.#settings;
    const traits = lexicon.trait(lexicon.entry(words[0]), Trait.PersonName);
    // Some people are known by one rare given name, or by a surname that is a given name too.
    return entity.type === CoarseType.Person ? (traits & 3) === 3 && traits >> 2 < 3 : (traits & 3) >= 2;
  }

  #rankAndPrune(guess: Guess, standing: Standing, field: Field, finalists: Finalist[], { topics }: Draft): Decision {
    const { model, observe, minConfidence, without } = this.#settings;
    const { spot } = guess;
    const out = this.#features;
    const shared = out.length;
    const scores: number[] = [];
    finalists.forEach((finalist, i) => {
      this.#describeFinalist(guess, standing, field, finalist);
      model.ranker.run(out, scores, i);
      observe?.('ranker', spot, finalist.weighed.candidate, out);
      out.length = shared;
    });
    softmaxBesideZero(scores).forEach((score, i) => (finalists[i].score = score));
    // A term of the user's own vocabulary wins outright.
    const isOwn = spot.isOwn && guess.ranked.at(0)?.candidate.isOwn;
    if (isOwn) for (const finalist of finalists) finalist.score = finalist.weighed.score;
    const best = finalists.sort(byScore).at(0);

    if (best) this.#describeFinalist(guess, standing, field, best);
    else out.amount(Clue.Unrivalled, 1);
    out.amount(Clue.Score, best?.score ?? 0);
    out.amount(Clue.Logit, logit(best?.score ?? 0));
    out.amount(Clue.RunnerUp, finalists.at(1)?.score ?? 0);
    out.amount(Clue.NameProbability, 2 * (1 - spot.probability));
    out.amount(Clue.NameLogit, logit(spot.probability));
    const verdict: number[] = [];
    model.pruner.run(out, verdict);
    observe?.('pruner', spot, best?.weighed.candidate, out);
    const [right, notName] = softmaxBesideZero(verdict);

    const isUnpruned = isOwn || without?.includes('pruning');
    const learned =
      (spot.isCertain ? right / (1 - notName) : right) *
      (best && this.#isBareGivenName(spot, best, standing) ? BARE_NAME : 1);
    const confidence = !best ? 0 : isUnpruned ? best.score : learned;
    const isDropped = !spot.isCertain && (isUnpruned ? 1 - spot.probability : notName) > 0.55;
    const outcome = isDropped ? 'drop' : best && (isUnpruned || confidence >= minConfidence) ? 'link' : 'nil';
    const rest = guess.ranked.filter((weighed) => !finalists.some((finalist) => finalist.weighed === weighed));
    const ranked = [
      ...finalists.map(({ entity, score }) => ({ entity, score })),
      ...rest.map(({ entity }) => ({ entity, score: 0 })),
    ];
    const fuller =
      standing.fuller?.ranked.at(0)?.entity.uri === best?.entity.uri ? standing.fuller?.spot.text : undefined;
    const explain = (): string[] =>
      best && outcome === 'link'
        ? whyLinked({ spot, best: best.weighed, coherence: best.coherence, field, topics, fuller })
        : whyNil(best?.weighed, confidence);
    return { outcome, confidence, ranked, explain };
  }
}
