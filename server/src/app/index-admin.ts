import { AdelError, messageOf } from '../../../shared/src/errors';
import { buildIndex, type BuildOptions } from '../indexing/builder';
import { removeIndexFolder, tidyIndexFolder } from '../stores/index-folder';
import { kindOf } from '../stores/kinds';
import { type Manifest, readManifest } from '../stores/manifest';
import { currentManifest } from '../stores/open';
import { catalogue, locateIndex } from './indexes';
import { findSources, type SourceOptions } from './sources';

export type { BuildOptions, BuildProgress } from '../indexing/builder';
export type { Manifest } from '../stores/manifest';
export type { SourceOptions } from './sources';

export interface IndexEntry {
  readonly name: string;
  readonly manifest?: Manifest;
  /** Why it cannot be opened. */
  readonly problem?: string;
}

function entryOf(name: string): IndexEntry {
  try {
    return { name, manifest: readManifest(catalogue().find(name)) };
  } catch (error) {
    return { name, problem: messageOf(error) };
  }
}

export function listIndexes(): IndexEntry[] {
  return catalogue().names().map(entryOf);
}

export interface IndexDescription {
  readonly folder: string;
  readonly manifest: Manifest;
  /** What its store has to say, by heading. */
  readonly details: Readonly<Record<string, string>>;
}

export async function describeIndex(index: string): Promise<IndexDescription> {
  const folder = await locateIndex(index, process.cwd());
  const manifest = await currentManifest(folder);
  return { folder, manifest, details: kindOf(manifest.store).describe(manifest.store, manifest.info) };
}

/** Reads the whole of an index, and throws if any of it is damaged. */
export async function verifyIndex(folder: string, { info, store }: Manifest): Promise<void> {
  const kind = kindOf(store);
  if (!kind.verify) throw new AdelError('An index on a cluster is checked by the cluster itself.');
  await kind.verify(store, folder, info);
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

/** Removes an index from this machine. Returns the address of its cluster, if it has one. */
export async function removeIndex(name: string): Promise<string | undefined> {
  const folder = catalogue().ownFolder(name);
  await tidyIndexes();
  if (!catalogue().has(name)) throw new AdelError(`There is no index "${name}".`);
  // A damaged index can be removed too.
  const store = entryOf(name).manifest?.store;
  await removeIndexFolder(folder);
  return store && kindOf(store).remote?.address(store);
}
