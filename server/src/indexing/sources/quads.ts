import type { Duplex } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { IndexKind } from '../../knowledge/knowledge-base';
import type { ReadContext, StatementSink } from '../statements';
import type { Mapping } from './mapping';
import type { Triple } from './n-triples';
import { RdfMapping } from './rdf-mapping';

interface Term {
  readonly termType: string;
  readonly value: string;
  readonly language?: string;
}

/** A statement as the RDF/JS parsers give it. */
export interface Quad {
  readonly subject: Term;
  readonly predicate: Term;
  readonly object: Term;
}

const textOf = ({ termType, value }: Term): string =>
  termType === 'NamedNode' || termType === 'Literal' ? value : `_:${value}`;

export function tripleOf({ subject, predicate, object }: Quad): Triple {
  const language = object.termType === 'Literal' ? (object.language ?? '') : undefined;
  return { subject: textOf(subject), predicate: predicate.value, object: textOf(object), language };
}

/** Puts a file's text through a streaming RDF/JS parser. */
export async function readQuads(
  path: string,
  text: Iterable<string> | AsyncIterable<string>,
  parser: object,
  sink: StatementSink,
  context: ReadContext,
  mapping: Mapping,
): Promise<IndexKind | undefined> {
  const rdf = new RdfMapping(sink, mapping);
  const consume = async (quads: AsyncIterable<Quad>): Promise<void> => {
    for await (const quad of quads) rdf.add(tripleOf(quad));
  };
  await pipeline(text, parser as Duplex, consume, { signal: context.signal });
  return rdf.finish(path, context);
}
