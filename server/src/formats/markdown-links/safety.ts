import type { Span } from '../../../../shared/src/annotation';
import { BARRIER, EMPHASIS, SKIP } from '../../text/marks';
import { type AnalysedText, blockAt, linksOver } from './analysed-text';
import { isDoubtful } from './doubtful-spans';
import { keepsEmphasis } from './emphasis';

const MARKUP = new RegExp(`[${SKIP}${EMPHASIS}${BARRIER}[\\]]`);
const WRAPPED_QUOTE = new RegExp(`\\n[\\s${SKIP}]*`, 'g');

/**
 * Whether the span may be in the label or the address of a link that our parser did not see. It misses those whose
 * label holds brackets or starts as a footnote does, such as `[see [1] here](a.md)`, and automatic links with odd spaces.
 */
function isInUnseenLink(source: string, prose: string, { start }: Span): boolean {
  const address = source.lastIndexOf('](', start) + 1;
  if (address > 0 && prose[address] === '(' && !source.slice(address, start).includes(')')) return true;
  if (/<[a-z][\w+.-]+:[^ <>]*$/i.test(prose.slice(0, start))) return true;
  const count = (bracket: string): number => source.slice(0, start).split(bracket).length;
  return (prose.slice(0, start).includes('[') || count('[') > count(']')) && /\][([]/.test(source.slice(start));
}

/** A backtick that is left over may close code, for a parser that pairs them otherwise. */
function isInUnseenCode(source: string, prose: string, { start, end }: Span): boolean {
  const before = source.slice(0, start).match(/`+/g)?.length ?? 0;
  return before > 0 && source.includes('`', end) && (before % 2 === 1 || prose.includes('`'));
}

/** Whether a span can be wrapped in a link and leave the meaning of all other markup as it is. In doubt, it cannot. */
export function canLink(document: AnalysedText, { start, end }: Span): boolean {
  const { text, prose } = document;
  const block = blockAt(prose, start);
  if (!block || end > block.start + block.text.length || isDoubtful(document, { start, end })) return false;
  // Two links that touch would read as one.
  if (linksOver(block, { start: start - 1, end: end + 1 }).length > 0) return false;
  // After these a bracket would be escaped, or start an image, a footnote or a reference.
  if (/[!\\^\]]/.test(text.charAt(start - 1)) || text[end - 1] === '\\') return false;
  const source = text.slice(block.start, block.start + block.text.length);
  const span = { start: start - block.start, end: end - block.start };
  if (MARKUP.test(block.text.slice(span.start, span.end).replace(WRAPPED_QUOTE, ''))) return false;
  if (isInUnseenLink(source, block.text, span) || isInUnseenCode(source, block.text, span)) return false;
  return keepsEmphasis(source, block.text, span);
}
