import { basename } from 'node:path';
import { pipeline } from 'node:stream';
import { extract } from 'tar-stream';
import { AdelError } from '../../../../shared/src/errors';
import type { IndexKind } from '../../knowledge/knowledge-base';
import type { ReadContext, StatementSink } from '../statements';
import { isReported, openFile, unpackedName } from './files';
import { readLines } from './lines';
import { addRecord, ENTITY_KINDS, type EntityKind, fields, kindOfRecord } from './musicbrainz-records';

function addLine(line: string, known: EntityKind | undefined, sink: StatementSink): string | undefined {
  if (line.trim() === '') return undefined;
  let value: unknown;
  try {
    value = JSON.parse(line);
  } catch {
    return 'it is not one whole JSON object';
  }
  const kind = known ?? kindOfRecord(fields(value));
  return kind ? addRecord(kind, fields(value), sink) : 'it is not a MusicBrainz artist, release group or work';
}

async function readArchive(path: string, sink: StatementSink, context: ReadContext): Promise<void> {
  let hasData = false;
  const archive = extract();
  // A failure of either stream ends the loop below.
  pipeline(openFile(path, context), archive, () => {});
  try {
    for await (const member of archive) {
      const kind = ENTITY_KINDS.find((name) => `/${member.header.name}`.endsWith(`/mbdump/${name}`));
      hasData ||= kind !== undefined;
      if (kind) await readLines(path, context, (line) => addLine(line, kind, sink), member as AsyncIterable<Buffer>);
      else member.resume();
    }
  } catch (error) {
    if (isReported(error, context)) throw error;
    throw new AdelError(`${path}: the archive is cut short or damaged.`);
  }
  if (!hasData) throw new AdelError(`${path}: it holds none of mbdump/artist, mbdump/release-group and mbdump/work.`);
}

/** Reads a MusicBrainz JSON dump: an archive as it is published, or its data member, with one record a line. */
export async function readMusicBrainz(path: string, sink: StatementSink, context: ReadContext): Promise<IndexKind> {
  const name = unpackedName(basename(path));
  const kind = ENTITY_KINDS.find((known) => known === name.split('.')[0]);
  if (name.endsWith('.tar')) await readArchive(path, sink, context);
  else await readLines(path, context, (line) => addLine(line, kind, sink));
  return 'musicbrainz';
}
