import type { IndexKind } from '../../knowledge/knowledge-base';

/** What a mapping can say a property, or a table's column, is for. */
export const USES = ['label', 'alias', 'description', 'type', 'link', 'sameAs', 'redirect', 'ignore'] as const;
export type Use = (typeof USES)[number];

export const FORMATS = ['n-triples', 'turtle', 'rdf-xml', 'json-ld', 'table'] as const;
export type Format = (typeof FORMATS)[number];

/** What the user says about a source, above what ADEL would recognise. */
export interface Mapping extends Partial<Readonly<Record<Use, readonly string[]>>> {
  readonly prefixes?: Readonly<Record<string, string>>;
  /** The type, such as `Person` or `dbo:Band`, of each class or value in a type column. */
  readonly classes?: Readonly<Record<string, string>>;
  /** The languages of the text to keep, the preferred one first. By default, English. */
  readonly languages?: readonly string[];
  readonly kind?: IndexKind;
  readonly format?: Format;
  /** A SPARQL pattern on `?s` that chooses an endpoint's entities. */
  readonly subjects?: string;
  /** Whether JSON-LD contexts may be fetched. A mapping file cannot say so, since it may have come with the data. */
  readonly fetchContexts?: boolean;
}
