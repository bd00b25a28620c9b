import { createReadStream } from 'node:fs';
import { decodeText } from '../../../../shared/src/decode-text';
import { AdelError, NoDocumentsError } from '../../../../shared/src/errors';
import { readerNamed } from '../../formats/readers';
import type { GoldDocument } from '../../knowledge/gold';
import { fileError, readBytes } from '../text-files';
import { type Input, STANDARD_INPUT } from './inputs';

/** In bytes. It is about 5,000 words: enough to hide the cost of a message, and little enough to share out evenly. */
export const JOB_SIZE = 32_768;
/** In bytes, for whatever is held whole: a text, a NIF file, a line of JSON Lines. */
const LARGEST_WHOLE = 100_000_000;
const PACKED = /\.(?:gz|bz2|xz|br|zst|zip)$/i;

/** A part of one input. `first` numbers its first line, or its document, from 1. */
export type Piece = { readonly input: Input; readonly size: number; readonly first: number } & (
  { readonly lines: Uint8Array } | { readonly document: GoldDocument } | { readonly error: string }
);

export function nameOf({ path }: Input): string {
  return path === STANDARD_INPUT ? 'stdin' : path;
}

function checkSize(size: number, place: string): void {
  if (size > LARGEST_WHOLE)
    throw new AdelError(
      `${place}: over ${LARGEST_WHOLE / 1e6} MB. Split it, or use JSON Lines with a document a line.`,
    );
}

function chunksOf({ path }: Input): AsyncIterable<Buffer> {
  return path === STANDARD_INPUT ? process.stdin : createReadStream(path, { highWaterMark: JOB_SIZE });
}

/** Runs of whole lines. They are decoded and parsed where they are annotated. */
async function* linePieces(input: Input): AsyncGenerator<Piece, void> {
  let [held, size, first]: [Buffer[], number, number] = [[], 0, 1];
  for await (const chunk of chunksOf(input)) {
    const cut = chunk.lastIndexOf(10) + 1;
    if (cut > 0) {
      const lines = Buffer.concat([...held, chunk.subarray(0, cut)]);
      yield { input, size: lines.length, first, lines };
      for (let at = chunk.indexOf(10); at >= 0; at = chunk.indexOf(10, at + 1)) first++;
      [held, size] = [[], 0];
    }
    held.push(chunk.subarray(cut));
    checkSize((size += chunk.length - cut), `${nameOf(input)}:${first}`);
  }
  // An empty corpus still gets its output file.
  yield { input, size, first, lines: Buffer.concat(held) };
}

async function readWhole(input: Input): Promise<Buffer> {
  checkSize(input.size ?? 0, nameOf(input));
  if (input.size !== undefined && input.path !== STANDARD_INPUT) return readBytes(input.path);
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of chunksOf(input)) {
    checkSize((size += chunk.length), nameOf(input));
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

async function* piecesOf(input: Input, withMentions: boolean): AsyncGenerator<Piece> {
  const reader = readerNamed(input.reader);
  try {
    if (PACKED.test(input.path))
      throw new AdelError(`${input.path}: it is packed. Unpack it first, or through a pipe.`);
    if (reader.isByLine) return yield* linePieces(input);
    const bytes = await readWhole(input);
    const documents = await reader.read(decodeText(bytes, nameOf(input)), nameOf(input), withMentions);
    for (const [i, document] of documents.entries())
      yield { input, size: bytes.length / documents.length, first: i + 1, document };
  } catch (error) {
    // A folder of documents may also hold a thesaurus in Turtle.
    if (error instanceof NoDocumentsError && input.isFound) return;
    const { message } = error instanceof AdelError ? error : fileError(nameOf(input), error);
    yield { input, size: 0, first: 1, error: message };
  }
}

/** The inputs' pieces in order, gathered into jobs. Reading goes only as far as the jobs are taken. */
export async function* jobsOf(inputs: readonly Input[], withMentions: boolean): AsyncGenerator<Piece[]> {
  let [job, size]: [Piece[], number] = [[], 0];
  for (const input of inputs) {
    for await (const piece of piecesOf(input, withMentions)) {
      job.push(piece);
      size += piece.size + 100;
      // What comes down a pipe does not wait, since more may be slow to come.
      if (size < JOB_SIZE * 0.9 && input.size !== undefined) continue;
      yield job;
      [job, size] = [[], 0];
    }
  }
  if (job.length > 0) yield job;
}
