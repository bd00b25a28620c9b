import type { Word } from '../text/words';
import { ByteRows, MOST_ROWS } from './byte-rows';
import { bytesOf, pack, unpack } from './container';
import { DIMENSIONS, normalise, zeroVector } from './vectors';

/** What is known of a word in any letter case, one byte each. A word that was never seen has 0 throughout. */
export enum Trait {
  /** About the binary logarithm of its count. */
  Frequency,
  /** From 1 (never in lower case inside a sentence) to 8 (always). */
  LowerCase,
  /** Bits: a dictionary has it in lower case (1) or capitalised (2); it is mostly written in capitals (4). */
  Spelling,
  /** How surely it is a given name (low two bits) and a surname (next two). */
  PersonName,
  /** The coarse type of most names that hold it (low three bits), and of those that end with it (next three). */
  NameType,
  /** Words that stand between the same neighbours share a cluster. */
  LowerCluster,
  CapitalCluster,
}

export const TRAITS = 7;
/** A word's vector is followed by its weight, from 0 for the commonest words to 127. */
const VECTOR_SIZE = DIMENSIONS + 1;

/** Rows of bytes under 32-bit hashes, with open addressing. The last row is empty, and answers for a missing hash. */
class HashedRows {
  constructor(
    readonly hashes: Int32Array,
    readonly width: number,
  ) {}

  static build(rows: ReadonlyMap<number, ArrayLike<number>>, width: number): [Uint8Array, Uint8Array] {
    const hashes = new Int32Array(2 ** Math.ceil(Math.log2(rows.size * 1.4 + 2)));
    const values = new Uint8Array((hashes.length + 1) * width);
    for (const [hash, row] of rows) {
      let slot = (hash >>> 1) & (hashes.length - 1);
      while (hashes[slot] !== 0) slot = (slot + 1) & (hashes.length - 1);
      hashes[slot] = hash;
      values.set(row, slot * width);
    }
    return [bytesOf(hashes), values];
  }

  /** Where the row starts. */
  find(hash: number): number {
    const { hashes } = this;
    for (let slot = (hash >>> 1) & (hashes.length - 1); hashes[slot] !== 0; slot = (slot + 1) & (hashes.length - 1)) {
      if (hashes[slot] === hash) return slot * this.width;
    }
    return hashes.length * this.width;
  }
}

/** Statistics of English words, and small vectors that place them by topic. */
export class Lexicon {
  readonly #words: HashedRows;
  readonly #traits: Uint8Array;
  readonly #topics: HashedRows;
  readonly #vectors: Int8Array;
  readonly #rows: ByteRows;

  constructor(file: Uint8Array, name: string) {
    const [words, traits, topics, vectors] = unpack<null>(file, name).parts;
    const hashes = (bytes: Uint8Array): Int32Array => new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
    this.#words = new HashedRows(hashes(words), TRAITS);
    this.#traits = traits;
    this.#topics = new HashedRows(hashes(topics), VECTOR_SIZE);
    this.#vectors = new Int8Array(vectors.buffer, vectors.byteOffset, vectors.length);
    this.#rows = new ByteRows(this.#vectors);
  }

  /** `traits` are by `Word.hash`, and `vectors` by `Word.topic`. */
  static encode(traits: ReadonlyMap<number, number[]>, vectors: ReadonlyMap<number, number[]>): Uint8Array {
    return pack({
      header: null,
      parts: [...HashedRows.build(traits, TRAITS), ...HashedRows.build(vectors, VECTOR_SIZE)],
    });
  }

  /** A handle for `trait`. */
  entry(word: Word): number {
    return word.entry >= 0 ? word.entry : (word.entry = this.#words.find(word.hash));
  }

  trait(entry: number, trait: Trait): number {
    return this.#traits[entry + trait];
  }

  /** From 0 for a word that is never written in lower case to 1 for one that always is. */
  commonness(word: Word): number {
    const entry = this.entry(word);
    const level = this.trait(entry, Trait.LowerCase);
    return level > 0 ? (level - 1) / 7 : (this.trait(entry, Trait.Spelling) & 3) === 1 ? 0.85 : 0;
  }

  /** How much sharing this word tells, up to 1. A word without a vector is rare, and tells most. */
  weight(topic: number): number {
    return this.#vectors[this.#topics.find(topic) + DIMENSIONS] / 127 || 1;
  }

  /** The weighted mean of the vectors of some words, at length 1; all zeros if none has one. */
  vector(topics: readonly number[]): number[] {
    const sum = zeroVector();
    const { starts, factors } = this.#rows;
    for (let from = 0; from < topics.length; from += MOST_ROWS) {
      const count = Math.min(MOST_ROWS, topics.length - from);
      for (let i = 0; i < count; i++) starts[i] = this.#topics.find(topics[from + i]);
      for (let i = 0; i < count; i++) factors[i] = this.#vectors[starts[i] + DIMENSIONS];
      this.#rows.sum(count, 1, sum, sum);
    }
    return normalise(sum);
  }
}
