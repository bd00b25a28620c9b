import { describe, expect, it } from 'vitest';
import { entitiesIn, expectMarked } from '../support/marked';
import { useAnnotator } from '../support/small-index';

const small = useAnnotator();
const dbr = (title: string) => `http://dbpedia.org/resource/${title}`;

describe('links in the text', () => {
  it('settle the name throughout the document', () =>
    expectMarked(
      small.annotator,
      'We drove to [⟦Paris→Paris, Texas⟧](https://en.wikipedia.org/wiki/Paris,_Texas). ⟦Paris→Paris, Texas⟧ was hot.',
    ));

  it('are followed through definitions and redirects', () =>
    expectMarked(small.annotator, `We flew to [⟦Lisboa→Lisbon⟧][l].\n\n[l]: ${dbr('Lisboa')}`));

  it('do not make a mention of "here"', () => expectMarked(small.annotator, `Read more [here](${dbr('Oslo')}).`));
});

describe('choices', () => {
  it('link a name, in lower case too, and short names follow', () =>
    expectMarked(
      small.annotator,
      '⟦Ottoline Varga→Leonhard Euler⟧ saw ⟦nairobi→Nairobi⟧. Then ⟦Varga→Leonhard Euler⟧ left.',
      {
        choices: [
          { name: 'Ottoline Varga', action: 'link', uri: dbr('Leonhard_Euler'), label: 'Leonhard Euler' },
          { name: 'nairobi', action: 'link', uri: dbr('Nairobi'), label: 'Nairobi' },
        ],
      },
    ));

  it('do not reach across a comma or the end of a sentence', () =>
    expectMarked(small.annotator, 'The ⟦red team→Oslo⟧ saw red. Team leads saw red, team by team.', {
      choices: [{ name: 'red team', action: 'link', uri: dbr('Oslo'), label: 'Oslo' }],
    }));

  it('hide a name but not a longer one that holds it', () =>
    expectMarked(small.annotator, '⟦Freddie Mercury⟧ never went to Mercury.', {
      choices: [{ name: 'Mercury', action: 'ignore' }],
    }));

  it('may name an entity that no index has', async () => {
    const choices = [
      { name: 'Oslo', action: 'link', uri: 'https://wiki.example/oslo', label: 'Project Oslo' },
    ] as const;
    expect(await entitiesIn(small.annotator, 'We shipped Oslo.', { choices })).toMatchObject([
      { uri: choices[0].uri, label: 'Project Oslo', confidence: 1 },
    ]);
  });
});

describe('given spans', () => {
  it('are kept exactly, with titles and possessives, in code, and overlapping', async () => {
    const text = "Mr Donald Trump's trip to `Oslo` and Buenos Aires";
    const spans = [
      [0, 17],
      [27, 31],
      [37, 43],
      [37, 49],
    ].map(([start, end]) => ({ start, end }));
    const mentions = await entitiesIn(small.annotator, text, { spans });
    expect(mentions).toMatchObject(spans);
    expect([0, 1, 3].map((i) => mentions[i].label)).toEqual(['Donald Trump', 'Oslo', 'Buenos Aires']);
  });

  it('are refused outside the text', () =>
    expect(entitiesIn(small.annotator, 'Oslo', { spans: [{ start: 2, end: 9 }] })).rejects.toThrow('outside the text'));
});
