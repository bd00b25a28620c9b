import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { randomNetwork } from '../../server/src/learning/optimiser';
import { Random } from '../../server/src/learning/random';
import { untrainedModel } from '../../server/src/learning/training';
import { ByteRows, MOST_ROWS } from '../../server/src/model/byte-rows';
import { decodeModel, encodeModel } from '../../server/src/model/model';
import { Features } from '../../server/src/model/network';
import { DIMENSIONS, zeroVector } from '../../server/src/model/vectors';

describe('rows of bytes', () => {
  const bytes = fc.int8Array({ minLength: 200, maxLength: 200 });
  const row = fc.tuple(fc.nat(200 - DIMENSIONS), fc.integer({ min: -340, max: 340 }));

  it('are summed exactly, wherever they start', () =>
    fc.assert(
      fc.property(bytes, fc.array(row, { maxLength: MOST_ROWS, size: 'max' }), (bytes, wanted) => {
        const [rows, sums] = [new ByteRows(bytes), zeroVector()];
        rows.starts.set(wanted.map(([start]) => start));
        rows.factors.set(wanted.map(([, factor]) => factor));
        rows.sum(wanted.length, 2, zeroVector().fill(1), sums);
        expect(sums).toEqual(
          sums.map((_, d) => wanted.reduce((sum, [start, factor]) => sum + 2 * factor * bytes[start + d], 1)),
        );
      }),
      { seed: 1, numRuns: 200 },
    ));
});

describe('a stored network', () => {
  const model = { ...untrainedModel(['Person'], 1), tagger: randomNetwork(4096, 1, 1, new Random(1)) };
  const stored = decodeModel(encodeModel(model), 'model').tagger;
  const amounts = fc.array(fc.float({ min: -3, max: 3, noNaN: true }), { maxLength: 30 });

  it('answers as the one that was trained, with or without shared features', () =>
    fc.assert(
      fc.property(fc.array(fc.integer(), { maxLength: 30 }), amounts, (choices, amounts) => {
        const [features, scores] = [new Features(), [] as number[]];
        choices.forEach((choice, name) => features.choice(name, choice));
        const shared = stored.share(features);
        amounts.forEach((amount, name) => features.amount(name, amount));
        model.tagger.run(features, scores, 0);
        stored.run(features, scores, 1);
        stored.run(features, scores, 2, shared);
        expect(scores[1]).toBeCloseTo(scores[0], 1);
        expect(scores[2]).toBeCloseTo(scores[1], 9);
      }),
      { seed: 2, numRuns: 200 },
    ));
});
