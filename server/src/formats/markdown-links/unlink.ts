import { targetOf } from '../../text/blocks';
import { type AnalysedText, blockAt, linksOver } from './analysed-text';
import type { Replacement } from './replacements';

/** The edits that turn the link at an offset back into its text, and drop a definition that nothing else uses. */
export function unlinkEdits({ text, prose }: AnalysedText, offset: number): Replacement[] {
  const block = blockAt(prose, offset);
  const around = block ? linksOver(block, { start: offset - 1, end: offset + 1 }) : [];
  const link = around.findLast((other) => targetOf(other, prose) !== undefined && other.label.end < other.end);
  if (!block || !link) return [];
  const label = text.slice(block.start + link.label.start, block.start + link.label.end);
  const edits = [{ start: block.start + link.start, end: block.start + link.end, text: label }];
  if (link.form !== 'reference') return edits;
  const uses = prose.blocks.flatMap(({ links }) => links.filter(({ target }) => target === link.target));
  const lines = [...text.matchAll(/^\[([^\]\n]+)\]: +\S+ *(?:\r?\n(?!\s*["'(])|(?![^]))/gm)].filter(
    ([, name]) => name.toLowerCase() === link.target,
  );
  if (uses.length === 1 && lines.length === 1)
    edits.push({ start: lines[0].index, end: lines[0].index + lines[0][0].length, text: '' });
  return edits.sort((a, b) => a.start - b.start);
}
