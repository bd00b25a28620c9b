/** The length of a word's vector, and of a network's hidden layer. */
export const DIMENSIONS = 32;

// Copying a template of fractions gives V8's fastest kind of array at once.
const ZEROS = Array.from({ length: DIMENSIONS }, () => 0.5).fill(0);

export function zeroVector(): number[] {
  return ZEROS.slice();
}

export function dot(a: readonly number[], b: readonly number[]): number {
  let even = 0;
  let odd = 0;
  for (let d = 0; d < DIMENSIONS; d += 2) {
    even += a[d] * b[d];
    odd += a[d + 1] * b[d + 1];
  }
  return even + odd;
}

export function addScaled(sum: number[] | Float64Array, vector: ArrayLike<number>, scale: number): void {
  for (let d = 0; d < DIMENSIONS; d++) sum[d] += scale * vector[d];
}

export function normalise(vector: number[]): number[] {
  const scale = 1 / (Math.sqrt(dot(vector, vector)) || 1);
  for (let d = 0; d < DIMENSIONS; d++) vector[d] *= scale;
  return vector;
}
