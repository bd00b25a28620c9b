import { on } from 'node:events';
import { createReadStream } from 'node:fs';
import { open } from 'node:fs/promises';
import { pipeline, Readable, type Transform } from 'node:stream';
import { Worker } from 'node:worker_threads';
import { createBrotliDecompress, createGunzip } from 'node:zlib';
import { XzReadableStream } from 'xz-decompress';
import { packagePath } from '../../../../shared/src/package-root';
import { ByteReader } from '../../stores/bytes';

export interface Unpacked {
  readonly bytes: Uint8Array;
  /** How much of the file has been read. */
  readonly position: number;
}

export type Unpacker = (path: string) => AsyncIterable<Unpacked>;

const CHUNK = 1 << 18;
const BLOCKS_AHEAD = 6;

export async function* readPlain(path: string, transform?: Transform): AsyncIterable<Unpacked> {
  const file = createReadStream(path, { highWaterMark: CHUNK });
  for await (const bytes of (transform ? pipeline(file, transform, () => {}) : file) as AsyncIterable<Buffer>)
    yield { bytes, position: file.bytesRead };
}

async function* readBzip2(path: string): AsyncIterable<Unpacked> {
  const worker = new Worker(packagePath('dist', 'bzip2-worker.mjs'), { workerData: path, execArgv: [] });
  // A failure further on may come after the reader has left.
  worker.on('error', () => {});
  try {
    for (let i = 0; i < BLOCKS_AHEAD; i++) worker.postMessage('next');
    for await (const [block] of on(worker, 'message') as AsyncIterable<[Unpacked | undefined]>) {
      if (!block) return;
      worker.postMessage('next');
      yield block;
    }
  } finally {
    await worker.terminate();
  }
}

/** Where each stream of an xz file lies, by the tables at their ends. The library would stop silently after the first. */
async function xzStreams(path: string): Promise<{ start: number; end: number }[]> {
  const file = await open(path);
  const before = async (end: number, length: number): Promise<Buffer> => {
    if (length > end) throw new Error('A stream starts before the file does.');
    return (await file.read(Buffer.alloc(length), 0, length, end - length)).buffer;
  };
  try {
    const streams = [];
    for (let end = (await file.stat()).size; end > 0;) {
      const footer = await before(end, 12);
      if (footer.readUInt32LE(8) === 0 && footer.some((byte) => byte !== 0)) {
        end -= 4;
        continue;
      }
      if (footer.toString('latin1', 10) !== 'YZ') throw new Error('A stream has no footer.');
      const table = new ByteReader(await before(end - 12, (footer.readUInt32LE(4) + 1) * 4), 1);
      let start = end - 24 - table.end;
      for (let count = table.whole(); count > 0 && table.hasMore; count--, table.whole())
        start -= Math.ceil(table.whole() / 4) * 4;
      streams.unshift({ start, end: end - 1 });
      end = start;
    }
    return streams;
  } finally {
    await file.close();
  }
}

async function* readXz(path: string): AsyncIterable<Unpacked> {
  for (const range of await xzStreams(path)) {
    const file = createReadStream(path, { ...range, highWaterMark: CHUNK });
    const packed = Readable.toWeb(file, { strategy: { highWaterMark: 2 } }) as ReadableStream<Uint8Array>;
    for await (const bytes of new XzReadableStream(packed)) yield { bytes, position: range.start + file.bytesRead };
  }
}

/** By the ending of a file's name. */
export const UNPACKERS: ReadonlyMap<string, Unpacker> = new Map([
  ['.gz', (path: string) => readPlain(path, createGunzip({ chunkSize: CHUNK }))],
  ['.br', (path: string) => readPlain(path, createBrotliDecompress({ chunkSize: CHUNK }))],
  ['.bz2', readBzip2],
  ['.bzip2', readBzip2],
  ['.xz', readXz],
]);
