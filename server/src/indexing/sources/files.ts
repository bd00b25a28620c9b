import { isUtf8 } from 'node:buffer';
import { statSync } from 'node:fs';
import { extname } from 'node:path';
import { Readable } from 'node:stream';
import { AdelError } from '../../../../shared/src/errors';
import type { ReadContext } from '../statements';
import { readPlain, UNPACKERS } from './unpack';

export const LONGEST_LINE = 200_000_000;
// Real dumps shrink up to about a hundredfold.
const MOST_EXPANSION = 500;
const ALWAYS_UNPACKED = 10_000_000;
const LINE_FEED = 10;

/** A file's name as it would be unpacked, in lower case. */
export function unpackedName(path: string): string {
  const ending = extname(path).toLowerCase();
  return (UNPACKERS.has(ending) ? path.slice(0, -ending.length) : path).toLowerCase();
}

/** Whether an error already says what happened, and is not a parser's complaint about the file. */
export function isReported(error: unknown, context: ReadContext): boolean {
  return error instanceof AdelError || context.signal?.aborted === true || 'syscall' in (error as Error);
}

async function* chunksOf(path: string, context: ReadContext): AsyncIterable<Buffer> {
  const unpack = UNPACKERS.get(extname(path).toLowerCase());
  let read = 0;
  let unpacked = 0;
  try {
    if (unpack && statSync(path).size === 0) throw new Error('An archive is never empty.');
    for await (const { bytes, position } of (unpack ?? readPlain)(path)) {
      context.signal?.throwIfAborted();
      context.advance(position - read);
      read = position;
      if ((unpacked += bytes.length) > Math.max(ALWAYS_UNPACKED, read * MOST_EXPANSION))
        throw new AdelError(
          `${path}: it unpacks to over ${MOST_EXPANSION} times its size, which no real dump does. If you trust it, unpack it first.`,
        );
      yield Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    }
  } catch (error) {
    if (isReported(error, context)) throw error;
    throw new AdelError(`${path}: the archive is cut short or damaged.`);
  }
}

/** A file's bytes, unpacked as its name says. */
export function openFile(path: string, context: ReadContext): Readable {
  return Readable.from(chunksOf(path, context), { objectMode: false });
}

/** All the bytes of a file in a format that cannot be read piece by piece. */
export async function readWhole(path: string, context: ReadContext, mostBytes: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of chunksOf(path, context)) {
    if ((size += chunk.length) > mostBytes)
      throw new AdelError(
        `${path}: a file of this kind may hold at most ${mostBytes / 1e6} MB. Split it into several.`,
      );
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** Counts the lines of a file that are read and skipped. A file that is mostly skipped is an error. */
export class Tally {
  filled = 0;
  #skipped = 0;
  #first = '';
  readonly #path: string;
  readonly #context: ReadContext;

  constructor(path: string, context: ReadContext) {
    this.#path = path;
    this.#context = context;
  }

  skip(line: number, cause: string, lines = 1): void {
    this.#skipped += lines;
    this.#first ||= `line ${line}: ${cause}`;
    this.#context.skip(this.#path, line, cause);
    // There is no need to read gigabytes of the wrong format to the end.
    if (this.#skipped > 10_000 && this.#skipped === this.filled) this.finish();
  }

  finish(): void {
    if (this.#skipped * 2 > this.filled)
      throw new AdelError(
        `${this.#path}: ${this.#skipped} of ${this.filled} lines cannot be read, such as ${this.#first}.`,
      );
    if (this.filled === 0) this.#context.notice?.(`${this.#path} is empty.`);
  }
}

/** A line that is not UTF-8 stays bytes. */
function decodeLines(bytes: Buffer): (string | Buffer)[] {
  const end = bytes.includes(LINE_FEED) ? '\n' : '\r';
  if (isUtf8(bytes)) return bytes.toString().split(end);
  return bytes
    .toString('latin1')
    .split(end)
    .map((line) => Buffer.from(line, 'latin1'))
    .map((line) => (isUtf8(line) ? line.toString() : line));
}

/** Gives each line to `take` with its number, and without its ending. A line that is not UTF-8 is given as bytes. */
export async function forEachLine(
  path: string,
  chunks: AsyncIterable<Buffer>,
  take: (line: string | Buffer, number: number) => void,
): Promise<void> {
  let pending: Buffer[] = [];
  let size = 0;
  let number = 0;
  const give = (line: string | Buffer): void => {
    if (typeof line !== 'string') return take(line, ++number);
    if (line.startsWith('\ufeff')) line = line.slice(1);
    take(line.endsWith('\r') ? line.slice(0, -1) : line, ++number);
  };
  for await (const chunk of chunks) {
    const end = chunk.lastIndexOf(LINE_FEED) + 1;
    if (end > 0) {
      const lines = decodeLines(Buffer.concat([...pending, chunk.subarray(0, end)]));
      lines.pop();
      lines.forEach(give);
      [pending, size] = [[], 0];
    }
    pending.push(chunk.subarray(end));
    if ((size += chunk.length - end) > LONGEST_LINE)
      throw new AdelError(`${path}:${number + 1}: the line is longer than ${LONGEST_LINE / 1e6} MB.`);
  }
  decodeLines(Buffer.concat(pending)).forEach(give);
}

export const NOT_UTF8 = 'it is not valid UTF-8';

/**
 * Gives each filled line to `take`, which returns why it skipped the line, if it did. `chunks` is for a member of an
 * archive.
 */
export async function readLines(
  path: string,
  context: ReadContext,
  take: (line: string) => string | undefined,
  chunks: AsyncIterable<Buffer> = chunksOf(path, context),
): Promise<void> {
  const tally = new Tally(path, context);
  await forEachLine(path, chunks, (line, number) => {
    if (line === '') return;
    tally.filled++;
    const cause = typeof line !== 'string' ? NOT_UTF8 : take(line);
    if (cause !== undefined) tally.skip(number, cause);
  });
  tally.finish();
}
