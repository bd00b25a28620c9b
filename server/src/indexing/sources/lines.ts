import { isUtf8 } from 'node:buffer';
import { AdelError } from '../../../../shared/src/errors';
import type { ReadContext } from '../statements';
import { chunksOf } from './files';

export const LONGEST_LINE = 200_000_000;
const LINE_FEED = 10;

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
