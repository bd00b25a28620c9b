import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { CLI } from './files';

export type RunningService = Awaited<ReturnType<typeof serve>>;

/** Starts the built `adel serve` on a free port. */
export async function serve(args: readonly string[], env: Record<string, string> = {}) {
  const child = spawn(process.execPath, [CLI, 'serve', '--port', '0', ...args], { env: { ...process.env, ...env } });
  let log = '';
  child.stderr.on('data', (chunk: Buffer) => (log += chunk.toString()));
  const ended = once(child, 'close').then(([status]) => status as number | null);
  const greeting = await Promise.race([once(child.stdout, 'data'), ended]);
  const url = /http:\S+/.exec(String(greeting))?.[0];
  if (!url) throw new Error(log);
  return {
    url,
    log: () => log,
    /** Gives the exit status. */
    stop: () => (child.kill('SIGTERM'), ended),
  };
}
