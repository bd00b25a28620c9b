import { AdelError } from '../../../shared/src/errors';

// The file format of weights and word statistics: four 32-bit numbers (a mark, the format version, a checksum of the
// rest, the length of the header), a JSON header, and byte arrays that each start at a multiple of four.
const MARK = 0x4c454441;
const PREAMBLE = 16;
const MODEL_FORMAT_VERSION = 1;

export interface Container<Header> {
  readonly header: Header;
  readonly parts: readonly Uint8Array[];
}

const padded = (length: number): number => Math.ceil(length / 4) * 4;

function checksum(words: Int32Array): number {
  let sum = 0;
  for (let i = 3; i < words.length; i++) sum = Math.imul((sum << 5) | (sum >>> 27), 0x9e3779b1) ^ words[i];
  return sum;
}

export function bytesOf(array: ArrayBufferView): Uint8Array {
  return new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
}

export function pack<Header>({ header, parts }: Container<Header>): Uint8Array {
  const json = new TextEncoder().encode(JSON.stringify({ header, sizes: parts.map(({ length }) => length) }));
  const bytes = new Uint8Array([json, ...parts].reduce((size, { length }) => size + padded(length), PREAMBLE));
  [json, ...parts].reduce((at, part) => (bytes.set(part, at), at + padded(part.length)), PREAMBLE);
  const words = new Int32Array(bytes.buffer);
  words.set([MARK, MODEL_FORMAT_VERSION, 0, json.length]);
  words[2] = checksum(words);
  return bytes;
}

/** `name` is for messages. */
export function unpack<Header>(file: Uint8Array, name: string): Container<Header> {
  const bytes = file.byteOffset % 4 === 0 ? file : new Uint8Array(file);
  const words = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >>> 2);
  if (words[0] === MARK && words[1] > MODEL_FORMAT_VERSION) {
    throw new AdelError(`${name} was made by a newer ADEL (format ${words[1]}). Update ADEL, or train it again.`);
  }
  if (words[0] !== MARK || words[1] < 1 || words[2] !== checksum(words)) {
    throw new AdelError(`${name} is damaged, or is not an ADEL model. Restore it, or train it again.`);
  }
  const json = new TextDecoder().decode(bytes.subarray(PREAMBLE, PREAMBLE + words[3]));
  const { header, sizes } = JSON.parse(json) as { header: Header; sizes: number[] };
  let at = PREAMBLE + padded(words[3]);
  return { header, parts: sizes.map((size) => bytes.subarray(at, (at += padded(size)) - padded(size) + size)) };
}
