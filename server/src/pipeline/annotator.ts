import type { Document, Language, Mention, RankedEntity, Span } from '../../../shared/src/annotation';
import type { Indexes } from '../knowledge/indexes';
import { TypeScheme } from '../knowledge/type-scheme';
import { LearnedLinker } from '../link/learned-linker';
import { PaperLinker } from '../link/paper-linker';
import { completeEntities } from '../link/prefix-search';
import { searchEntities } from '../link/search';
import type { MethodPart } from '../link/settings';
import { hashText } from '../text/hash';
import { type Analysis, rankedEntity } from './analysis';
import { readBlocks, Session, type Stages, type UpdateOptions, type Version } from './session';
import { Spotter, type SpotterSettings } from './spotter';

/** The networks are told what kind of text they read. The other kinds are seen only in training. */
export const DEFAULT_DOMAIN = hashText('notes');

/** In characters. Short documents go through each stage together, which keeps its code and weights in the processor's caches. */
const GROUP_SIZE = 6000;

export interface AnnotatorSettings extends Omit<SpotterSettings, 'domain'> {
  /** Overrides the profile's. */
  readonly minConfidence?: number;
  readonly without?: readonly MethodPart[];
}

export interface AnnotateOptions extends UpdateOptions {
  /** Adds this many of its best candidates to each entity mention. */
  readonly candidates?: number;
  /** Adds `reasons` to each entity mention. */
  readonly explain?: boolean;
}

function addReasons(analysis: Analysis): void {
  for (const mention of analysis.mentions) if (mention.kind === 'entity') mention.reasons = analysis.reasons(mention);
}

/** Finds, types and links the names in documents. */
export class Annotator {
  readonly indexes: Indexes;
  readonly settings: AnnotatorSettings;
  readonly #stages: Stages;

  constructor(indexes: Indexes, settings: AnnotatorSettings) {
    const { profile, method, lexicon, without, minConfidence = profile.minConfidence } = settings;
    const scheme = new TypeScheme(profile.model.labels, profile.types);
    const linker =
      method === 'paper'
        ? new PaperLinker(indexes, settings.minConfidence)
        : new LearnedLinker(indexes, {
            model: profile.model,
            lexicon,
            scheme,
            domain: DEFAULT_DOMAIN,
            minConfidence,
            without,
          });
    this.indexes = indexes;
    this.settings = settings;
    this.#stages = { spotter: new Spotter(indexes, { ...settings, domain: DEFAULT_DOMAIN }), linker, scheme };
  }

  async annotate(document: Document, options: AnnotateOptions = {}): Promise<Mention[]> {
    return (await this.annotateAll([document], options, options.spans && [options.spans]))[0];
  }

  /** The same as `annotate` for each, but short documents share their calls to the indexes. `spans` is by document. */
  async annotateAll(
    documents: readonly Document[],
    options: Omit<AnnotateOptions, 'spans'> = {},
    spans?: readonly (readonly Span[])[],
  ): Promise<Mention[][]> {
    const results: Mention[][] = [];
    while (results.length < documents.length) {
      const group: { session: Session; version: Version }[] = [];
      for (let i = results.length, size = 0; i < documents.length && size < GROUP_SIZE; i++) {
        const { text, language } = documents[i];
        const session = this.session(language);
        group.push({ session, version: session.cut(text, options.choices, spans?.[i]) });
        size += text.length + 1;
      }
      await readBlocks(
        this.#stages,
        group.flatMap(({ version }) => version.readings),
        options,
      );
      for (const { session, version } of group) {
        const analysis = await session.decide(version, options.pause);
        if (options.candidates) await this.#addCandidates(analysis, options.candidates);
        if (options.explain) addReasons(analysis);
        results.push(analysis.mentions);
      }
    }
    return results;
  }

  /** For a document that will be edited. */
  session(language?: Language): Session {
    return new Session(this.#stages, language);
  }

  /** The entities that some words may mean, in any letter case and without context, the likeliest first. */
  async search(query: string, limit = 20): Promise<RankedEntity[]> {
    return (await searchEntities(query, this.indexes, limit)).map(rankedEntity);
  }

  /** Like `search`, but the last word may be unfinished. */
  async complete(typed: string, limit: number): Promise<RankedEntity[]> {
    return (await completeEntities(typed, this.indexes, limit)).map(rankedEntity);
  }

  close(): Promise<void> {
    return this.indexes.close();
  }

  async #addCandidates(analysis: Analysis, limit: number): Promise<void> {
    const mentions = analysis.mentions.filter((mention) => mention.kind === 'entity');
    const lists = await this.#stages.linker.longList?.(analysis.spots, limit);
    mentions.forEach((mention, i) => {
      const ranked = analysis.candidates(mention, limit);
      for (const entity of lists?.[i] ?? [])
        if (!ranked.some(({ uri }) => uri === entity.uri)) ranked.push(rankedEntity({ entity, score: 0 }));
      mention.candidates = ranked.slice(0, limit);
    });
  }
}
