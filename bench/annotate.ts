// Times the start of the command line, and how a batch scales with cores and with size. Run `npm run build` first.
//   tsx bench/annotate.ts CORPUS.jsonl [--index NAME]
import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { packagePath } from '../shared/src/package-root';
import { median } from './median';

const CLI = packagePath('dist/cli.mjs');
/** In bytes. The corpus is repeated to reach it. */
const SMALLER_BATCH = 8_000_000;
const REPORT_MEMORY = 'data:text/javascript,process.on("exit",()=>console.log(process.resourceUsage().maxRSS))';

async function run(...args: string[]): Promise<{ seconds: number; output: string }> {
  const start = performance.now();
  const { stdout } = await promisify(execFile)(process.execPath, args);
  return { seconds: (performance.now() - start) / 1000, output: stdout };
}

async function reportStart(options: string[]): Promise<void> {
  const commands = {
    'node alone': ['--eval', '0'],
    'adel --help': [CLI, '--help'],
    'adel annotate on a note': [CLI, 'annotate', packagePath('examples/notes.md'), ...options],
  };
  for (const [name, args] of Object.entries(commands)) {
    const times: number[] = [];
    for (let round = 0; round < 11; round++) times.push((await run(...args)).seconds * 1000);
    console.log(`${name}: ${Math.round(median(times))} ms`);
  }
}

async function reportBatches(corpus: string, options: string[], folder: string): Promise<void> {
  const annotate = async (size: number, jobs: number, out = 'out'): Promise<number> => {
    const input = join(folder, `${size}.jsonl`);
    const args = ['annotate', input, '--format', 'jsonl', '--jobs', `${jobs}`, '--out', join(folder, out), ...options];
    const { seconds, output } = await run('--import', REPORT_MEMORY, CLI, ...args);
    const megabytes = Math.round(Number(output.trim().split('\n').at(-1)) / 1000);
    console.log(`  ${size / 1e6} MB, --jobs ${jobs}: ${seconds.toFixed(1)} s, ${megabytes} MB of memory`);
    return seconds;
  };
  const [small, large] = [SMALLER_BATCH, SMALLER_BATCH * 10];
  const copies = Math.ceil(small / corpus.length);
  for (const size of [small, large])
    writeFileSync(join(folder, `${size}.jsonl`), corpus.repeat((copies * size) / small));
  const [smallOnOne, onOne, onTwo] = [await annotate(small, 1), await annotate(large, 1), await annotate(large, 2)];
  const apart = Math.max(...(await Promise.all([annotate(small, 1), annotate(small, 1, 'other')])));
  console.log(`Ten times the input takes ${(onOne / smallOnOne).toFixed(1)} times as long.`);
  console.log(`Two threads do ${(onOne / onTwo).toFixed(2)} times the work of one.`);
  console.log(`Two processes side by side do ${((2 * smallOnOne) / apart).toFixed(2)} times the work of one.`);
}

async function main([path, ...options]: string[]): Promise<void> {
  if (!path) throw new Error('Give a corpus in JSON Lines.');
  await reportStart(options);
  const folder = mkdtempSync(join(tmpdir(), 'adel-bench-'));
  try {
    await reportBatches(`${readFileSync(path, 'utf8').trimEnd()}\n`, options, folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

void main(process.argv.slice(2));
