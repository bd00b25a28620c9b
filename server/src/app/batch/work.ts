import { dirname, resolve } from 'node:path';
import type { AnnotatedDocument } from '../../../../shared/src/annotation';
import { decodeText } from '../../../../shared/src/decode-text';
import { AdelError, DocumentError, messageOf } from '../../../../shared/src/errors';
import { readerNamed } from '../../formats/readers';
import type { WriteOptions } from '../../formats/writer';
import { type FormatName, formatNamed } from '../../formats/writers';
import type { GoldDocument } from '../../knowledge/gold';
import { annotateDocuments } from '../annotate-document';
import { choicesFor, nearestWorkspace } from '../choices';
import type { AnnotateOptions, Annotator } from '../factory';
import { nameOf, type Piece } from './pieces';

export interface WorkOptions
  extends Pick<AnnotateOptions, 'candidates' | 'explain'>, Pick<WriteOptions, 'colour' | 'links'> {
  readonly format: FormatName;
  readonly givenSpans?: boolean;
}

export interface Job {
  readonly pieces: readonly Piece[];
  /** For each piece, the folder that its output goes to, from which links to the workspace's files start. */
  readonly folders: readonly string[];
  readonly options: WorkOptions;
}

/** The output of one document in a format that gives each its own file, and otherwise of a whole piece. */
export interface Part {
  readonly output: Uint8Array;
  /** Its number in its input, and its id. */
  readonly name?: string;
  readonly text?: string;
}

export interface Outcome {
  readonly parts: Part[];
  readonly errors: string[];
  documents: number;
}

/** A document that has been read, and its place in its input. */
interface Entry {
  readonly document: GoldDocument;
  readonly number: number;
  readonly place: string;
}

const encoder = new TextEncoder();

/** The lines that cannot be read go to `errors`. */
async function entriesOf(piece: Piece, withMentions: boolean, errors: string[]): Promise<Entry[]> {
  const name = nameOf(piece.input);
  const reader = readerNamed(piece.input.reader);
  if ('document' in piece) {
    const { document, first } = piece;
    return [{ document, number: first, place: reader.isCorpus ? `${name}: <${document.id}>` : name }];
  }
  if (!('lines' in piece)) return [];
  const entries: Entry[] = [];
  const bytes = Buffer.from(piece.lines.buffer, piece.lines.byteOffset, piece.lines.length);
  for (let from = 0, number = piece.first; from < bytes.length; number++) {
    const line = bytes.subarray(from, (from = bytes.indexOf(10, from) + 1 || bytes.length));
    const place = `${name}:${number}`;
    try {
      const text = decodeText(line, name, number);
      if (text.trim() === '') continue;
      for (const document of await reader.read(text, place, withMentions)) entries.push({ document, number, place });
    } catch (error) {
      errors.push(messageOf(error));
    }
  }
  return entries;
}

async function workOn(piece: Piece, folder: string, options: WorkOptions, annotator: Annotator): Promise<Outcome> {
  const outcome: Outcome = { parts: [], errors: 'error' in piece ? [piece.error] : [], documents: 0 };
  const { givenSpans = false, candidates, explain, colour, links } = options;
  const format = formatNamed(options.format);
  const writer = await format.load();
  const choices = await choicesFor(piece.input.path);
  const workspace = nearestWorkspace(dirname(piece.input.path)) ?? process.cwd();
  const writing: WriteOptions = {
    colour,
    links,
    folders: { document: resolve(folder), workspace },
    reannotate: givenSpans ? undefined : (text) => annotator.annotate({ text, language: 'markdown' }, { choices }),
  };
  const annotate = (documents: GoldDocument[]): Promise<AnnotatedDocument[]> =>
    annotateDocuments(annotator, documents, givenSpans, { choices, candidates, explain });

  const entries = await entriesOf(piece, givenSpans, outcome.errors);
  // If one document is at fault, they are done one by one to find it.
  const together = await annotate(entries.map(({ document }) => document)).catch(throwUnlessOfDocument);
  let joined = '';
  for (const [i, { document, number, place }] of entries.entries()) {
    try {
      const output = await writer.write(together?.[i] ?? (await annotate([document]))[0], writing);
      if (!format.isSingle) joined += output;
      else {
        const text = format.textExtension && document.text;
        outcome.parts.push({ output: encoder.encode(output), name: `${number}-${document.id}`, text });
      }
      outcome.documents++;
    } catch (error) {
      throwUnlessOfDocument(error);
      outcome.errors.push(`${place}: ${messageOf(error)}`);
    }
  }
  if (!format.isSingle && (joined !== '' || outcome.errors.length === 0))
    outcome.parts.push({ output: encoder.encode(joined) });
  return outcome;
}

/** A fault of the index would fail every other document too. */
function throwUnlessOfDocument(error: unknown): undefined {
  if (error instanceof AdelError && !(error instanceof DocumentError)) throw error;
}

/** All the work on a job's documents, from parsing to encoding, so that the main thread has little left to do. */
export async function work({ pieces, folders, options }: Job, annotator: Annotator): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const [i, piece] of pieces.entries()) outcomes.push(await workOn(piece, folders[i], options, annotator));
  return outcomes;
}
