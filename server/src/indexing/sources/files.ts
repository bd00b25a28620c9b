import { statSync } from 'node:fs';
import { extname } from 'node:path';
import { Readable } from 'node:stream';
import { AdelError } from '../../../../shared/src/errors';
import type { ReadContext } from '../statements';
import { readPlain, UNPACKERS } from './unpack';

// Real dumps shrink up to about a hundredfold.
const MOST_EXPANSION = 500;
const ALWAYS_UNPACKED = 10_000_000;

/** A file's name as it would be unpacked, in lower case. */
export function unpackedName(path: string): string {
  const ending = extname(path).toLowerCase();
  return (UNPACKERS.has(ending) ? path.slice(0, -ending.length) : path).toLowerCase();
}

/** Whether an error already says what happened, and is not a parser's complaint about the file. */
export function isReported(error: unknown, context: ReadContext): boolean {
  return error instanceof AdelError || context.signal?.aborted === true || 'syscall' in (error as Error);
}

/** A file's bytes, unpacked as its name says. */
export async function* chunksOf(path: string, context: ReadContext): AsyncIterable<Buffer> {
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

/** The same as a stream. */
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
