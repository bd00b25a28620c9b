import type { TypeScheme } from '../knowledge/type-scheme';
import type { Lexicon } from '../model/lexicon';
import type { Model, NetworkName } from '../model/model';
import type { FeatureList } from '../model/network';
import type { Spot } from './linker';
import type { Prospect } from './prospects';

/** The parts of the method that can be switched off, to measure what each is worth. */
export const METHOD_PARTS = ['fallbacks', 'inheritance', 'context', 'vectors', 'coherence', 'pruning'] as const;
export type MethodPart = (typeof METHOD_PARTS)[number];

export interface LinkerSettings {
  readonly model: Model;
  readonly lexicon: Lexicon;
  readonly scheme: TypeScheme;
  readonly domain: number;
  /** A mention whose best candidate is less sure than this stays NIL. */
  readonly minConfidence: number;
  readonly without?: readonly MethodPart[];
  /** For training: URIs that are never candidates. */
  readonly hidden?: ReadonlySet<string>;
  /** For training: is shown each input of a network, with the entity that it describes. */
  readonly observe?: (network: NetworkName, spot: Spot, prospect: Prospect | undefined, features: FeatureList) => void;
}
