import type { Document, Language, Mention, RankedEntity } from '../../../shared/src/annotation';
import type { Indexes } from '../knowledge/indexes';
import { TypeScheme } from '../knowledge/type-scheme';
import { LearnedLinker } from '../link/learned-linker';
import { PaperLinker } from '../link/paper-linker';
import { completeEntities } from '../link/prefix-search';
import { searchEntities } from '../link/search';
import type { MethodPart } from '../link/settings';
import { hashText } from '../text/hash';
import { type Analysis, rankedEntity } from './analysis';
import { Session, type Stages, type UpdateOptions } from './session';
import { Spotter, type SpotterSettings } from './spotter';

/** The networks are told what kind of text they read. The other kinds are seen only in training. */
export const DEFAULT_DOMAIN = hashText('notes');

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

  async annotate({ text, language }: Document, options: AnnotateOptions = {}): Promise<Mention[]> {
    const analysis = await this.session(language).update(text, options);
    if (options.candidates) await this.#addCandidates(analysis, options.candidates);
    for (const mention of options.explain ? analysis.mentions : [])
      if (mention.kind === 'entity') mention.reasons = analysis.reasons(mention);
    return analysis.mentions;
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
