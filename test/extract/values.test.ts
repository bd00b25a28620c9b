import { expect, it } from 'vitest';
import { useAnnotator } from '../support/small-index';

const small = useAnnotator();

it.each([
  ['on 3 May 2021', '3 May 2021', 'date', '2021-05-03'],
  ['on May 3rd, 2021', 'May 3rd, 2021', 'date', '2021-05-03'],
  ['on the 1st of Sept. 1939', '1st of Sept. 1939', 'date', '1939-09-01'],
  ['on 2021-05-03', '2021-05-03', 'date', '2021-05-03'],
  ['at 2021-05-03T10:00:00.123Z', '2021-05-03T10:00:00.123Z', 'date', '2021-05-03'],
  ['at 2021-05-03T10:00+02:00', '2021-05-03T10:00+02:00', 'date', '2021-05-03'],
  ['on 29 February', '29 February', 'date', '--02-29'],
  ['in March 2020', 'March 2020', 'date', '2020-03'],
  ['in 1999', '1999', 'date', '1999'],
  ['on 25/12/2024', '25/12/2024', 'date', '2024-12-25'],
  ['on 12/25/2024', '12/25/2024', 'date', '2024-12-25'],
  ['on 01/02/2024', '01/02/2024', 'date', '2024'],
  ['with 1,250.5 litres', '1,250.5', 'number', 1250.5],
  ['with 3.5 million people', '3.5 million', 'number', 3_500_000],
  ['with twenty-one people', 'twenty-one', 'number', 21],
  ['with two hundred and five thousand people', 'two hundred and five thousand', 'number', 205_000],
  ['at -4 degrees', '-4', 'number', -4],
  ['a change (-5) in rank', '-5', 'number', -5],
  ['with $3M in hand', '3M', 'number', 3_000_000],
  ['with $1.2bn in hand', '1.2bn', 'number', 1_200_000_000],
  ['with €2.5M in hand', '2.5M', 'number', 2_500_000],
  ['with $3 bn in hand', '3 bn', 'number', 3_000_000_000],
  ['with 40K users', '40K', 'number', 40_000],
  ['after .5 seconds', '.5', 'number', 0.5],
  ['with -$20 in hand', '-$20', 'number', -20],
  ['at –5% growth', '–5', 'number', -5],
  ['with 1 000 000 people', '1 000 000', 'number', 1_000_000],
  ['with two and a half million people', 'two and a half million', 'number', 2_500_000],
  ['in 2024-03', '2024-03', 'date', '2024-03'],
  ['when 3 may stay', '3', 'number', 3],
])('reads "%s"', async (phrase, text, kind, value) => {
  expect(await small.annotator.annotate({ text: `we left ${phrase}.` })).toMatchObject([{ text, kind, value }]);
});

it.each([
  ['two thousand and three thousand', [2000, 3000]],
  ['one hundred and two hundred', [100, 200]],
  ['two hundred thousand and three hundred thousand', [200_000, 300_000]],
  ['one million two hundred thousand and five hundred', [1_200_500]],
])('reads "%s" as %j', async (phrase, values) => {
  const mentions = await small.annotator.annotate({ text: `between ${phrase} people` });
  expect(mentions).toMatchObject(values.map((value) => ({ value })));
});

it.each([
  ['March 3–5, 2024', ['2024-03-03', '2024-03-05']],
  ['3-5 March 2024', ['2024-03-03', '2024-03-05']],
  ['2024-03-05/2024-03-08', ['2024-03-05', '2024-03-08']],
  ['June 12% higher', [12]],
  ['10-20 people', [10, 20]],
  ['v3.1, 1.5e-3, 1/2, 10:30, 12/25/24, 555-1234, 1-800-555-0100, 5m, the twenty-first, or two thirds', []],
])('finds in "%s" the values %j', async (phrase, values) => {
  const mentions = await small.annotator.annotate({ text: `we saw ${phrase}.` });
  expect(mentions.flatMap((mention) => (mention.kind === 'entity' ? [] : mention.value))).toEqual(values);
});

it('takes no impossible day for a date, and no version or pronoun for a number', async () => {
  const mentions = await small.annotator.annotate({ text: 'on 2021-02-30 one of us ran 1.2.3' });
  expect(mentions.filter(({ kind, text }) => kind === 'date' || /one|\./.test(text))).toEqual([]);
});
