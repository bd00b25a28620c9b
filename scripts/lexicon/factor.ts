import { Random } from '../../server/src/learning/random';
import { addScaled, DIMENSIONS, dot, normalise } from '../../server/src/model/vectors';

/** How often each word (a row) was seen with each context (a column). */
export class Cooccurrence {
  readonly #counts: Float32Array;

  constructor(
    readonly rows: number,
    readonly columns: number,
  ) {
    this.#counts = new Float32Array(rows * columns);
  }

  add(row: number | undefined, column: number | undefined): void {
    if (row !== undefined && column !== undefined && column < this.columns) this.#counts[row * this.columns + column]++;
  }

  /** A unit vector for each word: the leading singular vectors of the positive pointwise mutual information. */
  factor(random: Random): number[][] {
    const matrix = this.#information();
    const zeros = (length: number): Float64Array[] => Array.from({ length }, () => new Float64Array(DIMENSIONS));
    let contexts = zeros(this.columns).map((row): Float64Array => row.map(() => random.next() - 0.5));
    let words = zeros(this.rows);
    for (let round = 0; round < 5; round++) {
      words = zeros(this.rows);
      matrix.forEach(({ columns, values }, row) =>
        columns.forEach((column, i) => addScaled(words[row], contexts[column], values[i])),
      );
      orthonormalise(words);
      contexts = zeros(this.columns);
      matrix.forEach(({ columns, values }, row) =>
        columns.forEach((column, i) => addScaled(contexts[column], words[row], values[i])),
      );
    }
    const units = words.map((row) => normalise([...row]));
    const mean = units[0].map((_, d) => units.reduce((sum, unit) => sum + unit[d], 0) / units.length);
    return units.map((unit) => normalise(unit.map((value, d) => value - mean[d])));
  }

  #information(): { columns: Int32Array; values: Float32Array }[] {
    const totals = new Float64Array(this.columns);
    this.#counts.forEach((count, i) => (totals[i % this.columns] += count));
    // Flattening the contexts' counts keeps rare ones from dominating.
    const smoothed = totals.map((total) => total ** 0.75);
    const all = smoothed.reduce((sum, value) => sum + value);
    return Array.from({ length: this.rows }, (_, row) => {
      const counts = this.#counts.subarray(row * this.columns, (row + 1) * this.columns);
      const total = counts.reduce((sum, count) => sum + count);
      const columns: number[] = [];
      const values: number[] = [];
      counts.forEach((count, column) => {
        const value = count > 0 ? Math.log((count / total) * (all / smoothed[column])) : 0;
        if (value > 0) values[columns.push(column) - 1] = value;
      });
      const length = Math.sqrt(dot(values, values)) ** 0.5;
      return { columns: Int32Array.from(columns), values: Float32Array.from(values, (value) => value / length) };
    });
  }
}

/** Gram-Schmidt on the columns. */
function orthonormalise(rows: Float64Array[]): void {
  const product = (a: number, b: number): number => rows.reduce((sum, row) => sum + row[a] * row[b], 0);
  for (let d = 0; d < DIMENSIONS; d++) {
    for (let earlier = 0; earlier < d; earlier++) {
      const overlap = product(d, earlier);
      for (const row of rows) row[d] -= overlap * row[earlier];
    }
    const length = Math.sqrt(product(d, d)) || 1;
    for (const row of rows) row[d] /= length;
  }
}

/** k-means on unit vectors. Returns each vector's cluster, counted from 1. */
export function cluster(vectors: readonly number[][], count: number, random: Random): number[] {
  // The vectors come commonest first, and the common words deserve the finest clusters.
  let centres = random.shuffle(vectors.slice(0, 4000)).slice(0, count);
  let members: number[] = [];
  for (let round = 0; round < 10; round++) {
    members = vectors.map((vector) => {
      const nearness = centres.map((centre) => dot(centre, vector));
      return nearness.indexOf(Math.max(...nearness));
    });
    const sums = centres.map((centre) => [...centre]);
    vectors.forEach((vector, i) => vector.forEach((value, d) => (sums[members[i]][d] += value / Math.sqrt(i + 100))));
    centres = sums.map(normalise);
  }
  return members.map((member) => member + 1);
}
