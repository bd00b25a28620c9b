import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { AdelError } from '../../../shared/src/errors';
import { packagePath } from '../../../shared/src/package-root';
import { Indexes } from '../knowledge/indexes';
import type { KnowledgeBase } from '../knowledge/knowledge-base';
import { Catalogue, isIndexName } from '../stores/catalogue';
import { hasManifest } from '../stores/manifest';
import { openStore } from '../stores/open';

export function catalogue(): Catalogue {
  return new Catalogue(packagePath('dist/starter'));
}

/** The folder of an index given as a name, as a folder, or as a small source file, which is indexed if need be. */
export async function locateIndex(index: string, base: string): Promise<string> {
  const path = resolve(base, index);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (catalogue().has(index) || (!stats && isIndexName(index) && !/\.[a-z]+$/i.test(index)))
    return catalogue().find(index);
  if (!stats)
    throw new AdelError(
      `There is no index "${index}": it is neither the name of one (${catalogue().names().join(', ')}) nor a file or folder.`,
    );
  if (stats.isFile()) return (await import('./source-cache')).indexOfSource(path);
  if (hasManifest(path)) return path;
  throw new AdelError(`${path} is not an index. To index the files in it, run "adel index build NAME ${index}".`);
}

export async function openIndexes(indexes: readonly string[], base: string): Promise<Indexes> {
  const stores: KnowledgeBase[] = [];
  try {
    for (const index of new Set(indexes)) stores.push(await openStore(await locateIndex(index, base)));
  } catch (error) {
    await new Indexes(stores).close();
    throw error;
  }
  return new Indexes(stores);
}
