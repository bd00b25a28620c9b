import { createReadStream } from 'node:fs';
import { Duplex, pipeline, type Readable } from 'node:stream';
import { Worker } from 'node:worker_threads';
import { createBrotliDecompress, createGunzip } from 'node:zlib';
import { AdelError, messageOf } from '../../../../shared/src/errors';
import { packagePath } from '../../../../shared/src/package-root';
import type { ReadContext } from '../statements';

const LONGEST_LINE = 200_000_000;

function bunzip2(): Duplex {
  const worker = new Worker(packagePath('dist', 'bzip2-worker.mjs'), { stdin: true, stdout: true });
  const stream = new Duplex({
    write: (chunk: Buffer, _, done): void => void worker.stdin?.write(chunk, done),
    final: (done): void => void worker.stdin?.end(done),
    read: (): void => void worker.stdout.resume(),
    destroy: (error, done): void => void worker.terminate().then(() => done(error)),
  });
  let failure: Error | undefined;
  worker.stdout.on('data', (chunk: Buffer) => stream.push(chunk) || worker.stdout.pause());
  worker.on('error', () => stream.destroy((failure = new Error('the archive is cut short or damaged'))));
  // Output also ends when the thread fails, so only a clean exit ends the stream.
  const ends = [
    new Promise((resolve) => worker.once('exit', resolve)),
    new Promise((resolve) => worker.stdout.once('end', resolve)),
  ];
  void Promise.all(ends).then(() => failure ?? stream.push(null));
  return stream;
}

const UNPACKERS: Record<string, () => Duplex> = {
  gz: () => createGunzip({ chunkSize: 1 << 18 }),
  br: () => createBrotliDecompress({ chunkSize: 1 << 18 }),
  bz2: bunzip2,
  bzip2: bunzip2,
};

function endingOf(path: string): string {
  return path.slice(path.lastIndexOf('.') + 1).toLowerCase();
}

/** A file's name as it would be unpacked, in lower case. */
export function unpackedName(path: string): string {
  return (Object.hasOwn(UNPACKERS, endingOf(path)) ? path.slice(0, path.lastIndexOf('.')) : path).toLowerCase();
}

/** A file's bytes, unpacked as its name says. */
export function openFile(path: string, context: ReadContext): Readable {
  const file = createReadStream(path, { highWaterMark: 1 << 18, signal: context.signal });
  const ending = endingOf(path);
  const stream = Object.hasOwn(UNPACKERS, ending) ? pipeline(file, UNPACKERS[ending](), () => {}) : file.pause();
  file.on('data', (chunk) => context.advance(chunk.length));
  return stream;
}

/** Gives each line to `take`, which returns why it skipped the line, if it did. A file that is mostly skipped is an error. */
export async function readLines(
  path: string,
  context: ReadContext,
  take: (line: string) => string | undefined,
): Promise<void> {
  const decoder = new TextDecoder();
  let rest = '';
  let number = 0;
  let filled = 0;
  let skipped = 0;
  const handle = (line: string): void => {
    number++;
    if (line === '' || line === '\r') return;
    filled++;
    const cause = line.includes('\ufffd')
      ? 'it is not valid UTF-8'
      : take(line.endsWith('\r') ? line.slice(0, -1) : line);
    if (cause === undefined) return;
    skipped++;
    context.skip(path, number, cause);
  };
  try {
    for await (const chunk of openFile(path, context) as AsyncIterable<Buffer>) {
      context.signal?.throwIfAborted();
      const lines = decoder.decode(chunk, { stream: true }).split('\n');
      lines[0] = rest + lines[0];
      rest = lines.pop() ?? '';
      if (rest.length > LONGEST_LINE) throw new AdelError(`${path}:${number + 1}: the line is longer than 200 MB.`);
      lines.forEach(handle);
    }
  } catch (error) {
    if (error instanceof AdelError || context.signal?.aborted) throw error;
    throw new AdelError(`${path}: stopped after line ${number}: ${messageOf(error)}.`);
  }
  handle(rest + decoder.decode());
  if (skipped * 2 > filled) throw new AdelError(`${path}: ${skipped} of its ${filled} lines cannot be read.`);
}
