import { dirname, resolve } from 'node:path';
import { decodeText } from '../../../../shared/src/decode-text';
import { AdelError, DocumentError, messageOf } from '../../../../shared/src/errors';
import { readerNamed } from '../../formats/readers';
import type { WriteOptions } from '../../formats/writer';
import { type FormatName, formatNamed } from '../../formats/writers';
import type { GoldDocument } from '../../knowledge/gold';
import { annotateDocument } from '../annotate-document';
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

interface Entry {
  readonly number: number;
  readonly place: string;
  read(): Promise<GoldDocument[]>;
}

const encoder = new TextEncoder();

function* entriesOf(piece: Piece, withMentions: boolean): Generator<Entry> {
  const name = nameOf(piece.input);
  const reader = readerNamed(piece.input.reader);
  if ('document' in piece) {
    const place = reader.isCorpus ? `${name}: <${piece.document.id}>` : name;
    yield { number: piece.first, place, read: async () => [piece.document] };
  }
  if (!('lines' in piece)) return;
  const bytes = Buffer.from(piece.lines.buffer, piece.lines.byteOffset, piece.lines.length);
  for (let from = 0, number = piece.first; from < bytes.length; number++) {
    const line = bytes.subarray(from, (from = bytes.indexOf(10, from) + 1 || bytes.length));
    const place = `${name}:${number}`;
    const read = async (): Promise<GoldDocument[]> => {
      const text = decodeText(line, name, number);
      return text.trim() === '' ? [] : reader.read(text, place, withMentions);
    };
    yield { number, place, read };
  }
}

async function workOn(piece: Piece, folder: string, options: WorkOptions, annotator: Annotator): Promise<Outcome> {
  const outcome: Outcome = { parts: [], errors: 'error' in piece ? [piece.error] : [], documents: 0 };
  const { givenSpans = false, candidates, explain, colour, links } = options;
  const format = formatNamed(options.format);
  const writer = await format.load();
  const choices = await choicesFor(piece.input.path);
  const workspace = nearestWorkspace(dirname(piece.input.path)) ?? process.cwd();
  const writing: WriteOptions = { colour, links, folders: { document: resolve(folder), workspace } };
  const reannotate: WriteOptions['reannotate'] = (text) =>
    annotator.annotate({ text, language: 'markdown' }, { choices });
  let joined = '';
  for (const entry of entriesOf(piece, givenSpans)) {
    const documents = await entry.read().catch((error) => void outcome.errors.push(messageOf(error)));
    for (const document of documents ?? []) {
      try {
        const annotated = await annotateDocument(annotator, document, givenSpans, { choices, candidates, explain });
        const output = await writer.write(annotated, givenSpans ? writing : { ...writing, reannotate });
        if (!format.isSingle) joined += output;
        else {
          const text = format.textExtension && document.text;
          outcome.parts.push({ output: encoder.encode(output), name: `${entry.number}-${document.id}`, text });
        }
        outcome.documents++;
      } catch (error) {
        // A fault of the index would fail every other document too.
        if (error instanceof AdelError && !(error instanceof DocumentError)) throw error;
        outcome.errors.push(`${entry.place}: ${messageOf(error)}`);
      }
    }
  }
  if (!format.isSingle && (joined !== '' || outcome.errors.length === 0))
    outcome.parts.push({ output: encoder.encode(joined) });
  return outcome;
}

/** All the work on a job's documents, from parsing to encoding, so that the main thread has little left to do. */
export async function work({ pieces, folders, options }: Job, annotator: Annotator): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const [i, piece] of pieces.entries()) outcomes.push(await workOn(piece, folders[i], options, annotator));
  return outcomes;
}
