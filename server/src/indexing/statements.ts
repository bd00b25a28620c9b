import { type Column, Role } from '../knowledge/entity';
import type { IndexKind } from '../knowledge/knowledge-base';

/** Of an entity's labels or descriptions, one from the column of the lowest rank is shown. */
export interface RankedColumn extends Column {
  readonly rank?: number;
}

/** What every source is turned into. Subjects and objects are canonical URIs; statements may come in any order. */
export interface StatementSink {
  /** A subject with a label is an entity. `count` is how often this value was the text of a link to the subject. */
  literal(subject: string, column: RankedColumn, value: string, count?: number): void;
  /** `name` is a class in the short form of `shortenIri`. */
  type(subject: string, name: string): void;
  subclass(name: string, parent: string): void;
  /** An edge of the graph that gives PageRank and neighbours. */
  link(subject: string, object: string): void;
  /** The subject is not an entity, and what is said of it is said of the target. */
  redirect(subject: string, target: string): void;
  /** The subject is not an entity, as a disambiguation page is not. */
  exclude(subject: string): void;
  sameAs(subject: string, other: string): void;
  /** Further evidence of popularity, worth this many incoming links. */
  fame(subject: string, weight: number): void;
  /** How often a name was a link, and how often it was seen at all. */
  frequency(name: string, linked: number, seen: number): void;
}

export interface ReadContext {
  readonly signal?: AbortSignal;
  /** Counts bytes, out of the source's `size`. */
  advance(bytes: number): void;
  /** Reports a line that was skipped. */
  skip(place: string, line: number, cause: string): void;
  /** Reports anything else that the user should know. */
  notice?(message: string): void;
}

/** For reading a file outside a build's progress and report. */
export const SILENT: ReadContext = { advance: () => {}, skip: () => {} };

export interface Source {
  /** Its path or URL. */
  readonly name: string;
  /** In bytes; 0 when unknown. */
  readonly size: number;
  /** Resolves to the kind of knowledge base that it turned out to be part of, if it tells. */
  read(sink: StatementSink, context: ReadContext): Promise<IndexKind | undefined>;
}

export const LABEL: Column = { name: 'rdfs:label', role: Role.Label };
export const ALIAS: Column = { name: 'dbo:alias', role: Role.Alias };
export const REDIRECT: Column = { name: 'dbo:wikiPageRedirects', role: Role.Redirect };
export const DISAMBIGUATION: Column = { name: 'dbo:wikiPageDisambiguates', role: Role.Disambiguation };
export const ANCHOR: Column = { name: 'dbo:wikiPageWikiLinkText', role: Role.Anchor };
export const COMMENT: Column = { name: 'rdfs:comment', role: Role.Description };
export const CONTEXT: Column = { name: 'context', role: Role.Context };
