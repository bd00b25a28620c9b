import type { DictionaryEntry } from '../extract/dictionary';
import type { Model } from '../model/model';
import type { ExtractorName } from './extractors';

export const METHODS = ['default', 'paper'] as const;
export type Method = (typeof METHODS)[number];

/** A profile with its files read. */
export interface Profile {
  readonly model: Model;
  /** In order of priority, for each method. */
  readonly extractors: Readonly<Record<Method, readonly ExtractorName[]>>;
  /** The types to report, each with the classes that it stands for. Without it, all six coarse types. */
  readonly types?: Readonly<Record<string, readonly string[]>>;
  readonly dictionary: readonly DictionaryEntry[];
  /** The classes whose entities are mentions even as common nouns, as a disease is in Task 2. */
  readonly commonNouns: readonly string[];
  /** What a span takes in beside the name itself. */
  readonly spansInclude: readonly ('possessive' | 'title' | 'region')[];
  readonly minConfidence: number;
}
