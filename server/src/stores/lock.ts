import { randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, rmdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { uptime } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { AdelError } from '../../../shared/src/errors';

// Whoever wants a folder makes a file of their own in it, and has the lock if no other's is alive. With one shared
// file, two processes that both find it stale could each take it.
const LOCK = /^lock-(\d+)-/;
const ATTEMPTS = 5;
const CLOCK_SLACK = 10_000;

export class LockedError extends AdelError {}

const holderOf = (name: string): number => Number(LOCK.exec(name)?.[1]);

function locksIn(folder: string): string[] {
  return statSync(folder, { throwIfNoEntry: false })?.isDirectory()
    ? readdirSync(folder).filter((name) => LOCK.test(name))
    : [];
}

function isAlive(folder: string, name: string): boolean {
  const holder = holderOf(name);
  // Process numbers come round again after a restart, and in a container at every run.
  const startedAt = Date.now() - 1000 * (holder === process.pid ? process.uptime() : uptime());
  const madeAt = statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  try {
    return madeAt > startedAt - CLOCK_SLACK && process.kill(holder, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** Whether a process ended while it had the folder. */
export function isAbandoned(folder: string): boolean {
  const locks = locksIn(folder);
  return locks.length > 0 && !locks.some((name) => isAlive(folder, name));
}

/** Takes a folder, making it if need be. Returns the way to give it up, which also removes it if it is empty. */
export async function lock(folder: string): Promise<() => void> {
  const own = `lock-${process.pid}-${randomUUID().slice(0, 8)}`;
  const unlock = (): void => {
    rmSync(join(folder, own), { force: true });
    try {
      rmdirSync(folder);
    } catch {
      // It is not empty.
    }
  };
  for (let attempt = 1; ; attempt++) {
    mkdirSync(folder, { recursive: true });
    try {
      writeFileSync(join(folder, own), '');
    } catch (error) {
      // Its last holder has just removed the empty folder.
      if ((error as NodeJS.ErrnoException).code === 'ENOENT' && attempt < ATTEMPTS) continue;
      throw error;
    }
    const others = locksIn(folder).filter((name) => name !== own);
    const rival = others.find((name) => isAlive(folder, name));
    if (!rival) {
      for (const name of others) rmSync(join(folder, name), { force: true });
      return unlock;
    }
    rmSync(join(folder, own));
    if (attempt === ATTEMPTS)
      throw new LockedError(`Another ADEL (process ${holderOf(rival)}) is changing ${folder}. Try again when it ends.`);
    // Two that came at the same moment both step back, for different times.
    await sleep(Math.random() * 50);
  }
}
