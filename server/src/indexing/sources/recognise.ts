import { readdirSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { AdelError } from '../../../../shared/src/errors';
import { SILENT, type Source } from '../statements';
import { FILE_KINDS, type FileKind } from './file-kinds';
import { openFile, unpackedName } from './files';
import type { Mapping } from './mapping';

const HEAD_SIZE = 8192;
const READABLE = 'It reads RDF, glossaries in CSV or TSV, and the dumps of DBpedia and MusicBrainz.';
// Hidden files, the lock files of office programs, checksums, mappings, and the notes in a MusicBrainz archive.
const NOT_DATA =
  /^[.~]|^(?:sha\d+|md5)sums|\.mapping\.json$|^(?:timestamp|copying|readme|\w+_sequence|\w+_schema_number)$/i;

async function headOf(path: string): Promise<string> {
  let head = Buffer.alloc(0);
  try {
    for await (const chunk of openFile(path, SILENT) as AsyncIterable<Buffer>) {
      if ((head = Buffer.concat([head, chunk])).length >= HEAD_SIZE) break;
    }
  } catch {
    // If this much shows what the file is, its reader reports the fault.
  }
  return new TextDecoder().decode(head.subarray(0, HEAD_SIZE));
}

async function kindOf(path: string, { format }: Mapping): Promise<FileKind | undefined> {
  if (format) return FILE_KINDS.find((kind) => kind.format === format);
  const named = FILE_KINDS.find(({ name }) => name.test(unpackedName(basename(path))));
  if (named) return named;
  const start = await headOf(path);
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

function fileSource(path: string, kind: FileKind, mapping: Mapping): Source {
  const read: Source['read'] = async (sink, context) => {
    const found = await (await kind.load())(path, sink, context, mapping);
    return mapping.kind ?? found;
  };
  return { name: path, size: statSync(path).size, read };
}

function isUrl(location: string): boolean {
  return /^https?:\/\//i.test(location);
}

/** The sources that a file, a folder of files or a SPARQL URL holds. `mappingFor` is asked about each. */
export async function recogniseSources(
  location: string,
  mappingFor: (name: string) => Promise<Mapping> = async () => ({}),
  onNotice?: (message: string) => void,
): Promise<Source[]> {
  if (isUrl(location)) return [(await import('./sparql')).sparqlSource(location, await mappingFor(location))];
  const root = resolve(location);
  const stats = statSync(root, { throwIfNoEntry: false });
  if (!stats) throw new AdelError(`${location}: no such file or folder.`);
  if (!stats.isDirectory() && !stats.isFile())
    throw new AdelError(`${location}: not a regular file. Save it to one first.`);
  const sources: Source[] = [];
  const unknown: string[] = [];
  for (const path of stats.isDirectory() ? filesIn(root).sort() : [root]) {
    const mapping = await mappingFor(path);
    const kind = await kindOf(path, mapping);
    if (kind) sources.push(fileSource(path, kind, mapping));
    else unknown.push(path);
  }
  if (sources.length === 0) {
    const advice = /\.(?:xlsx?|ods|numbers|txt)$/i.test(root)
      ? 'If it is a glossary, save it as CSV in UTF-8.'
      : READABLE;
    throw new AdelError(`${location}: not a knowledge base that ADEL can read. ${advice}`);
  }
  for (const path of unknown) onNotice?.(`${path} is left out: it is not a knowledge base that ADEL can read.`);
  return sources;
}
