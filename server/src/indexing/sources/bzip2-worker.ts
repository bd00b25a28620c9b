// Unpacks a bzip2 file in a thread of its own, since that is the slowest part of reading a dump. The library's stream
// ignores back pressure, so its decoder is driven here, one block for each message.
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { parentPort, workerData } from 'node:worker_threads';
import bitIterator from 'unbzip2-stream/lib/bit_iterator.js';
import bzip2 from 'unbzip2-stream/lib/bzip2.js';
import type { Unpacked } from './unpack';

function* blocks(path: string): Generator<Unpacked> {
  const file = openSync(path, 'r');
  const { size } = fstatSync(file);
  const bits = bitIterator(() => {
    const bytes = Buffer.allocUnsafe(1 << 18);
    const length = readSync(file, bytes);
    if (length === 0) throw new Error('The file ends early.');
    return bytes.subarray(0, length);
  });
  let output = new Uint8Array(1 << 20);
  let length = 0;
  const put = (byte: number): void => {
    if (length === output.length) {
      const larger = new Uint8Array(length * 2);
      larger.set(output);
      output = larger;
    }
    output[length++] = byte;
  };
  const work = new Int32Array(900_000);
  // A file may be several streams, one after another.
  while (bits.bytesRead < size) {
    const blockSize = bzip2.header(bits) * 100_000;
    for (let sum: number | null = 0; (sum = bzip2.decompress(bits, put, work, blockSize, sum)) !== null; length = 0)
      yield { bytes: output.slice(0, length), position: bits.bytesRead };
  }
  closeSync(file);
}

const reader = blocks(workerData as string);
parentPort?.on('message', () => {
  const block = reader.next().value as Unpacked | undefined;
  parentPort?.postMessage(block, block && [block.bytes.buffer as ArrayBuffer]);
});
