import { beforeAll, expect, test } from 'vitest';
import { AdelError, type Choice, DocumentError, openAnnotator, writeDocuments } from '../../server/src/app/library';
import { DBPEDIA } from '../../shared/src/uris';
import { buildSmallIndex } from '../support/small-index';

// test/services/package.test.ts uses the installed package and its types from outside.
let index: string[];
beforeAll(async () => void (index = [await buildSmallIndex()]));

test('it annotates, searches and writes', async () => {
  const annotator = await openAnnotator({ index });
  const text = 'We flew to Oslo.';
  const mentions = await annotator.annotate(text);
  expect(await writeDocuments('markdown', [{ text, mentions }])).toBe(`We flew to [Oslo](${DBPEDIA}Oslo).`);
  expect(await annotator.annotate(text, { choices: [{ name: 'Oslo', action: 'ignore' }] })).toEqual([]);
  expect(await annotator.search('oslo', 1)).toMatchObject([{ uri: `${DBPEDIA}Oslo` }]);
  await annotator.close();
});

test('it annotates many documents in one call, with the choices as they are now', async () => {
  const annotator = await openAnnotator({ index });
  const documents = ['We flew to Oslo.', '', { text: '`Oslo` is not Helsinki.', language: 'markdown' as const }];
  const choices: Choice[] = [{ name: 'Paris', action: 'ignore' }];
  const names = async () =>
    (await annotator.annotateAll(documents, { choices })).map((mentions) => mentions.map(({ text }) => text));
  expect(await names()).toEqual([['Oslo'], [], ['Helsinki']]);
  choices.push({ name: 'Oslo', action: 'ignore' });
  expect(await names()).toEqual([[], [], ['Helsinki']]);
  await expect(annotator.annotateAll('Oslo' as never)).rejects.toThrow('must be a list');
  await expect(annotator.annotateAll(['Oslo'], { spans: [] } as never)).rejects.toThrow('no option "spans"');
  await annotator.close();
});

test('calls at once give what calls in turn do, and closing waits for them', async () => {
  const annotator = await openAnnotator({ index });
  const texts = ['Jean Sibelius left Helsinki. Sibelius wept.', 'Paris is in Texas.', 'Paris is in France.'];
  const inTurn = [];
  for (const text of texts) inTurn.push(await annotator.annotate(text));
  const atOnce = Promise.all(texts.map((text) => annotator.annotate(text)));
  await Promise.all([annotator.close(), annotator.close()]);
  expect(await atOnce).toEqual(inTurn);
  await expect(annotator.annotate('a')).rejects.toThrow('closed');
});

test("a caller's mistake is an AdelError that names it", async () => {
  await expect(openAnnotator({ index: 'starter' as never })).rejects.toThrow('must be a list');
  await expect(openAnnotator({ indexes: index } as never)).rejects.toThrow('no option "indexes"');
  await expect(openAnnotator({ minConfidence: 80 })).rejects.toThrow('from 0 to 1');
  await expect(openAnnotator({ index: ['nowhere'] })).rejects.toThrow(AdelError);
  const annotator = await openAnnotator({ index });
  await expect(annotator.annotate('a', { candidates: -1 })).rejects.toThrow('up to 30');
  await expect(annotator.annotate('a', { choices: [{ name: 'a', action: 'link' } as never] })).rejects.toThrow('"uri"');
  await expect(annotator.search('a', -1)).rejects.toThrow('"limit"');
  await expect(annotator.annotate(null as never)).rejects.toThrow('A document is');
  await expect(annotator.annotate({ text: 'a', language: 'md' as never })).rejects.toThrow('"language" must be');
  await expect(annotator.annotate('Oslo', { spans: [{ start: 0, end: 9 }] })).rejects.toThrow(DocumentError);
  await annotator.close();
});
