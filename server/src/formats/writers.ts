import type { AnnotatedDocument } from '../../../shared/src/annotation';
import { AdelError } from '../../../shared/src/errors';
import type { Format, WriteOptions } from './writer';

const format = (label: string, extension: string, mediaType: string, load: Format['load']): Format => ({
  label,
  extension,
  mediaType,
  load,
});

/** Every output format. A writer is loaded only when it is used. */
export const FORMATS = {
  text: format('Readable list', '.names.txt', 'text/plain', () => import('./terminal-writer')),
  jsonl: format('JSON Lines', '.jsonl', 'application/jsonl', () => import('./jsonl-writer')),
  nif: format('NIF', '.ttl', 'text/turtle', () => import('./nif-writer')),
  markdown: { ...format('Linked Markdown', '.md', 'text/markdown', () => import('./markdown-writer')), isSingle: true },
  html: format('HTML page', '.html', 'text/html', () => import('./html-writer')),
  csv: format('CSV', '.csv', 'text/csv', () => import('./csv-writer')),
  conll: format('CoNLL', '.conll', 'text/plain', () => import('./conll-writer')),
  brat: {
    ...format('brat', '.ann', 'text/plain', () => import('./brat-writer')),
    isSingle: true,
    textExtension: '.txt',
  },
};

export type FormatName = keyof typeof FORMATS;

export const FORMAT_NAMES = Object.keys(FORMATS) as FormatName[];

export function formatNamed(name: string): Format {
  if (Object.hasOwn(FORMATS, name)) return FORMATS[name as FormatName];
  throw new AdelError(`There is no format "${name}". Choose one of: ${FORMAT_NAMES.join(', ')}.`);
}

/** One whole file. For a format with a `textExtension`, save the document's text beside it. */
export async function writeDocuments(
  name: string,
  documents: readonly AnnotatedDocument[],
  options: WriteOptions = {},
): Promise<string> {
  const chosen = formatNamed(name);
  if (chosen.isSingle && documents.length > 1)
    throw new AdelError(`A file of ${chosen.label} holds only one document.`);
  const writer = await chosen.load();
  let output = writer.header ?? '';
  for (const document of documents) output += await writer.write(document, options);
  return output + (writer.footer ?? '');
}
