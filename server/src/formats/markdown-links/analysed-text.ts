import type { Mention, Span } from '../../../../shared/src/annotation';
import { placeOfBlock, type Block, type Prose, type TextLink } from '../../text/blocks';

/** One version of a Markdown document, as an analysis gives it. */
export interface AnalysedText {
  readonly text: string;
  readonly prose: Prose;
  readonly mentions: readonly Mention[];
}

export function blockAt(prose: Prose, offset: number): Block | undefined {
  const block = prose.blocks[placeOfBlock(prose, offset)] as Block | undefined;
  return block && offset <= block.start + block.text.length ? block : undefined;
}

export function linksOver({ start: base, links }: Block, { start, end }: Span): TextLink[] {
  return links.filter((link) => base + link.start < end && start < base + link.end);
}
