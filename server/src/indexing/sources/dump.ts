import type { IndexKind } from '../../knowledge/knowledge-base';
import type { ReadContext, StatementSink } from '../statements';
import { readLines } from './files';
import { parseTriple } from './n-triples';
import { RdfMapping } from './rdf-mapping';

/** Reads a dump with one statement a line, as DBpedia publishes them. */
export async function readDump(
  path: string,
  sink: StatementSink,
  context: ReadContext,
): Promise<IndexKind | undefined> {
  const mapping = new RdfMapping(sink);
  await readLines(path, context, (line) => {
    try {
      const triple = parseTriple(line);
      if (triple) mapping.add(triple);
      return undefined;
    } catch (error) {
      if (error instanceof SyntaxError) return error.message;
      throw error;
    }
  });
  return mapping.kind;
}
