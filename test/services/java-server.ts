import { spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';

/** Where a script in .ci installs something. */
export function toolPath(name: string): string {
  return join(process.env.ADEL_TOOLS || join(homedir(), '.cache/adel-tools'), name);
}

export async function freePorts(count: number): Promise<number[]> {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

/** A server in a process group of its own, which ends with this process at the latest. */
export class JavaServer {
  #log = '';
  #hasEnded = false;
  readonly #pid: number;
  readonly #ended: Promise<unknown>;

  constructor(command: string, args: string[], options: SpawnOptions = {}) {
    const child = spawn(command, args, { ...options, detached: true, stdio: 'pipe' });
    for (const stream of [child.stdout, child.stderr])
      stream.on('data', (chunk: Buffer) => (this.#log = (this.#log + chunk.toString()).slice(-4000)));
    this.#pid = child.pid as number;
    this.#ended = once(child, 'close').then(() => (this.#hasEnded = true));
    process.once('exit', () => void this.kill());
  }

  async until(isReady: () => Promise<boolean>): Promise<void> {
    for (const end = Date.now() + 280_000; !(await isReady().catch(() => false)); await setTimeout(500))
      if (this.#hasEnded || Date.now() > end) throw new Error(`The server did not start:\n${this.#log}`);
  }

  async kill(): Promise<void> {
    if (!this.#hasEnded) process.kill(-this.#pid, 'SIGKILL');
    await this.#ended;
  }
}
