import { Role } from '../../knowledge/entity';
import type { IndexKind } from '../../knowledge/knowledge-base';

/** What a mapping can say a property, or a table's column, is for. */
export const USES = ['label', 'alias', 'description', 'type', 'link', 'sameAs', 'redirect', 'ignore'] as const;
export type Use = (typeof USES)[number];

export const ROLE_OF_USE: Partial<Record<Use, Role>> = {
  label: Role.Label,
  alias: Role.Alias,
  description: Role.Description,
};

/** What a property or header is for, and its place among others of that use: below 0 if the mapping names it. */
export interface Meaning {
  readonly use: Use;
  readonly rank: number;
}

/** What the user says about a source, above what ADEL would recognise. */
export interface Mapping extends Partial<Readonly<Record<Use, readonly string[]>>> {
  readonly prefixes?: Readonly<Record<string, string>>;
  /** The type, such as `Person` or `dbo:Band`, of each class or value in a type column. */
  readonly classes?: Readonly<Record<string, string>>;
  /** The languages of the text to keep, the preferred one first. By default, English. */
  readonly languages?: readonly string[];
  readonly kind?: IndexKind;
  /** The `format` of one of the kinds of file. */
  readonly format?: string;
  /** A SPARQL pattern on `?s` that chooses an endpoint's entities. */
  readonly subjects?: string;
  /** Whether JSON-LD contexts may be fetched. A mapping file cannot say so, since it may have come with the data. */
  readonly fetchContexts?: boolean;
}

export const LANGUAGE_TAG = /^[a-z]{2,3}(?:-[a-z\d]+)*$/i;

/** Where a source file's own mapping is, if it has one: `staff.mapping.json` for `staff.ttl.gz`. */
export function mappingBeside(path: string): string {
  return `${path.replace(/(?:\.\w+)?(?:\.(?:gz|br|bz2|bzip2|xz))?$/i, '')}.mapping.json`;
}
