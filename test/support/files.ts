import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { packagePath } from '../../shared/src/package-root';

export const CLI = packagePath('dist/cli.mjs');

/** A new folder that holds these files. It is removed with the test file's home. */
export function folderWith(files: Record<string, string | Uint8Array> = {}) {
  const folder = mkdtempSync(join(process.env.ADEL_HOME!, 'files-'));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** Runs the built command line to its end. */
export function adel(args: string[], options: { cwd?: string; input?: string | Uint8Array } = {}) {
  const env = { ...process.env, NO_COLOR: '1' };
  return spawnSync(process.execPath, [CLI, ...args], { ...options, env, encoding: 'utf8', maxBuffer: 1 << 30 });
}

/** Starts the built command line, for a test that must serve it or signal it meanwhile. */
export function startAdel(args: string[]) {
  const child = spawn(process.execPath, [CLI, ...args], { env: { ...process.env, NO_COLOR: '1' } });
  const ended = Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]).then(
    ([stdout, stderr]) => ({ status: child.exitCode, stdout, stderr }),
  );
  return { child, ended };
}
