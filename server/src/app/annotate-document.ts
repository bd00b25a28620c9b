import type { AnnotatedDocument, Span } from '../../../shared/src/annotation';
import { DocumentError } from '../../../shared/src/errors';
import { entityMentions, type GoldDocument } from '../knowledge/gold';
import type { AnnotateOptions, Annotator } from './factory';

export type { GoldDocument };

/** Each given span is read and written whole, so spans that all cover the text would take quadratic time. */
const MOST_COVERINGS = 20;

function spansOf(document: GoldDocument): Span[] {
  const spans = entityMentions(document);
  if (spans.reduce((sum, { start, end }) => sum + end - start, 0) > MOST_COVERINGS * document.text.length)
    throw new DocumentError(`The spans cover the text more than ${MOST_COVERINGS} times over.`);
  return spans;
}

/** Annotates documents as a reader gives them. With `isGiven`, their own names are linked and no others are looked for. */
export async function annotateDocuments(
  annotator: Annotator,
  documents: readonly GoldDocument[],
  isGiven: boolean,
  options: AnnotateOptions,
): Promise<AnnotatedDocument[]> {
  const mentions = await annotator.annotateAll(documents, options, isGiven ? documents.map(spansOf) : undefined);
  return documents.map(({ id, text, language }, i) => ({ id, text, language, mentions: mentions[i] }));
}
