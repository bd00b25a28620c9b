import { expect, it } from 'vitest';
import { Identity } from '../../server/src/learning/identity';
import { scoreAll } from '../../server/src/learning/scoring';

const at = (start: number, end: number, uri: string | null, type = 'Place') => ({ start, end, uri, type });

it('scores each measure as it is defined', async () => {
  const gold = [at(0, 5, 'a'), at(10, 15, 'b'), at(20, 25, null), at(30, 35, null), at(40, 45, 'e')];
  // Right under another URI; right but too short; NIL of the wrong type; a linked NIL; one missed; two spurious.
  const predicted = [
    at(0, 5, 'A'),
    at(10, 12, 'b'),
    at(20, 25, null, 'Person'),
    at(30, 35, 'd'),
    at(50, 55, 'f'),
    at(60, 65, null),
  ];
  const scores = scoreAll([{ gold, predicted }], await Identity.of([], [['a', 'A']], undefined));
  const pairs = Object.fromEntries(
    Object.entries(scores).map(([name, { precision, recall }]) => [name, [precision, recall]]),
  );
  expect(pairs).toEqual({
    Recognition: [4 / 6, 4 / 5],
    'Exact spans': [3 / 6, 3 / 5],
    A2KB: [3 / 6, 3 / 5],
    D2KB: [2 / 3, 2 / 5],
    Links: [2 / 4, 2 / 3],
    Typing: [2 / 3, 2 / 3],
    RT2KB: [2 / 6, 2 / 5],
  });
});

it('lets one prediction match one gold mention only, and compares classes with their subclasses', async () => {
  const gold = [
    { start: 0, end: 4, types: ['dbo:Settlement'] },
    { start: 2, end: 6 },
  ];
  const scores = scoreAll(
    [{ gold, predicted: [{ start: 0, end: 4, types: ['dbo:City'] }] }],
    await Identity.of([], [], undefined),
  );
  expect(scores.Recognition).toMatchObject({ precision: 1, recall: 0.5 });
  expect(scores.Typing).toMatchObject({ precision: 1, recall: 1 / 5 });
});
