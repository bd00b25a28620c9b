import type { Element, LeafBlock, MarkdownConfig, MarkdownParser } from '@lezer/markdown';

// Lezer takes quadratic time, or runs out of stack, on marks that nest deeply or are never closed. These bounds keep
// it linear, and lie far above what documents have.

const DEEPEST_BLOCK = 64;
const LONGEST_DEFINITION = 8000;
/** An inline element is read rightly if it holds at most this many marks. */
const MOST_MARKS = 200;

/** What an inline element may start or end with. */
const MARK = /[\\&`<*_~[\]!${]/g;

const bracketed = new WeakSet<LeafBlock>();

const bounds: MarkdownConfig = {
  remove: ['HardBreak'],
  parseBlock: [
    {
      name: 'TooDeep',
      before: 'FencedCode',
      parse(context, line): boolean {
        if (context.depth < DEEPEST_BLOCK) return false;
        const [from, text] = [context.lineStart + line.pos, line.text.slice(line.pos)];
        context.nextLine();
        context.addElement(context.elt('Paragraph', from, from + text.length, context.parser.parseInline(text, from)));
        return true;
      },
    },
    {
      name: 'EndlessDefinition',
      leaf(_, leaf): null {
        if (/^\[[^\]]*(?:$|\]:)/.test(leaf.content)) bracketed.add(leaf);
        return null;
      },
      endLeaf: (_context, _line, leaf) => leaf.content.length > LONGEST_DEFINITION && bracketed.has(leaf),
    },
  ],
  parseInline: [
    {
      // Lezer would otherwise try every parser on every character.
      name: 'PlainText',
      before: 'Math',
      parse(context, _, at): number {
        const next = nextMark(context.text, at - context.offset) + context.offset;
        return next > at ? next : -1;
      },
    },
  ],
};

function nextMark(text: string, from: number): number {
  MARK.lastIndex = from;
  return MARK.test(text) ? MARK.lastIndex - 1 : text.length;
}

function afterMarks(text: string, from: number): number {
  for (let count = 0; count < MOST_MARKS && from < text.length; count++) from = nextMark(text, from) + 1;
  return Math.min(from, text.length);
}

export function withBoundedWork(base: MarkdownParser): MarkdownParser {
  const parser = base.configure(bounds);
  const parseInline = parser.parseInline.bind(parser);
  // A long paragraph is read in windows that overlap by half, and each keeps the elements that start in its first half.
  parser.parseInline = (text, offset): Element[] => {
    if (text.length <= 2 * MOST_MARKS) return parseInline(text, offset);
    const elements: Element[] = [];
    for (let from = 0; from < text.length;) {
      const middle = afterMarks(text, from);
      const end = afterMarks(text, middle);
      const found = parseInline(text.slice(from, end), offset + from);
      if (end === text.length) return elements.concat(found);
      elements.push(...found.filter((element) => element.from < offset + middle));
      from = Math.max(middle, (elements.at(-1)?.to ?? 0) - offset);
    }
    return elements;
  };
  return parser;
}
