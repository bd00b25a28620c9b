import type { CoarseType } from './types';

/** What the linker and a hover need of an entity. Its other names and literal values are read apart, as `Columns`. */
export interface Entity {
  readonly uri: string;
  readonly label: string;
  /** Empty when the source has none. */
  readonly description: string;
  readonly type: CoarseType;
  /** Its classes with their ancestors, the most specific first. */
  readonly types: readonly string[];
  /** From 255 for the best-known entity of the index down to 0 for one without evidence: a logarithm of its rank. */
  readonly popularity: number;
  /** To two decimals, and scaled so that a page without incoming links has 0.15. */
  readonly pageRank: number;
  /** The ids of the entities that it is most closely linked with, ascending. */
  readonly neighbours: readonly number[];
  /** Hashes of the words that describe it (`Word.topic`). */
  readonly topics: readonly number[];
  readonly sameAs: readonly string[];
}

/** An entity's literal values, by the name of their column. */
export type Columns = Record<string, string[]>;

/** What the values of a column are for. The first five are names, from the most to the least official. Stored in indexes as numbers. */
export enum Role {
  Label,
  Alias,
  Redirect,
  Disambiguation,
  Anchor,
  /** Shown as the description, and read for topic words. */
  Description,
  /** Read for topic words only. */
  Context,
  Other,
}

/** One of the paper's columns: a property with literal values. */
export interface Column {
  readonly name: string;
  readonly role: Role;
}

export function isNameRole(role: Role): boolean {
  return role <= Role.Anchor;
}

/** Splits "Mercury (planet)" or "Falmouth, Cornwall" into the name that people write and the rest. */
export function splitTitle(title: string): { name: string; qualifier: string } {
  const parenthesis = title.endsWith(')') ? title.lastIndexOf(' (') : -1;
  if (parenthesis <= 0 && !title.includes(', ')) return { name: title, qualifier: '' };
  const rest = parenthesis > 0 ? title.slice(0, parenthesis) : title;
  const comma = rest.indexOf(', ');
  // A comma opens a qualifier in the title of a place, but not in "Eat, Pray, Love (film)" or "Goodbye, my love".
  const cut = comma > 0 && parenthesis < 0 && /^[\p{Lu}\d]/u.test(rest.slice(comma + 2)) ? comma : rest.length;
  return { name: title.slice(0, cut), qualifier: title.slice(cut).replace(/^, |^ \(|\)$/g, '') };
}
