import { readdirSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { AdelError } from '../../../../shared/src/errors';
import type { IndexKind } from '../../knowledge/knowledge-base';
import type { ReadContext, Source, StatementSink } from '../statements';
import { readDump } from './dump';
import { unpackedName } from './files';
import { readLinkCounts } from './link-counts';

type Reader = (path: string, sink: StatementSink, context: ReadContext) => Promise<IndexKind | undefined>;

/** Each reader with the names of the files that it takes. The first that fits wins. */
const READERS: readonly [RegExp, Reader][] = [
  [/(?:paircounts|sfandtotalcounts)[^/\\]*$/, readLinkCounts],
  [/\.(?:nt|nq|ttl)$/, readDump],
];

function fileSource(path: string): Source | undefined {
  const reader = READERS.find(([pattern]) => pattern.test(unpackedName(path)))?.[1];
  return reader && { name: path, size: statSync(path).size, read: (sink, context) => reader(path, sink, context) };
}

/** The sources that a file or a folder of files holds. */
export function recogniseSources(location: string): Source[] {
  const path = resolve(location);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new AdelError(`${location}: no such file or folder.`);
  const files = stats.isDirectory()
    ? readdirSync(path, { recursive: true, encoding: 'utf8' })
        .map((name) => join(path, name))
        .filter((file) => statSync(file).isFile())
    : [path];
  const sources = files.sort().flatMap((file) => fileSource(file) ?? []);
  if (sources.length === 0) throw new AdelError(`${location}: not a knowledge base that ADEL can read.`);
  return sources;
}
