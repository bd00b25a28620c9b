import type { AnnotatedDocument, Mention } from '../../../shared/src/annotation';
import type { AddressOptions } from './addresses';

export interface WriteOptions extends AddressOptions {
  readonly colour?: boolean;
  /** Which mentions become Markdown links. By default, all. */
  readonly links?: 'first' | 'all';
  /** Annotates a changed text. With it, linked Markdown is complete: a second run adds nothing. */
  readonly reannotate?: (text: string) => Promise<Mention[]>;
}

/** A file is the header, then each document's part, then the footer. So the parts can be written apart, and streamed. */
export interface Writer {
  readonly header?: string;
  readonly footer?: string;
  write(document: AnnotatedDocument, options: WriteOptions): string | Promise<string>;
}

export interface Format {
  readonly label: string;
  /** With its dot. */
  readonly extension: string;
  readonly mediaType: string;
  /** Whether each document needs a file of its own. */
  readonly isSingle?: boolean;
  /** For a stand-off format, the extension of the file beside it that holds the document's text. */
  readonly textExtension?: string;
  load(): Promise<Writer>;
}
