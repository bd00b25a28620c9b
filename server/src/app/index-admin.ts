import { AdelError, messageOf } from '../../../shared/src/errors';
import { buildIndex, type BuildOptions } from '../indexing/builder';
import { recogniseSources } from '../indexing/sources/recognise';
import { removeIndexFolder } from '../stores/index-folder';
import { type Manifest, readManifest } from '../stores/manifest';
import { catalogue, locateIndex } from './indexes';

export type { BuildOptions, BuildProgress } from '../indexing/builder';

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
  return { folder, manifest: readManifest(folder) };
}

/** Builds a named index from files and folders. */
export function buildNamedIndex(
  name: string,
  sources: readonly string[],
  options: BuildOptions = {},
): Promise<Manifest> {
  return buildIndex(
    catalogue().ownFolder(name),
    sources.flatMap((source) => recogniseSources(source)),
    options,
  );
}

export async function removeIndex(name: string): Promise<void> {
  const folder = catalogue().ownFolder(name);
  if (!catalogue().has(name)) throw new AdelError(`There is no index "${name}".`);
  await removeIndexFolder(folder);
}
