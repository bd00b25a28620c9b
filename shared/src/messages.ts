// What the extension and the language server say to each other beyond standard LSP.
import type { Range, WorkspaceEdit } from 'vscode-languageserver-protocol';
import type { Choice, EntitySummary, RankedEntity } from './annotation';

export interface InitializationOptions {
  /** Whether the client wants the notifications below. */
  readonly customMessages?: boolean;
  /** For a client that cannot answer `workspace/configuration`. */
  readonly adel?: unknown;
}

export const MARK_TYPES = ['Person', 'Place', 'Organisation', 'Work', 'Event', 'Other'] as const;
export type MarkType = (typeof MARK_TYPES)[number];
export type MarkState = 'linked' | 'doubtful' | 'nil';

/** The mentions that look alike. Each takes four numbers: the line and character of its start, then of its end. */
export interface MarkGroup {
  readonly type: MarkType;
  readonly state: MarkState;
  readonly ranges: number[];
}

export interface DocumentStatus {
  readonly uri: string;
  /** `off` is a document that the settings leave alone, and `limited` one that is past a limit. */
  readonly state: 'working' | 'ready' | 'off' | 'limited' | 'error';
  readonly index: readonly string[];
  readonly detail: string;
}

export interface BuildProgress {
  readonly stage: string;
  readonly share: number;
}

/** From the server. */
export interface Notifications {
  /** With each set of diagnostics, since a hint alone shows only three dots. */
  'adel/marks': { uri: string; version: number; groups: MarkGroup[] };
  'adel/status': DocumentStatus;
  'adel/buildProgress': BuildProgress & { name: string };
}

export type Scope = 'document' | 'workspace';

export interface Place {
  readonly uri: string;
  readonly range: Range;
}

/** An entity or a NIL cluster, with its mentions counted. */
export interface EntityRow {
  /** Its URI or NIL id. */
  readonly key: string;
  readonly label: string;
  readonly type: string;
  readonly description?: string;
  readonly isNil: boolean;
  readonly count: number;
}

export interface IndexRow {
  readonly name: string;
  readonly summary: string;
}

export interface FormatRow {
  readonly name: string;
  readonly label: string;
  readonly extension: string;
  /** For a stand-off format, the extension of the file beside it that holds the text. */
  readonly textExtension?: string;
}

export interface Download {
  readonly dump: 'dbpedia' | 'musicbrainz';
  /** A server that stands in for the publisher's. */
  readonly mirror?: string;
}

/** Sources are files, folders and SPARQL URLs. */
export type Build = { readonly name: string } & ({ readonly sources: string[] } | Download);

/** A choice with the document that it is for, if it is for one alone. */
export type ScopedChoice = Choice & { document?: string };

/** From the extension, for its commands and its view. */
export interface Requests {
  /** Marks a document whatever the settings say, and gives the numbers of its entities and mentions. */
  'adel/annotate': { params: { uri: string }; result: { entities: number; mentions: number; canLink: boolean } };
  'adel/entities': { params: { uri?: string; scope: Scope }; result: EntityRow[] };
  'adel/mentions': { params: { uri?: string; scope: Scope; key: string }; result: (Place & { preview: string })[] };
  /** The mention at a place, or else the words there, with what they may mean. */
  'adel/name': {
    params: Place;
    result: { range: Range; name: string; entity?: EntitySummary; candidates: RankedEntity[] } | null;
  };
  'adel/search': { params: { uri: string; query: string }; result: RankedEntity[] };
  /** The edit that makes a range a link. It fails with the reason if that would break the Markdown. */
  'adel/link': { params: Place & { entity: string }; result: WorkspaceEdit };
  'adel/unlink': { params: Place; result: WorkspaceEdit | null };
  'adel/linkDocument': { params: { uri: string; which: 'first' | 'all' }; result: WorkspaceEdit | null };
  'adel/choices': { params: { uri: string }; result: ScopedChoice[] };
  'adel/formats': { params: object; result: FormatRow[] };
  'adel/export': { params: { uri: string; format: string; target: string }; result: string };
  'adel/indexes': { params: object; result: IndexRow[] };
  /** The bytes that a download would fetch. */
  'adel/downloadSize': { params: Download; result: number };
  /** Cancelling the request cancels the build. Its `notes` are in the log. */
  'adel/buildIndex': { params: Build; result: { entities: number; skipped: number; notes: number } };
}

/**
 * The commands of code actions, each with its one argument. The server carries out all of them with standard messages,
 * and the extension takes over those for which it has a better control.
 */
export interface Commands {
  'adel.action.open': { address: string };
  'adel.action.copy': { text: string };
  'adel.action.chooseEntity': Place;
  'adel.action.choose': { uri: string; choice: Choice; scope: Scope };
  'adel.action.forget': { uri: string; choice: ScopedChoice };
  'adel.action.undoChoice': object;
  'adel.action.addToGlossary': { uri: string; term: GlossaryTerm };
  'adel.action.annotate': { uri: string };
}

export interface GlossaryTerm {
  readonly name: string;
  readonly type?: string;
  readonly definition?: string;
  readonly link?: string;
}
