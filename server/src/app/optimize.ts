import { cpSync } from 'node:fs';
import { basename, join } from 'node:path';
import { AdelError } from '../../../shared/src/errors';
import { type ColumnOptimisation, optimiseColumns } from '../learning/column-optimisation';
import { Role } from '../knowledge/entity';
import { STARTER } from '../stores/catalogue';
import { changeIndexFolder, replaceIndex } from '../stores/index-folder';
import { kindOf } from '../stores/kinds';
import { type Manifest, readManifest, writeManifest } from '../stores/manifest';
import { openStore } from '../stores/open';
import { readGold } from './gold-files';
import { catalogue } from './indexes';

export type { ColumnTrial } from '../learning/column-optimisation';

export interface OptimizeOptions {
  /** The name of a copy that gets the columns, in place of the index itself. */
  readonly as?: string;
  readonly dryRun?: boolean;
}

export interface Optimized extends ColumnOptimisation {
  /** The index that now has the columns, if any does. */
  readonly storedIn?: string;
  readonly searchesLabels: boolean;
}

type Columns = readonly string[] | undefined;

const withColumns = (manifest: Manifest, searchColumns: Columns): Manifest => ({
  ...manifest,
  info: { ...manifest.info, searchColumns },
});

/** Without `columns`, undoes an optimisation. */
export async function setSearchColumns(name: string, columns?: Columns): Promise<void> {
  const folder = catalogue().ownFolder(name);
  catalogue().find(name);
  await changeIndexFolder(folder, async () => {
    const manifest = readManifest(folder);
    const change = (old: Manifest): Manifest => withColumns(old, columns);
    const { remote } = kindOf(manifest.store);
    writeManifest(folder, remote ? await remote.changeManifest(manifest.store, change) : change(manifest));
  });
}

/** Checks that a copy can be made, and gives the function that makes it. */
function copier(folder: string, name: string): (columns: Columns) => Promise<unknown> {
  const manifest = readManifest(folder);
  const { store } = manifest;
  const target = catalogue().ownFolder(name);
  if (!('generation' in store)) throw new AdelError('An index on a cluster cannot be copied. Leave out --as.');
  if (catalogue().has(name)) throw new AdelError(`There is already an index "${name}". Give --as another name.`);
  return (columns) =>
    replaceIndex(target, async (generation) => {
      cpSync(join(folder, store.generation), generation, { recursive: true });
      return withColumns({ ...manifest, store: { ...store, generation: basename(generation) } }, columns);
    });
}

/** Finds the fewest columns that cover the gold's pairs, and stores them. The starter is only measured or copied. */
export async function optimizeIndex(
  name: string,
  gold: readonly string[],
  options: OptimizeOptions,
): Promise<Optimized> {
  const folder = catalogue().find(name);
  const copy = options.as === undefined ? undefined : copier(folder, options.as);
  const result = await optimiseColumns(readGold(gold), () => openStore(folder));
  const { columns } = result.after;
  if (result.pairs === 0) throw new AdelError('The gold has no linked mentions. Nothing was changed.');
  if (columns.length === 0)
    throw new AdelError(
      `No column of "${name}" finds a gold entity: it holds those of ${result.held} of the ${result.pairs} pairs. Nothing was changed.`,
    );
  const storedIn = options.dryRun ? undefined : (options.as ?? (name === STARTER ? undefined : name));
  if (storedIn) await (copy ? copy(columns) : setSearchColumns(name, columns));
  const labels = readManifest(folder).info.columns.filter(({ role }) => role === Role.Label);
  return { ...result, storedIn, searchesLabels: labels.some((column) => columns.includes(column.name)) };
}
