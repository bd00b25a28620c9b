import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { isMainThread } from 'node:worker_threads';
import { AdelError } from '../../../shared/src/errors';
import { packagePath } from '../../../shared/src/package-root';
import { printable } from '../../../shared/src/printable';
import { Indexes } from '../knowledge/indexes';
import type { KnowledgeBase } from '../knowledge/knowledge-base';
import { Catalogue, isIndexName } from '../stores/catalogue';
import { hasManifest, readManifest } from '../stores/manifest';
import { openStore } from '../stores/open';

export function catalogue(): Catalogue {
  return new Catalogue(packagePath('dist/starter'));
}

/** Workers open what the main thread opens, and would say it all again. */
function warn(message: string): void {
  if (isMainThread) console.error(printable(message));
}

/** The folder of an index given as a name, as a folder, or as a small source file, which is indexed if need be. */
export async function locateIndex(index: string, base: string, onNotice = warn): Promise<string> {
  const path = resolve(base, index);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (catalogue().has(index) || (!stats && isIndexName(index) && !/\.[a-z]+$/i.test(index)))
    return catalogue().find(index);
  if (!stats)
    throw new AdelError(
      `There is no index "${index}": it is neither the name of one (${catalogue().names().join(', ')}) nor a file or folder.`,
    );
  if (stats.isFile()) return (await import('./source-cache')).indexOfSource(path, onNotice);
  if (hasManifest(path)) return path;
  throw new AdelError(`${path} is not an index. To index the files in it, run "adel index build NAME ${index}".`);
}

/** A build may swap the generation between the reading of the manifest and the opening of its files. */
async function openCurrent(folder: string): Promise<KnowledgeBase> {
  const layout = (): string => JSON.stringify(readManifest(folder).store);
  const before = layout();
  try {
    return await openStore(folder);
  } catch (error) {
    if (layout() === before) throw error;
    return openCurrent(folder);
  }
}

/** `onNotice` is told of the lines that were skipped in a source file. */
export async function openIndexes(indexes: readonly string[], base: string, onNotice = warn): Promise<Indexes> {
  const stores: KnowledgeBase[] = [];
  try {
    for (const index of new Set(indexes)) stores.push(await openCurrent(await locateIndex(index, base, onNotice)));
  } catch (error) {
    await new Indexes(stores).close();
    throw error;
  }
  return new Indexes(stores);
}
