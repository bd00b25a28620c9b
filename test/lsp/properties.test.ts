import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { describe, expect, it } from 'vitest';
import { DBR, useEditor } from '../support/lsp';

const RUNS = 150;

const NAMES = [
  'Oslo',
  'Buenos Aires',
  'Buenos\nAires',
  'Michael Jordan',
  'Jordan',
  'Mercury',
  'Paris',
  'Texas',
  'Georgia',
  'Kenya’s',
  'AC/DC',
  'R.E.M.',
  'Panic! at the Disco',
  'Ada Quill',
];
const WORDS = [' ', ' ', ' and ', ' the planet ', ' flew to ', '. ', ', ', '!', ':', '(', ')', ' 🎻 ', '&amp;', '\\'];
const BLOCKS = [
  '\n',
  '\n\n',
  '\r\n',
  '\n# ',
  '\n- ',
  '\n> ',
  '\n1. ',
  '\n    ',
  '\n```\n',
  '\n\n---\n',
  '\n===\n',
  '\n\n|a|b|\n|-|-|\n',
  '|',
  '\n<div>',
];
const MARKUP = [
  '*',
  '**',
  '_',
  '~~',
  '`',
  '[',
  ']',
  '![',
  '](a.md)',
  `](${DBR}Paris,_Texas)`,
  '<a href="x">',
  '</a>',
  '<b>',
  '<',
  '>',
  '\n\n[oslo]: b.md\n\n',
];

const piece = fc.oneof(...[NAMES, NAMES, WORDS, WORDS, WORDS, BLOCKS, MARKUP].map((list) => fc.constantFrom(...list)));
const text = (maxLength: number) => fc.array(piece, { maxLength, size: 'max' }).map((pieces) => pieces.join(''));

const markdown = new MarkdownIt({ html: true });

/** The page without the links that lead to entities, and without the space that ends an element. */
const rendered = (source: string) =>
  markdown
    .render(source)
    .replace(/<a href="http:\/\/dbpedia[^"]*">([^<]*)<\/a>/g, '$1')
    .replace(/<a href="http:\/\/dbpedia[^"]*">/g, '<a>')
    .replace(/\s+(?=<\/|$)/g, '');

describe.each(['inline', 'reference'])('in %s style', (linkStyle) => {
  const small = useEditor({ linkStyle });

  it('links keep the rendered text, and a second run changes nothing', async () => {
    let changed = 0;
    const property = fc.asyncProperty(text(30), fc.constantFrom('all', 'first' as const), async (source, which) => {
      const tab = small.open(source);
      if (await tab.link(which)) changed++;
      expect(rendered(tab.text)).toBe(rendered(source));
      expect(await tab.link(which)).toBe(false);
      tab.notify('didClose');
    });
    await fc.assert(property, { seed: 7, numRuns: RUNS });
    expect(changed).toBeGreaterThan(RUNS / 3);
  });
});

describe('after any edits', () => {
  const small = useEditor();
  const edit = fc.record({ at: fc.nat(), length: fc.nat(12), insert: text(3), isAsked: fc.boolean() });

  it("the diagnostics and hovers equal a fresh run's", async () => {
    const property = fc.asyncProperty(text(40), fc.array(edit, { maxLength: 8 }), async (source, edits) => {
      const tab = small.open(source);
      for (const { at, length, insert, isAsked } of edits) {
        tab.edit(tab.rangeOf(at % (tab.text.length + 1), length), insert);
        if (isAsked) await tab.hover(0);
      }
      await small.editor.request('adel/annotate', { uri: tab.uri });
      const fresh = small.open(tab.text);
      expect(await tab.diagnostics()).toEqual(await fresh.diagnostics());
      for (const { range } of await fresh.diagnostics())
        expect(await tab.ask('hover', 0, { position: range.end })).toEqual(
          await fresh.ask('hover', 0, { position: range.end }),
        );
      for (const open of [tab, fresh]) open.notify('didClose');
    });
    await fc.assert(property, { seed: 7, numRuns: RUNS });
  });
});
