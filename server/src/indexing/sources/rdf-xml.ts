import { pathToFileURL } from 'node:url';
import { RdfXmlParser } from 'rdfxml-streaming-parser';
import { AdelError, messageOf } from '../../../../shared/src/errors';
import type { IndexKind } from '../../knowledge/knowledge-base';
import type { ReadContext, StatementSink } from '../statements';
import { isReported, openFile } from './files';
import type { Mapping } from './mapping';
import { readQuads } from './quads';

const LONGEST_ENTITY = 1000;
const DEEPEST_NESTING = 500;

class Parser extends RdfXmlParser {
  #depth = 0;

  /** Each element costs the library time in proportion to its depth. */
  protected override onTag(...tag: Parameters<RdfXmlParser['onTag']>): void {
    if (++this.#depth > DEEPEST_NESTING) throw this.newParseError(`elements are nested over ${DEEPEST_NESTING} deep`);
    super.onTag(...tag);
  }

  protected override onCloseTag(): void {
    this.#depth--;
    super.onCloseTag();
  }

  /** The library alone takes a file that is cut short for a whole one. */
  override _flush(done: (error?: Error) => void): void {
    (this as unknown as { saxParser: { close(): void } }).saxParser.close();
    done();
  }

  /** Entities are for namespaces. A long one, used often, would fill the memory. */
  protected override onDoctype(doctype: string): void {
    if (doctype.split(/["']/).some((part, i) => i % 2 === 1 && part.length > LONGEST_ENTITY))
      throw this.newParseError(`an entity is longer than ${LONGEST_ENTITY} characters`);
    super.onDoctype(doctype);
  }
}

async function* textOf(path: string, context: ReadContext): AsyncIterable<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  for await (const chunk of openFile(path, context) as AsyncIterable<Buffer>) {
    const declared = /^<\?xml[^>]*encoding=["']([\w-]+)/.exec(chunk.toString('latin1', 0, 200))?.[1];
    yield (decoder ??= new TextDecoder(declared, { fatal: true })).decode(chunk, { stream: true });
  }
}

/** Reads RDF/XML. It fetches no external entity. */
export async function readRdfXml(
  path: string,
  sink: StatementSink,
  context: ReadContext,
  mapping: Mapping,
): Promise<IndexKind | undefined> {
  const parser = new Parser({
    baseIRI: pathToFileURL(path).href,
    trackPosition: true,
    validateUri: false,
    allowDuplicateRdfIds: true,
  });
  try {
    return await readQuads(path, textOf(path, context), parser, sink, context, mapping);
  } catch (error) {
    if (isReported(error, context)) throw error;
    if ((error as NodeJS.ErrnoException).code === 'ERR_ENCODING_INVALID_ENCODED_DATA')
      throw new AdelError(`${path}: not text in UTF-8, or in the encoding that it declares. Save it as UTF-8.`);
    const [, line, cause] = /^(?:(?:Line )?(\d+)(?::| column )\d+: )?(.*?)\.?$/s.exec(messageOf(error)) ?? [];
    throw new AdelError(`${path}${line ? `:${line}` : ''}: not valid RDF/XML: ${cause}.`);
  }
}
