import { randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { AdelError } from '../../../shared/src/errors';
import { hasManifest, MANIFEST, type Manifest, readManifest, writeManifest } from './manifest';

const LOCK = 'lock';
const GENERATION = 'generation-';

function isRunning(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

function lock(folder: string): void {
  const path = join(folder, LOCK);
  try {
    writeFileSync(path, String(process.pid), { flag: 'wx' });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    const holder = Number(readFileSync(path, 'utf8'));
    if (isRunning(holder))
      throw new AdelError(
        `Another ADEL (process ${holder}) is changing the index in ${folder}. Try again when it ends.`,
      );
    rmSync(path, { force: true });
    lock(folder);
  }
}

/** Removes old generations and what an interrupted build left. */
function sweep(folder: string): void {
  let current: string | undefined;
  try {
    if (hasManifest(folder)) current = readManifest(folder).store.generation;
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

/** Runs a change to an index folder under its lock, and leaves no litter whether it succeeds or not. */
export async function changeIndexFolder<Result>(folder: string, change: () => Promise<Result>): Promise<Result> {
  mkdirSync(folder, { recursive: true });
  lock(folder);
  try {
    sweep(folder);
    return await change();
  } finally {
    sweep(folder);
    rmSync(join(folder, LOCK), { force: true });
    if (readdirSync(folder).length === 0) rmdirSync(folder);
  }
}

/** Has `write` fill a new generation's folder. The previous index stays current until that has succeeded. */
export function replaceIndex(folder: string, write: (generation: string) => Promise<Manifest>): Promise<Manifest> {
  return changeIndexFolder(folder, async () => {
    const generation = join(folder, GENERATION + randomUUID().slice(0, 8));
    mkdirSync(generation);
    const manifest = await write(generation);
    writeManifest(folder, manifest);
    return manifest;
  });
}

export function removeIndexFolder(folder: string): Promise<void> {
  return changeIndexFolder(folder, async () => rmSync(join(folder, MANIFEST), { force: true }));
}
