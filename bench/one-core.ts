import { spawnSync } from 'node:child_process';

/** Runs a program pinned to one core, helper threads and all. It needs Linux's `taskset`. */
export function onOneCore(command: string, args: string[]): { seconds: number; stdout: string; stderr: string } {
  const start = performance.now();
  const { status, stdout, stderr, error } = spawnSync('taskset', ['-c', '0', command, ...args], { encoding: 'utf8' });
  if (status !== 0) throw error ?? new Error(`${command} failed:\n${stderr}`);
  return { seconds: (performance.now() - start) / 1000, stdout, stderr };
}
