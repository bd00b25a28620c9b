import type { EntityMention, RankedEntity, Span } from '../../../shared/src/annotation';
import { blockAt } from '../formats/markdown-links/analysed-text';
import { BARRIER } from '../text/marks';
import { tokenize } from '../text/tokens';
import { isEntity, nameAt } from './mentions';
import type { Snapshot } from './open-document';

const LONGEST_SELECTION = 120;

/** What the user points at: a mention, or any words of the prose. */
export interface PointedName extends Span {
  readonly name: string;
  readonly mention?: EntityMention;
}

/** A cursor means the mention or the word that it is in. A selection means the whole words that it touches. */
export function pointedName({ analysis }: Snapshot, { start, end }: Span): PointedName | undefined {
  const around = analysis.mentionAt(start);
  // Helix has no cursor narrower than one character.
  const isCursor = end - start <= 1;
  const pointed = (span: Span, mention?: EntityMention): PointedName => ({
    start: span.start,
    end: span.end,
    name: nameAt(analysis, span),
    mention,
  });
  if (isCursor && isEntity(around)) return pointed(around, around);
  const block = blockAt(analysis.prose, start);
  if (!block || end - start > LONGEST_SELECTION || analysis.text.slice(block.start + block.text.length, end).trim())
    return undefined;
  const [from, to] = [start - block.start - (start === end ? 1 : 0), end - block.start + (start === end ? 1 : 0)];
  const touched = tokenize(block.text).filter((token) => token.start < to && from < token.end && token.word.folded);
  const words = isCursor ? touched.slice(0, 1) : touched;
  if (words.length === 0) return undefined;
  const span = { start: block.start + words[0].start, end: block.start + words[words.length - 1].end };
  const mention = analysis.mentionAt(span.start);
  if (isEntity(mention) && mention.start === span.start && mention.end - span.end <= 1 && mention.end >= span.end)
    return pointed(mention, mention);
  return nameAt(analysis, span).includes(BARRIER) ? undefined : pointed(span);
}

/** What a name may mean: the linker's candidates in their order, and then what a search finds. */
export async function meaningsOf(snapshot: Snapshot, pointed: PointedName, limit: number): Promise<RankedEntity[]> {
  const ranked = pointed.mention ? snapshot.analysis.candidates(pointed.mention, limit) : [];
  const found = await snapshot.annotator.search(pointed.name, limit);
  return [...ranked, ...found.filter(({ uri }) => !ranked.some((known) => known.uri === uri))].slice(0, limit);
}
