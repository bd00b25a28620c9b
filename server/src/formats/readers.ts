import type { Language } from '../../../shared/src/annotation';
import type { GoldDocument } from '../knowledge/gold';
import { parseJsonLine } from './jsonl-reader';

export interface Reader {
  readonly extensions: RegExp;
  readonly mediaTypes: readonly string[];
  /** Whether a file may hold many documents, and spans in them. */
  readonly isCorpus?: boolean;
  /** Whether each line can be read by itself. */
  readonly isByLine?: boolean;
  /** `name` stands in messages, and is the id of a document that has none. */
  read(text: string, name: string, withMentions: boolean): Promise<GoldDocument[]>;
}

const whole =
  (language: Language): Reader['read'] =>
  async (text, id) => [{ id, text, language, mentions: [] }];

/** Every input format. A file of no known kind is plain text. */
export const READERS = {
  text: { extensions: /\.(?:txt|text)$/i, mediaTypes: ['text/plain'], read: whole('plaintext') },
  markdown: {
    extensions: /\.(?:md|markdown|mdown|mkdn?|mdx|qmd|rmd)$/i,
    mediaTypes: ['text/markdown', 'text/x-markdown'],
    read: whole('markdown'),
  },
  jsonl: {
    extensions: /\.(?:jsonl|ndjson)$/i,
    mediaTypes: ['application/json'],
    isCorpus: true,
    isByLine: true,
    read: async (line, place, withMentions) => [parseJsonLine(line, place, withMentions)],
  },
  nif: {
    extensions: /\.(?:ttl|nif|nt)$/i,
    mediaTypes: ['text/turtle', 'application/x-turtle'],
    isCorpus: true,
    read: async (text, name, withMentions) => (await import('./nif-reader')).readNif(text, name, withMentions),
  },
  conll: {
    extensions: /\.(?:conll|iob2?|bio)$/i,
    mediaTypes: [],
    isCorpus: true,
    read: async (text, name) => (await import('./conll-reader')).readConll(text, name),
  },
} satisfies Record<string, Reader>;

export type ReaderName = keyof typeof READERS;

export const READER_NAMES = Object.keys(READERS) as ReaderName[];

export function readerNamed(name: ReaderName): Reader {
  return READERS[name];
}

export function readerOfPath(path: string): ReaderName | undefined {
  return READER_NAMES.find((name) => READERS[name].extensions.test(path));
}
