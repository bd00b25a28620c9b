import { describe, expect, it } from 'vitest';
import { linkDocument } from '../../server/src/formats/markdown-links/link';
import { applyReplacements } from '../../server/src/formats/markdown-links/replacements';
import { MarkdownReader } from '../../server/src/text/markdown';
import { documentWith } from '../support/annotated';
import { renderedWithoutLinks } from '../support/markdown';

/** Takes every such name that has no link for a mention, wherever it stands. */
async function analyse(text: string) {
  const mentions = [...text.matchAll(/(?<!resource\/)(?:Oslo|R\.E\.M\.)/g)].map(({ 0: name, index }) => ({
    ...documentWith(name, name).mentions[0],
    start: index,
    end: index + name.length,
  }));
  return { text, prose: new MarkdownReader().read(text), mentions };
}

describe.each(['inline', 'reference'] as const)('in %s style', (style) => {
  const link = async (text: string) =>
    applyReplacements(text, await linkDocument(await analyse(text), analyse, 'all', { style }));

  it.each([
    ['a link whose label has brackets', '[see [1] on Oslo](a.md)'],
    ['a link whose end looks like maths', '[Oslo$]()$'],
    ['the address after a footnote', '[^a](Oslo)'],
    ['the address after a wikilink', '[[a]](Oslo)'],
    ['an automatic link', '<to:a\u00a0Oslo>'],
    ['code after a table', 'a|b\n-|-\n\tOslo'],
    ['code after an empty item', '1.  \n\n    Oslo'],
    ['code after an empty quotation', '>\n    >Oslo'],
    ['code that starts in maths', '$``$Oslo``'],
    ['code that starts after an escape', '\\``Oslo`'],
    ['code that runs into a table', '- `\na|b\n-|-\nOslo`'],
    ['a table that looks like a heading', 'a|b\n-|-\nOslo\n-'],
    ['a row after such a heading', 'a|b\n-|-\n=\nOslo'],
    ['a link whose start looks like maths', '$[$$Oslo]()'],
    ['code that maths puts out of step', '$`$Oslo` `'],
    ['three tildes', 'Oslo~~~!~~'],
    ['marks that would swap parts', '_>_Oslo&_"_'],
    ['marks beside an odd space', '_\ufeff-_Oslo'],
    ['marks in maths', 'Oslo**>a$**$'],
  ])('a name is left alone at %s', async (_, text) => expect(await link(text)).toBe(text));

  it.each([
    'R.E.M.*Oslo',
    'R.E.M.**Oslo',
    'Oslo\n\n[e]: (',
    'Oslo\n\n[e]:(\n[e]: a',
    'a|b\n-|-\nOslo\n[e]: a',
    '- Oslo\n\n\t',
  ])('%j renders as it did, and a second run changes nothing', async (text) => {
    const linked = await link(text);
    expect(renderedWithoutLinks(linked)).toBe(renderedWithoutLinks(text));
    expect(await link(linked)).toBe(linked);
  });

  it.each([
    '**Oslo**, at last',
    '***Oslo***.',
    '**In (*Oslo*), at last**',
    '~~Oslo~~, or 2 * 3',
    '_Oslo_, a_b, `_c`, \\_ and [d](e_.md)',
    '\ufeff*Oslo*.',
    '[1] Oslo [a](b.md) `c[0][1]`',
    '- a\n\n    | b |\n    |---|\n    | Oslo |',
    'a | b\n-|-\n1 |      Oslo',
  ])('%j gets its link', async (text) => {
    const linked = await link(text);
    expect(linked).toContain('[Oslo]');
    expect(renderedWithoutLinks(linked)).toBe(renderedWithoutLinks(text));
  });
});
