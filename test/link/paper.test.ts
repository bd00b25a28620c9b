import { describe, expect, it } from 'vitest';
import { formula1, similarity } from '../../server/src/link/formula';
import { clusterAcross } from '../../server/src/link/nil-clusters';
import { entitiesIn, expectMarked } from '../support/marked';
import { useAnnotator } from '../support/small-index';

describe('formula 1', () => {
  const input = { title: 'trumpet', redirects: [], disambiguations: [], pageRank: 2 };

  it('measures similarity against the longer string', () => expect(similarity('trump', 'trumpet')).toBeCloseTo(5 / 7));

  it('weighs the title alone, with one list, or with both', () => {
    expect(formula1('trump', input)).toBeCloseTo((5 / 7) * 2);
    expect(formula1('trump', { ...input, disambiguations: ['x', 'trump'] })).toBeCloseTo(
      ((16 / 21) * (5 / 7) + 5 / 21) * 2,
    );
    expect(formula1('trump', { ...input, redirects: ['trump'], disambiguations: ['tramp'] })).toBeCloseTo(
      ((16 / 21) * (5 / 7) + 4 / 21 + 0.8 / 21) * 2,
    );
  });
});

describe('the method of the paper', () => {
  const paper = useAnnotator({ method: 'paper' });

  it('finds candidates by whole name and by word', () =>
    expectMarked(paper.annotator, 'On 3 May ⟦Trump→Donald Trump⟧ flew to ⟦Buenos Aires⟧ with ⟦Ottoline Pryce→⟧.'));

  it('neither uses context nor prunes', () =>
    expectMarked(paper.annotator, 'Our intern ⟦Ottoline Siemens→Siemens⟧ came late.'));
});

describe('NIL clusters', () => {
  const small = useAnnotator();
  const ids = async (text: string) => (await entitiesIn(small.annotator, text)).map(({ nil }) => nil);

  it('join a short name to a fuller one, before it or after', async () => {
    const found = await ids('At first Sully refused. We met Marine Jake Sully, and Sully agreed.');
    expect(found).toHaveLength(3);
    expect(new Set(found).size).toBe(1);
  });

  it('keep two full names apart, and give a short one to the nearest earlier', async () => {
    const [jake, tom, short] = await ids('Jake Sully met Tom Sully, and then Sully left.');
    expect(jake).not.toBe(tom);
    expect(short).toBe(tom);
  });

  it('join an acronym to the name that defines it', async () => {
    const found = await ids('She joined the Quillon Harbour Trust (QHT). The QHT pays well.');
    expect(found).toEqual([found[0], found[0], found[0]]);
  });

  it('agree across documents', async () => {
    const documents = await Promise.all(
      ['We met Jake Sully.', 'JAKE SULLY wrote back.', 'Then Mr Sully left.'].map(async (text) => ({
        mentions: await entitiesIn(small.annotator, text),
      })),
    );
    const [full, again, short] = documents.map(({ mentions }) => mentions[0].nil!);
    expect(again).toBe(full);
    expect(clusterAcross(documents)).toEqual(new Map([[short, full]]));
    expect(
      clusterAcross([...documents, { mentions: await entitiesIn(small.annotator, 'We met Tom Sully.') }]).size,
    ).toBe(0);
  });
});
