import type { AnnotatedDocument, Span } from '../../../shared/src/annotation';
import { DocumentError } from '../../../shared/src/errors';
import type { GoldDocument } from '../knowledge/gold';
import type { AnnotateOptions, Annotator } from './factory';

export type { GoldDocument };

/** Each given span is read and written whole, so spans that all cover the text would take quadratic time. */
const MOST_COVERINGS = 20;

function spansOf({ text, mentions }: GoldDocument): Span[] {
  const spans = mentions.filter(({ kind = 'entity' }) => kind === 'entity');
  if (spans.reduce((sum, { start, end }) => sum + end - start, 0) > MOST_COVERINGS * text.length)
    throw new DocumentError(`The spans cover the text more than ${MOST_COVERINGS} times over.`);
  return spans;
}

/** Annotates a document as a reader gives it. With `isGiven`, its own names are linked and no others are looked for. */
export async function annotateDocument(
  annotator: Annotator,
  document: GoldDocument,
  isGiven: boolean,
  options: AnnotateOptions,
): Promise<AnnotatedDocument> {
  const { id, text, language } = document;
  const mentions = await annotator.annotate(document, isGiven ? { ...options, spans: spansOf(document) } : options);
  return { id, text, language, mentions };
}
