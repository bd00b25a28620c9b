import { closeSync, openSync, readdirSync, readSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { AdelError } from '../../../../shared/src/errors';
import type { IndexKind } from '../../knowledge/knowledge-base';
import type { ReadContext, Source, StatementSink } from '../statements';
import { unpackedName } from './files';
import type { Format, Mapping } from './mapping';

type Reader = (
  path: string,
  sink: StatementSink,
  context: ReadContext,
  mapping: Mapping,
) => Promise<IndexKind | undefined>;

interface FileKind {
  /** What a mapping calls it. */
  readonly format?: Format;
  /** Its name, unpacked and in lower case. */
  readonly name: RegExp;
  /** How it starts, for a file whose name tells nothing. */
  readonly head?: RegExp;
  readonly load: () => Promise<Reader>;
}

/** The first that fits wins. */
const FILE_KINDS: readonly FileKind[] = [
  { name: /paircounts|sfandtotalcounts/, load: async () => (await import('./link-counts')).readLinkCounts },
  {
    format: 'n-triples',
    name: /\.(?:nt|nq|ntriples|nquads|tql|ttl)$/,
    load: async () => (await import('./dump')).readDump,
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

const READABLE = 'It reads RDF, glossaries in CSV or TSV, and the dumps of DBpedia and MusicBrainz.';
// Hidden files, the lock files of office programs, checksums, mappings, and the notes in a MusicBrainz archive.
const NOT_DATA =
  /^[.~]|^(?:sha\d+|md5)sums|\.mapping\.json$|^(?:timestamp|copying|readme|\w+_sequence|\w+_schema_number)$/i;

function headOf(path: string): string {
  const file = openSync(path, 'r');
  try {
    const bytes = Buffer.alloc(8192);
    return new TextDecoder().decode(bytes.subarray(0, readSync(file, bytes)));
  } finally {
    closeSync(file);
  }
}

function kindOf(path: string, { format }: Mapping): FileKind | undefined {
  if (format) return FILE_KINDS.find((kind) => kind.format === format);
  const named = FILE_KINDS.find(({ name }) => name.test(unpackedName(basename(path))));
  if (named) return named;
  const start = headOf(path);
  return FILE_KINDS.find(({ head }) => head?.test(start));
}

function filesIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (NOT_DATA.test(entry.name)) return [];
    if (entry.isDirectory()) return filesIn(path);
    return statSync(path, { throwIfNoEntry: false })?.isFile() ? [path] : [];
  });
}

/** The sources that a file or a folder of files holds. `mappingFor` is asked about each. */
export function recogniseSources(
  location: string,
  mappingFor: (name: string) => Mapping = () => ({}),
  onNotice?: (message: string) => void,
): Source[] {
  const root = resolve(location);
  const stats = statSync(root, { throwIfNoEntry: false });
  if (!stats) throw new AdelError(`${location}: no such file or folder.`);
  const unknown: string[] = [];
  const sources = (stats.isDirectory() ? filesIn(root) : [root]).sort().flatMap((path): Source[] => {
    const mapping = mappingFor(path);
    const kind = kindOf(path, mapping);
    if (!kind) unknown.push(path);
    if (!kind) return [];
    const read: Source['read'] = async (sink, context) => {
      const found = await (await kind.load())(path, sink, context, mapping);
      return mapping.kind ?? found;
    };
    return [{ name: path, size: statSync(path).size, read }];
  });
  if (sources.length === 0) {
    const advice = /\.(?:xlsx?|ods|numbers)$/i.test(root) ? 'Save the sheet as CSV in UTF-8.' : READABLE;
    throw new AdelError(`${location}: not a knowledge base that ADEL can read. ${advice}`);
  }
  for (const path of unknown) onNotice?.(`${path} is left out: it is not a knowledge base that ADEL can read.`);
  return sources;
}
