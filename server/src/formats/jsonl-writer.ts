import type { AnnotatedDocument } from '../../../shared/src/annotation';

export function write({ id, text, language, mentions }: AnnotatedDocument): string {
  return `${JSON.stringify({ id, text, language: language === 'markdown' ? language : undefined, mentions })}\n`;
}
