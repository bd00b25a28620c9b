import { AdelError, messageOf } from '../../../shared/src/errors';
import { buildIndex, type BuildOptions } from '../indexing/builder';
import { EmbeddedStore } from '../stores/embedded';
import { removeIndexFolder, tidyIndexFolder } from '../stores/index-folder';
import { type Manifest, readManifest } from '../stores/manifest';
import { currentManifest } from '../stores/open';
import { catalogue, locateIndex } from './indexes';
import { findSources, type SourceOptions } from './sources';

export type { BuildOptions, BuildProgress } from '../indexing/builder';
export type { Manifest } from '../stores/manifest';
export type { SourceOptions } from './sources';

export interface IndexEntry {
  readonly name: string;
  readonly folder: string;
  readonly manifest?: Manifest;
  /** Why it cannot be opened. */
  readonly problem?: string;
}

export function listIndexes(): IndexEntry[] {
  return catalogue()
    .names()
    .map((name) => {
      try {
        const folder = catalogue().find(name);
        return { name, folder, manifest: readManifest(folder) };
      } catch (error) {
        return { name, folder: '', problem: messageOf(error) };
      }
    });
}

export async function describeIndex(index: string): Promise<{ folder: string; manifest: Manifest }> {
  const folder = await locateIndex(index, process.cwd());
  return { folder, manifest: await currentManifest(folder) };
}

/** Reads the whole of an embedded index, and throws if any of it is damaged. */
export async function verifyIndex(folder: string, { info, store }: Manifest): Promise<void> {
  if (store.type !== 'embedded') throw new AdelError('An index on a cluster is checked by Elasticsearch itself.');
  const opened = new EmbeddedStore(folder, info, store);
  try {
    opened.verify();
  } finally {
    await opened.close();
  }
}

/** Removes what builds that were killed left behind. */
export async function tidyIndexes(): Promise<void> {
  for (const folder of catalogue().folders()) await tidyIndexFolder(folder);
}

/** Builds a named index from files, folders and SPARQL URLs. */
export async function buildNamedIndex(
  name: string,
  sources: readonly string[],
  options: BuildOptions & SourceOptions = {},
): Promise<Manifest> {
  const folder = catalogue().ownFolder(name);
  await tidyIndexes();
  return buildIndex(folder, await findSources(sources, options), options);
}

export async function removeIndex(name: string): Promise<void> {
  const folder = catalogue().ownFolder(name);
  await tidyIndexes();
  if (!catalogue().has(name)) throw new AdelError(`There is no index "${name}".`);
  await removeIndexFolder(folder);
}
