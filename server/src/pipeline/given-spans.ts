import type { Span } from '../../../shared/src/annotation';
import { DocumentError } from '../../../shared/src/errors';
import { type Block, NO_LINKS } from '../text/blocks';
import { BARRIER } from '../text/marks';
import type { BlockRequest } from './spotter';

/** Hands each given span to the block that holds it. One that is not in the prose of a single block becomes a block itself. */
export function placeSpans(text: string, blocks: readonly Block[], spans: readonly Span[]): BlockRequest[] {
  const requests: BlockRequest[] = [];
  let next = 0;
  let current: { block: Block; spans: Span[] } | undefined;
  const open = (block: Block): void => {
    current = { block, spans: [] };
    requests.push({ ...current, links: [] });
  };
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    if (!(start >= 0 && end <= text.length && start < end && /[^\s\u2060\u2063]/.test(text.slice(start, end)))) {
      throw new DocumentError(
        `The span from ${start} to ${end} is empty or outside the text, which has ${text.length} characters.`,
      );
    }
    while (next < blocks.length && blocks[next].start <= start) open(blocks[next++]);
    const block = current?.block;
    const prose = block && start >= block.start ? block.text.slice(start - block.start, end - block.start) : '';
    if (prose.length < end - start || prose.includes(BARRIER) || !/[^\s\u2060\u2063]/.test(prose)) {
      open({ start, text: text.slice(start, end), kind: 'paragraph', links: NO_LINKS });
      // The spans that follow may still belong to the block that this one interrupted.
      if (next > 0 && blocks[next - 1].start + blocks[next - 1].text.length > start) next--;
    }
    current?.spans.push({ start: start - current.block.start, end: end - current.block.start });
  }
  for (const block of blocks.slice(next)) open(block);
  return requests;
}
