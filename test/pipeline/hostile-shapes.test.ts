import { describe, expect, it } from 'vitest';
import { LONGEST_DOCUMENT } from '../../server/src/pipeline/session';
import { useAnnotator } from '../support/small-index';

const small = useAnnotator();

describe('hostile shapes', () => {
  it.each([
    ['a 5 MB line', 'we flew to Oslo and back '.repeat(200_000)],
    ['a 1 MB word', 'Aa'.repeat(500_000)],
    [
      '50,000 capitalised words',
      Array.from({ length: 50_000 }, (_, i) => `Na${i.toString(26).replace(/\d/g, 'x')}`).join(' '),
    ],
    ['deep quotations', `${'>'.repeat(50_000)} deep`],
    ['deep lists', `${'- '.repeat(50_000)}deep`],
    ['deep brackets', `${'['.repeat(50_000)}deep${']'.repeat(50_000)}`],
    ['deep emphasis', `${'*a '.repeat(50_000)}${' b*'.repeat(50_000)}`],
    ['unclosed links', '[a]('.repeat(50_000)],
    ['unclosed tags, code and maths', '<a `` $x <!-- '.repeat(30_000)],
    ['an endless link definition', `[a${'\nb c'.repeat(50_000)}`],
    ['a wide table', `${'|a'.repeat(20_000)}|\n${'|-'.repeat(20_000)}|\n`],
    ['white space', `a${' \n'.repeat(300_000)}b${' '.repeat(300_000)}c`],
    ['lone surrogates', '\ud800 \udfff'.repeat(20_000)],
  ])('works on %s', async (_, text) => {
    for (const language of ['markdown', 'plaintext'] as const) {
      const mentions = await small.annotator.annotate({ text: `${text}\n\nWe flew to Lisbon.`, language });
      expect(mentions.at(-1)).toMatchObject({ text: 'Lisbon', label: 'Lisbon' });
    }
  });

  it('links the neighbours of a given span of many lines', async () => {
    const text = `We flew to Lisbon. ${'Aa\n'.repeat(300)}`;
    const spans = [
      { start: 11, end: 17 },
      { start: 19, end: text.length - 1 },
    ];
    expect(await small.annotator.annotate({ text }, { spans })).toMatchObject([{ label: 'Lisbon' }, { uri: null }]);
  });

  it('works on 50,000 given spans inside one', async () => {
    const text = `\`\`\`\n${'abc '.repeat(50_000)}\n\`\`\``;
    const words = Array.from({ length: 50_000 }, (_, i) => ({ start: 4 + 4 * i, end: 7 + 4 * i }));
    const spans = [{ start: 0, end: text.length }, ...words];
    expect(await small.annotator.annotate({ text, language: 'markdown' }, { spans })).toHaveLength(spans.length);
  });

  it('refuses a document past the limit', () =>
    expect(small.annotator.annotate({ text: 'a'.repeat(LONGEST_DOCUMENT + 1) })).rejects.toThrow(
      'the limit is 20,000,000',
    ));
});
