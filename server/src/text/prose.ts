import type { Language } from '../../../shared/src/annotation';
import type { Prose } from './blocks';
import { MarkdownReader } from './markdown';
import { PlainTextReader } from './plain';

/** Finds the prose in the successive versions of one document. */
export interface ProseReader {
  read(text: string): Prose;
}

export function proseReader(language: Language = 'plaintext'): ProseReader {
  return language === 'markdown' ? new MarkdownReader() : new PlainTextReader();
}
