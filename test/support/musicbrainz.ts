import { pack } from 'tar-stream';
import { buildIndex } from '../../server/src/indexing/builder';
import { recogniseSources } from '../../server/src/indexing/sources/recognise';
import { hashText } from '../../server/src/text/hash';
import { folderWith } from './files';

// Records in the shape of the JSON dumps. Their identifiers are made up from their names.

type Fields = Record<string, unknown>;

export const mbid = (name: string) =>
  `${(hashText(name) >>> 0).toString(16).padStart(8, '0')}-0000-4000-8000-000000000000`;
export const uriOf = (kind: string, name: string) => `https://musicbrainz.org/${kind}/${mbid(name)}`;

export function artist(name: string, fields: Fields = {}) {
  return { id: mbid(name), name, 'sort-name': name, type: null, country: null, aliases: [], relations: [], ...fields };
}

export function album(title: string, by: string, fields: Fields = {}) {
  const credit = [{ name: by, joinphrase: '', artist: artist(by) }];
  return { id: mbid(title), title, 'primary-type': 'Album', 'artist-credit': credit, relations: null, ...fields };
}

export function relation(type: string, name: string) {
  return { type, direction: 'backward', 'target-type': 'artist', artist: artist(name) };
}

export function song(title: string, writers: string[], fields: Fields = {}) {
  const relations = writers.map((name) => relation('writer', name));
  return { id: mbid(title), title, type: 'Song', iswcs: [], relations, ...fields };
}

export const lines = (records: readonly object[]) => records.map((record) => JSON.stringify(record)).join('\n');

export async function archive(members: Record<string, string>) {
  const tar = pack();
  for (const [name, content] of Object.entries(members)) tar.entry({ name }, content);
  tar.finalize();
  const chunks: Buffer[] = [];
  for await (const chunk of tar) chunks.push(chunk as Buffer);
  return Buffer.concat(chunks);
}

/** Indexes some files, and returns the index's folder with the lines that were skipped. */
export async function indexOf(files: Record<string, string | Uint8Array>) {
  const folder = folderWith();
  const skipped: string[] = [];
  await buildIndex(folder, await recogniseSources(folderWith(files)), {
    onSkip: (_, line, cause) => skipped.push(`${line}: ${cause}`),
  });
  return { folder, skipped };
}
