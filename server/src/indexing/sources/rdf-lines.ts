import type { IndexKind } from '../../knowledge/knowledge-base';
import type { ReadContext, StatementSink } from '../statements';
import { openFile } from './files';
import { forEachLine, readLines, Tally } from './lines';
import type { Mapping } from './mapping';
import { parseTriple } from './n-triples';
import { RdfMapping } from './rdf-mapping';
import { TurtleReader } from './turtle';

/** Reads N-Triples or N-Quads. */
export async function readNTriples(
  path: string,
  sink: StatementSink,
  context: ReadContext,
  mapping?: Mapping,
): Promise<IndexKind | undefined> {
  const rdf = new RdfMapping(sink, mapping);
  await readLines(path, context, (line) => {
    try {
      const triple = parseTriple(line);
      if (triple) rdf.add(triple);
      return undefined;
    } catch (error) {
      if (error instanceof SyntaxError) return error.message;
      throw error;
    }
  });
  return rdf.finish(path, context);
}

/** Reads Turtle or TriG. DBpedia's dumps come this way, as they end in `.ttl`. */
export async function readTurtle(
  path: string,
  sink: StatementSink,
  context: ReadContext,
  mapping?: Mapping,
): Promise<IndexKind | undefined> {
  const rdf = new RdfMapping(sink, mapping);
  const tally = new Tally(path, context);
  const reader = new TurtleReader(path, tally, (triple) => rdf.add(triple));
  await forEachLine(path, openFile(path, context), (line, number) => reader.add(line, number));
  reader.finish();
  tally.finish();
  return rdf.finish(path, context);
}
