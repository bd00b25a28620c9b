import type { Span } from '../../../../shared/src/annotation';
import type { Block, Prose } from '../../text/blocks';
import type { AnalysedText } from './analysed-text';

// Where our parser sees plain prose, but a renderer may see a link or code. Each function gives its spans in order.

/** HTML links that stay open over several blocks. */
function* longAnchors({ text, prose }: AnalysedText): Generator<Span> {
  const closing = /<\/a\s*>/gi;
  for (const { start, links } of prose.blocks) {
    for (const { form, label, end } of links) {
      if (form !== 'html' || label.end < end || start + end < closing.lastIndex) continue;
      closing.lastIndex = start + end;
      if (!closing.test(text)) return;
      yield { start: start + end, end: closing.lastIndex };
    }
  }
}

const BLANK_LINE = /\n[ \t\r>]*\n/;
const TABLE_RULE = /\n[ \t>|:]*-[ \t\r|:-]*(?:\n|$)/;
const INDENTED_AFTER_EMPTY = /(?:^|\n)[ \t>]*(?:>[ \t\r]*|(?:[-*+]|\d+[.)])[ \t\r]*\n\s*)\n(?: {4}| *\t)/;

function indentOfRow(before: string): number {
  const margin = before.slice(before.lastIndexOf('\n') + 1).split('|')[0];
  return margin.replaceAll('\t', '    ').length;
}

/** Blocks on whose kind parsers differ, and those after them up to a blank line. */
function* disputedBlocks({ text, prose }: AnalysedText): Generator<Span> {
  let [tableIndent, isDisputed] = [0, false];
  for (const [i, block] of prose.blocks.entries()) {
    const [start, end] = [block.start, block.start + block.text.length];
    const previous = prose.blocks[i - 1] as Block | undefined;
    const between = text.slice(previous ? previous.start + previous.text.length : 0, start);
    const above = BLANK_LINE.test(between) ? undefined : previous;
    if (!above) isDisputed = false;
    // An indented line after an empty item or quotation may be code.
    isDisputed ||= INDENTED_AFTER_EMPTY.test(between.slice(-200));
    if (block.kind !== 'cell') {
      // A paragraph or an underlined heading may be a table.
      isDisputed ||= block.text.includes('|') && TABLE_RULE.test(text.slice(start, end));
    } else if (above?.kind !== 'cell') {
      // A table may be more of the paragraph above it.
      isDisputed ||= above !== undefined && (above.kind === 'item' || /[`[<]/.test(above.text));
      tableIndent = indentOfRow(between);
    } else if (between.includes('\n')) {
      // A row that is indented by four columns is code.
      isDisputed ||= indentOfRow(between) > Math.max(3, tableIndent);
    }
    if (isDisputed) yield { start, end };
  }
}

const known = new WeakMap<Prose, Span[][]>();

function overlapsAny(spans: readonly Span[], { start, end }: Span): boolean {
  let [low, high] = [0, spans.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (spans[middle].end <= start) low = middle + 1;
    else high = middle;
  }
  return low < spans.length && spans[low].start < end;
}

export function isDoubtful(document: AnalysedText, span: Span): boolean {
  const lists = known.get(document.prose) ?? [longAnchors, disputedBlocks].map((find) => [...find(document)]);
  known.set(document.prose, lists);
  return lists.some((spans) => overlapsAny(spans, span));
}
