// The public API. Its types name nothing of the core, so that they stay small and need no other package's.
import type { Choice, Document, Mention, RankedEntity, Span } from '../../../shared/src/annotation';
import { AdelError } from '../../../shared/src/errors';
import * as factory from './factory';
import {
  checkAnnotateOptions,
  checkedDocument,
  checkedDocuments,
  checkOpenOptions,
  checkSearch,
} from './library-checks';

export type * from '../../../shared/src/annotation';
export { AdelError, DocumentError } from '../../../shared/src/errors';
export type { WriteOptions } from '../formats/writer';
export { FORMAT_NAMES, type FormatName, writeDocuments } from '../formats/writers';

export interface OpenOptions {
  /** Names, index folders or small source files. By default, the starter. */
  readonly index?: readonly string[];
  /** A name or a file. */
  readonly profile?: string;
  readonly method?: 'default' | 'paper';
  /** A link less sure than this is left as NIL. By default, the profile's. */
  readonly minConfidence?: number;
  /** Where relative paths start. By default, the working folder. */
  readonly folder?: string;
}

export interface AnnotateOptions {
  /** When given, exactly these spans are typed and linked. */
  readonly spans?: readonly Span[];
  /** Rulings on names, which win outright. */
  readonly choices?: readonly Choice[];
  /** Adds this many of its best candidates to each entity mention. */
  readonly candidates?: number;
  /** Adds `reasons` to each entity mention. */
  readonly explain?: boolean;
}

export interface Annotator {
  /** The names, dates and numbers of a document, in text order. A string is plain text. */
  annotate(document: Document | string, options?: AnnotateOptions): Promise<Mention[]>;
  /** The same for each of many documents. It is faster than `annotate` on short ones. */
  annotateAll(
    documents: readonly (Document | string)[],
    options?: Omit<AnnotateOptions, 'spans'>,
  ): Promise<Mention[][]>;
  /** The entities that some words may mean, in any letter case and without context, the likeliest first. */
  search(query: string, limit?: number): Promise<RankedEntity[]>;
  /** Waits for the calls under way, and closes the indexes. */
  close(): Promise<void>;
}

/** The core remembers what it made of a list of choices, and a caller may change theirs. */
const withOwnChoices = (options: AnnotateOptions): AnnotateOptions => ({
  ...options,
  choices: options.choices?.slice(),
});

/** Opens indexes and a profile. Keep the annotator for many documents, and close it when done. */
export async function openAnnotator(options: OpenOptions = {}): Promise<Annotator> {
  checkOpenOptions(options);
  const annotator = await factory.openAnnotator(options);
  const underWay = new Set<Promise<unknown>>();
  let closing: Promise<void> | undefined;
  const whileOpen = async <Result>(start: () => Promise<Result>): Promise<Result> => {
    if (closing) throw new AdelError('The annotator is closed.');
    const call = start();
    underWay.add(call);
    return call.finally(() => underWay.delete(call));
  };
  return {
    annotate: (given, settings = {}) =>
      whileOpen(() => {
        checkAnnotateOptions(settings, true);
        return annotator.annotate(checkedDocument(given), withOwnChoices(settings));
      }),
    annotateAll: (given, settings = {}) =>
      whileOpen(() => {
        checkAnnotateOptions(settings, false);
        return annotator.annotateAll(checkedDocuments(given), withOwnChoices(settings));
      }),
    search: (query, limit) =>
      whileOpen(() => {
        checkSearch(query, limit);
        return annotator.search(query, limit);
      }),
    close: () => (closing ??= Promise.allSettled(underWay).then(() => annotator.close())),
  };
}
