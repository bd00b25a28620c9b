import type { IndexKind } from '../../knowledge/knowledge-base';
import type { ReadContext, StatementSink } from '../statements';
import type { Mapping } from './mapping';

type Reader = (
  path: string,
  sink: StatementSink,
  context: ReadContext,
  mapping: Mapping,
) => Promise<IndexKind | undefined>;

export interface FileKind {
  /** What a mapping calls it. */
  readonly format?: string;
  /** Its name, unpacked and in lower case. */
  readonly name: RegExp;
  /** How it starts, for a file whose name tells nothing. */
  readonly head?: RegExp;
  readonly load: () => Promise<Reader>;
}

/** Every kind of source file. The first that fits wins. */
export const FILE_KINDS: readonly FileKind[] = [
  { name: /paircounts|sfandtotalcounts/, load: async () => (await import('./link-counts')).readLinkCounts },
  {
    format: 'n-triples',
    name: /\.(?:nt|nq|ntriples|nquads|tql)$/,
    load: async () => (await import('./rdf-lines')).readNTriples,
  },
  {
    format: 'turtle',
    name: /\.(?:ttl|turtle|trig|n3)$/,
    head: /^(?:\s|#.*\n)*(?:@prefix |@base |PREFIX |<http[^>]*>\s+<http)/,
    load: async () => (await import('./rdf-lines')).readTurtle,
  },
  {
    format: 'rdf-xml',
    name: /\.(?:rdf|rdfs|rdfxml)$/,
    head: /^\s*<[^]*22-rdf-syntax-ns#/,
    load: async () => (await import('./rdf-xml')).readRdfXml,
  },
  {
    format: 'json-ld',
    name: /\.(?:jsonld|json-ld)$/,
    head: /^\s*[[{][^]*"@(?:context|id|graph)"/,
    load: async () => (await import('./json-ld')).readJsonLd,
  },
  {
    format: 'table',
    name: /\.(?:csv|tsv|tab)$/,
    head: /^"?(?:term|name)"?[\t,;]/i,
    load: async () => (await import('./glossary')).readGlossary,
  },
  {
    name: /(?:artist|release-group|work).*\.tar$|^(?:artist|release-group|work)(?:\.jsonl?|\.ndjson)?$/,
    head: /^\{.*"(?:sort-name|primary-type|iswcs)":/,
    load: async () => (await import('./musicbrainz')).readMusicBrainz,
  },
];
