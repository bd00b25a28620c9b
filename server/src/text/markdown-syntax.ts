import { type InlineParser, type MarkdownConfig, parser, Strikethrough, Table, TaskList } from '@lezer/markdown';
import { withBoundedWork } from './markdown-bounds';

// Bounds the search for a closing mark, so that a paragraph of unclosed ones takes linear time.
const LONGEST_INLINE = 2000;

function inline(name: string, opener: string, pattern: RegExp): InlineParser {
  const code = opener.charCodeAt(0);
  return {
    name,
    before: 'Escape',
    parse(context, next, at): number {
      if (next !== code) return -1;
      const match = pattern.exec(context.slice(at, Math.min(context.end, at + LONGEST_INLINE)));
      return match ? context.addElement(context.elt(name, at, at + match[0].length)) : -1;
    },
  };
}

/** The common extensions that Lezer lacks. */
const extensions: MarkdownConfig = {
  defineNodes: [{ name: 'MathBlock', block: true }, 'Math', 'TexMath', 'WikiLink', 'Footnote', 'Template'],
  parseInline: [
    // Pandoc's rule tells maths from prices: no space inside the dollars, and no digit after the second.
    inline('Math', '$', /^(?:\$\$[^$]+\$\$|\$(?![\s$])[^$]*[^\s$\\]\$(?!\d))/),
    inline('TexMath', '\\', /^\\\((?=[^()]*[\\^_=])[^]*?\\\)/),
    inline('WikiLink', '[', /^\[\[[^[\]\n]+\]\]/),
    inline('Footnote', '[', /^\[[\^!@][^[\]\s]+\]/),
    // Also attributes, as in `{#id .class}`, and MDX's expressions.
    inline('Template', '{', /^\{\{[^{}\n]*\}\}|^\{[^{}\n]*\}/),
  ],
  parseBlock: [
    {
      name: 'MathBlock',
      before: 'FencedCode',
      parse(context, line): boolean {
        if (line.next !== 36 || !/^\$\$[^$]*$/.test(line.text.slice(line.pos))) return false;
        const from = context.lineStart + line.pos;
        let isClosed = false;
        while (!isClosed && context.nextLine()) isClosed = line.text.includes('$$');
        if (isClosed) context.nextLine();
        context.addElement(context.elt('MathBlock', from, context.prevLineEnd()));
        return true;
      },
    },
  ],
};

export const markdownParser = withBoundedWork(parser.configure([Table, TaskList, Strikethrough, extensions]));
