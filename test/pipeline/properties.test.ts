import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { tangledMarkdown } from '../support/markdown';
import { useAnnotator } from '../support/small-index';

const small = useAnnotator();

const LONG = 'We flew on and on over the wide grey sea to Dublin. '.repeat(12);
const text = (maxLength: number) => tangledMarkdown(maxLength, LONG, '\n$$\n');
const language = fc.constantFrom('markdown' as const, 'plaintext' as const);

describe('for any text', () => {
  it('offsets cut out the mention, and mentions are in order without overlap', () =>
    fc.assert(
      fc.asyncProperty(fc.oneof(text(40), fc.string({ unit: 'binary' })), language, async (text, language) => {
        let end = 0;
        for (const mention of await small.annotator.annotate({ text, language })) {
          expect(text.slice(mention.start, mention.end)).toBe(mention.text);
          expect(mention.text).toBe(mention.text.trim());
          expect(mention.start).toBeGreaterThanOrEqual(end);
          end = mention.end;
        }
      }),
      { seed: 1, numRuns: 400 },
    ));

  it('the result after any series of edits equals a fresh run', () =>
    fc.assert(
      fc.asyncProperty(
        text(120),
        language,
        fc.array(fc.tuple(fc.nat(), fc.nat(12), text(3)), { maxLength: 8 }),
        async (text, language, edits) => {
          const session = small.annotator.session(language);
          await session.update(text);
          for (const [place, removed, inserted] of edits) {
            const at = place % (text.length + 1);
            text = text.slice(0, at) + inserted + text.slice(at + removed);
            expect((await session.update(text)).mentions).toEqual(await small.annotator.annotate({ text, language }));
          }
        },
      ),
      { seed: 2, numRuns: 150 },
    ));

  it('documents that are done together get what each would alone', () =>
    fc.assert(
      fc.asyncProperty(fc.array(fc.record({ text: text(40), language }), { maxLength: 30 }), async (documents) => {
        const options = { candidates: 3, explain: true };
        const together = await small.annotator.annotateAll(documents, options);
        expect(together).toHaveLength(documents.length);
        for (const [i, document] of documents.entries())
          expect(together[i]).toEqual(await small.annotator.annotate(document, options));
      }),
      { seed: 4, numRuns: 40 },
    ));

  it('Windows line endings give the same mentions', () =>
    fc.assert(
      fc.asyncProperty(text(30), language, async (mixed, language) => {
        const read = async (text: string) =>
          (await small.annotator.annotate({ text, language })).map((mention) => ({
            ...mention,
            start: 0,
            end: 0,
            text: mention.text.replaceAll('\r', ''),
          }));
        const text = mixed.replaceAll('\r', '').slice(0, 1200);
        expect(await read(text.replaceAll('\n', '\r\n'))).toEqual(await read(text));
      }),
      { seed: 3, numRuns: 300 },
    ));
});

describe('a long document', () => {
  const paragraph = fc.constantFrom(
    'Nothing happened.',
    'We flew to Oslo.',
    'Jordan was late.',
    'Michael Jordan scored.',
    'Our intern Ada Quill came.',
    'Bert Quill left.',
    'Quill agreed.',
    'The World Health Organization (WHO) met.',
    'The WHO said so.',
    'See [Paris](http://dbpedia.org/resource/Paris,_Texas).',
    'See [Paris](http://dbpedia.org/resource/Paris).',
    'We like Paris.',
    Array(14).fill('And so on.').join('\n\n'),
  );
  const edit = fc.tuple(fc.nat(30), fc.nat(2), fc.array(paragraph, { maxLength: 2 }));

  it('follows edits to names far away', () =>
    fc.assert(
      fc.asyncProperty(fc.array(paragraph, { maxLength: 30 }), fc.array(edit), async (start, edits) => {
        const [session, paragraphs] = [small.annotator.session('markdown'), [...start]];
        for (const [at, removed, added] of edits) {
          paragraphs.splice(at, removed, ...added);
          const text = paragraphs.join('\n\n');
          const { mentions } = await session.update(text);
          expect(mentions).toEqual(await small.annotator.annotate({ text, language: 'markdown' }));
        }
      }),
      { seed: 1, numRuns: 150 },
    ));
});
