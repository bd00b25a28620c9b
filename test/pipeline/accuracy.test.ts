import { describe, expect, it } from 'vitest';
import { entitiesIn, expectMarked } from '../support/marked';
import { useAnnotator } from '../support/small-index';

describe('the default method on the starter', () => {
  const starter = useAnnotator({ index: ['starter'] });

  it.each([
    ['names with odd spelling', 'It is written in ⟦C++⟧ and ⟦Node.js⟧, and runs on ⟦macOS→MacOS⟧.'],
    ['a surname, never a trumpet', '⟦Trump→Donald Trump⟧ won the election.'],
    ['a word of a title', 'The nightly pipeline is scheduled by ⟦Airflow→Apache Airflow⟧ and loads ⟦PostgreSQL⟧.'],
    ['an acronym', 'The rover was built by ⟦NASA⟧ and the ⟦ESA→European Space Agency⟧.'],
    ['a company suffix', 'Shares in ⟦Microsoft Corp→Microsoft⟧ rose.'],
    ['a qualifier', 'She grew up in ⟦Paris→Paris, Texas⟧, ⟦Texas⟧.'],
    ['a spelling slip', 'We drove from ⟦Boston⟧ to ⟦Philadelphhia→Philadelphia⟧ that night.'],
    ['a short name after a fuller one', '⟦Derrick Rose⟧ scored twice. Later ⟦Rose→Derrick Rose⟧ left the court.'],
    ['a household name without context', '⟦Lisbon⟧ was cold. ⟦Toyota⟧ grew.'],
    ['a list of cities that are clubs too', '⟦Munich⟧, ⟦Hamburg⟧ and ⟦Stuttgart⟧'],
    ['a noun that picks a sense', 'Under the planet ⟦Mercury→Mercury (planet)⟧ we played ⟦Freddie Mercury⟧.'],
    ['colour codes', 'We flew to \x1b[1;31m⟦Lisbon⟧\x1b[0m in spring.'],
    ['given names that are places too', 'Ask ⟦Valencia→⟧ whether she has called ⟦Brittany→⟧ back.'],
    ['bare given names', '⟦Sarah→⟧ said that ⟦Tom→⟧ would call ⟦Emma→⟧ after lunch.'],
    [
      'a colleague with a famous surname',
      'Our bookkeeper ⟦Philippa Rooney→⟧ sent the invoice. ⟦Rooney→⟧ wants it paid.',
    ],
    [
      'another language',
      'Gestern haben wir mit dem Kunden über die neue Lösung gesprochen. Die Firma will das Projekt im Frühjahr starten.',
    ],
  ])('handles %s', (_, marked) => expectMarked(starter.annotator, marked));

  it('tells senses apart by their context', async () => {
    const labelIn = async (text: string) =>
      (await entitiesIn(starter.annotator, text)).find((mention) => mention.text === 'Java')?.label;
    expect(await labelIn('The island of Java lies between Sumatra and Bali.')).toBe('Java');
    expect(await labelIn('The compiler is written in Java and Kotlin.')).toBe('Java (programming language)');
  });

  it('gives classes with their ancestors, a description, candidates and reasons', async () => {
    const [lisbon] = await entitiesIn(starter.annotator, 'We flew to Lisbon, the capital of Portugal.', {
      candidates: 2,
      explain: true,
    });
    expect(lisbon).toMatchObject({
      type: 'Place',
      types: ['dbo:City', 'dbo:Settlement', 'dbo:PopulatedPlace', 'dbo:Place'],
    });
    expect(lisbon.description).toContain('Portugal');
    expect(lisbon.candidates?.[0].uri).toBe(lisbon.uri);
    expect(lisbon.reasons).toEqual(
      expect.arrayContaining(['“Lisbon” is its name.', 'It is related to Portugal, which is named nearby.']),
    );
  });
});
