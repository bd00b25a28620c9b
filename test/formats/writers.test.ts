import { expect, test } from 'vitest';
import { writeDocuments } from '../../server/src/formats/writers';
import { documentWith } from '../support/annotated';

const OSLO = 'http://dbpedia.org/resource/Oslo';

test('brat counts code points, and splits a name that wraps', async () =>
  expect(await writeDocuments('brat', [documentWith('😀 Old\nOslo', 'Old\nOslo', { uri: OSLO, label: 'Oslo' })])).toBe(
    'T1\tPlace 2 5;6 10\tOld Oslo\nN1\tReference T1 DBpedia:Oslo\tOslo\n',
  ));

test('CoNLL has the prose of Markdown, sentence by sentence', async () => {
  const document = {
    ...documentWith('# Hi\n\n```\ncode\n```\n\nSee **Oslo**. Go', 'Oslo'),
    language: 'markdown' as const,
  };
  expect(await writeDocuments('conll', [document])).toBe(
    `-DOCSTART-\tO\t_\n\nHi\tO\t_\n\nSee\tO\t_\nOslo\tB-Place\t${OSLO}\n.\tO\t_\n\nGo\tO\t_\n\n`,
  );
});

test('CSV disarms a formula, and leaves a negative number a number', async () => {
  const document = documentWith('-5 Oslo', 'Oslo', { description: '=HYPERLINK("x")' });
  document.mentions.unshift({ start: 0, end: 2, text: '-5', kind: 'number', value: -5 });
  expect((await writeDocuments('csv', [document])).split('\r\n').slice(1, 3)).toEqual([
    "a,1,0,2,'-5,number,,,,,,-5,",
    `a,1,3,7,Oslo,entity,Place,${OSLO},,,,,"'=HYPERLINK(""x"")"`,
  ]);
});

test.each(['html', 'markdown'])('%s links to the web, and to no script', async (format) => {
  expect(await writeDocuments(format, [documentWith('In Oslo', 'Oslo')])).toContain(OSLO);
  const hostile = documentWith('In Oslo', 'Oslo', { uri: 'javascript:alert(1)', label: 'Oslo' });
  expect(await writeDocuments(format, [hostile])).not.toContain('javascript:');
});

test('NIF gives a name that is the whole text an IRI of its own', async () => {
  const subjects = (await writeDocuments('nif', [documentWith('Oslo', 'Oslo')])).match(/^<.*>$/gm);
  expect(new Set(subjects).size).toBe(2);
});

test('an unknown format, and too many documents for one, are refused', async () => {
  const document = documentWith('Oslo', 'Oslo');
  await expect(writeDocuments('pdf', [])).rejects.toThrow('Choose one of: text, jsonl');
  await expect(writeDocuments('brat', [document, document])).rejects.toThrow('holds only one document');
});
