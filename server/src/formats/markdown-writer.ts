import type { AnnotatedDocument, Mention } from '../../../shared/src/annotation';
import { MarkdownReader } from '../text/markdown';
import type { AnalysedText } from './markdown-links/analysed-text';
import { linkDocument } from './markdown-links/link';
import { applyReplacements } from './markdown-links/replacements';
import type { WriteOptions } from './writer';

/** The text as it is, with links put in. Plain text is taken for Markdown, which is how its readers will take it. */
export async function write({ text, mentions }: AnnotatedDocument, options: WriteOptions): Promise<string> {
  const reader = new MarkdownReader();
  const analysed = (version: string, found: readonly Mention[]): AnalysedText => ({
    text: version,
    prose: reader.read(version),
    mentions: found,
  });
  const edits = await linkDocument(
    analysed(text, mentions),
    async (linked) => analysed(linked, (await options.reannotate?.(linked)) ?? []),
    options.links ?? 'all',
    options,
  );
  return applyReplacements(text, edits);
}
