import fc from 'fast-check';
import MarkdownIt from 'markdown-it';

const DBR = 'http://dbpedia.org/resource/';

// The names are those of the small index, and one that it lacks.
const NAMES = [
  ...['Oslo', 'Buenos Aires', 'Buenos\nAires', 'Michael Jordan', 'Jordan', 'Mercury', 'Paris', 'Texas', 'Paris, Texas'],
  ...['Georgia', 'Kenya’s', 'AC/DC', 'R.E.M.', 'Panic! at the Disco', 'Simon &amp; Garfunkel', 'Ada Quill', 'Quill'],
];
const WORDS = [
  ...[' ', ' ', ' ', ' ', ' and ', ' the planet ', ' flew to ', '. ', ', ', '3 May 2021', '12'],
  ...['!', ':', '(', ')', '"', '&', ';', '@', '-', '=', '\t', '🎻', '\ud83c', 'u\u0308', '\ufeff', '\u00a0'],
];
// Maths blocks are closed, since markdown-it knows none and would read their content as Markdown.
const BLOCKS = [
  ...['\n', '\n\n', '\n\n', '\r\n', '  \n', '\n# ', ' #', '\n- ', '\n- [ ] ', '\n> ', '\n1. ', '\n  ', '\n    '],
  ...[
    '\n```\n',
    '\n~~~',
    '\n---\n',
    '\n===\n',
    '\n\n$$\nx\n$$\n',
    '\n|a|b|\n|-|-|\n',
    '\n-|-\n',
    '|',
    '\n<div>',
    '\n<pre>',
  ],
  ...['\n\n[oslo]: b.md\n', `\n\n[paris]: ${DBR}Rome\n\n`, '\n[note]: '],
];
const MARKUP = [
  ...['*', '**', '_', '__', '~~', '`', '``', '$', '\\', '\\*', '&amp;', '[', ']', '![', '[^', '[[', ']]', '](', ']:'],
  ...['](a.md)', `](${DBR}Paris,_Texas)`, '<', '>', '<a href="x">', '</a>', '<b>', '<b title="', '<code>', '</code>'],
  ...['<!--', '-->', '<?', '?>', '<https://example.org/', '{{', '}}'],
];

const anyOf = (...lists: string[][]) => fc.oneof(...lists.map((list) => fc.constantFrom(...list)));

/**
 * Names among scraps of Markdown, and `extras`. Each text draws on a few kinds of markup, so that they often meet
 * themselves and each other.
 */
export function tangledMarkdown(maxLength: number, ...extras: string[]) {
  const palette = fc.array(anyOf(BLOCKS, MARKUP, MARKUP), { minLength: 1, maxLength: 12 });
  const piece = fc.oneof(anyOf(NAMES, NAMES, WORDS, WORDS, [...WORDS, ...extras]), fc.nat(100));
  return fc
    .tuple(palette, fc.array(piece, { maxLength, size: 'max' }))
    .map(([marks, pieces]) =>
      pieces.map((one) => (typeof one === 'number' ? marks[one % marks.length] : one)).join(''),
    );
}

const markdown = new MarkdownIt({ html: true });

/** The page as another parser renders it, less the links to entities and the space that ends an element. */
export const renderedWithoutLinks = (source: string) =>
  markdown
    .render(source.replace(/^\ufeff/, ''))
    .replace(/<a href="http:\/\/dbpedia[^"]*">([^<]*)<\/a>/g, '$1')
    .replace(/<a href="http:\/\/dbpedia[^"]*">/g, '<a>')
    .replace(/\s+(?=<\/|$)/g, '');
