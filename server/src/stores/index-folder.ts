import { randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { AdelError } from '../../../shared/src/errors';
import { isAbandoned, lock } from './lock';
import { hasManifest, MANIFEST, type Manifest, readManifest, writeManifest } from './manifest';

const GENERATION = 'generation-';

/** Removes old generations and what an interrupted build left. */
function sweep(folder: string): void {
  let current: string | undefined;
  try {
    const store = hasManifest(folder) ? readManifest(folder).store : undefined;
    if (store && 'generation' in store) current = store.generation;
  } catch {
    // Without a readable manifest nobody knows which generation matters.
    return;
  }
  for (const name of readdirSync(folder)) {
    try {
      if (name === `${MANIFEST}.new` || (name.startsWith(GENERATION) && name !== current))
        rmSync(join(folder, name), { recursive: true });
    } catch {
      // Windows keeps the files that an editor has open. The next change sweeps them.
    }
  }
}

export function explainFullDisk(error: unknown, folder: string): never {
  const { code = '' } = error as NodeJS.ErrnoException;
  if (!['ENOSPC', 'EDQUOT', 'EFBIG'].includes(code)) throw error;
  throw new AdelError(
    `The disk has no room left for ${folder}. Free some space, or set ADEL_HOME to a folder on another disk.`,
  );
}

/** Runs a change to an index folder under its lock, and leaves no litter whether it succeeds or not. */
export async function changeIndexFolder<Result>(folder: string, change: () => Promise<Result>): Promise<Result> {
  const unlock = await lock(folder).catch((error: unknown) => explainFullDisk(error, folder));
  try {
    sweep(folder);
    return await change();
  } catch (error) {
    return explainFullDisk(error, folder);
  } finally {
    sweep(folder);
    unlock();
  }
}

/** Removes what a build that was killed left, if it left anything. */
export async function tidyIndexFolder(folder: string): Promise<void> {
  // Another process may be at it too, and the next one will try again.
  if (isAbandoned(folder)) await changeIndexFolder(folder, async () => {}).catch(() => {});
}

/** Has `write` fill a new generation's folder. The previous index stays current until that has succeeded. */
export function replaceIndex(folder: string, write: (generation: string) => Promise<Manifest>): Promise<Manifest> {
  return changeIndexFolder(folder, async () => {
    const generation = join(folder, GENERATION + randomUUID().slice(0, 8));
    mkdirSync(generation);
    try {
      const manifest = await write(generation);
      writeManifest(folder, manifest);
      return manifest;
    } catch (error) {
      // The sweep does nothing beside a manifest that it cannot read.
      rmSync(generation, { recursive: true, force: true });
      throw error;
    }
  });
}

export function removeIndexFolder(folder: string): Promise<void> {
  return changeIndexFolder(folder, async () => rmSync(join(folder, MANIFEST), { force: true }));
}
