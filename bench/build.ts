// Times an index build, and reports its memory and disk. Run `npm run build` first.
//   tsx bench/build.ts FOLDER...     real dumps, beside `bzip2 -t` on the same files
//   tsx bench/build.ts --share 0.1   a generated dump with that share of English DBpedia's counts; repeat it to compare
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { findSources } from '../server/src/app/sources';
import { buildIndex } from '../server/src/indexing/builder';
import { generateDump } from './generated-dump';

const megabytes = (bytes: number): string => `${Math.round(bytes / 1e6).toLocaleString('en')} MB`;

function sizeOf(folder: string): number {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  return files.reduce((sum, name) => sum + statSync(join(folder, name)).size, 0);
}

async function seconds(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** The build's temporary file has no name, so it is found among the open ones. Linux only. */
function scratchSize(): number {
  if (process.platform !== 'linux') return NaN;
  const open = readdirSync('/proc/self/fd').map((fd) => statSync(`/proc/self/fd/${fd}`, { throwIfNoEntry: false }));
  return Math.max(0, ...open.map((stats) => (stats?.isFile() && stats.nlink === 0 ? stats.size : 0)));
}

/** Returns the processor time, in seconds. */
async function measure(locations: string[], folder: string): Promise<number> {
  const sources = await findSources(locations, {});
  const before = process.cpuUsage();
  let scratch = 0;
  const time = await seconds(async () => {
    const onProgress = ({ share }: { share: number }): void => {
      if (share > 0.99) scratch ||= scratchSize();
    };
    console.log(JSON.stringify((await buildIndex(folder, sources, { onProgress })).info.counts));
  });
  const { user, system } = process.cpuUsage(before);
  const processor = (user + system) / 1e6;
  console.log(`Build: ${time.toFixed(1)} s (${processor.toFixed(1)} s of processor time)`);
  console.log(`Peak memory: ${megabytes(process.resourceUsage().maxRSS * 1024)}`);
  const input = sources.reduce((sum, { size }) => sum + size, 0);
  console.log(`Disk: sources ${megabytes(input)}, temporary ${megabytes(scratch)}, index ${megabytes(sizeOf(folder))}`);
  const packed = sources.map(({ name }) => name).filter((name) => name.endsWith('.bz2'));
  if (packed.length === 0) return processor;
  const baseline = await seconds(() => execFileSync('bzip2', ['-t', ...packed]));
  console.log(`bzip2 -t: ${baseline.toFixed(1)} s, so the build takes ${(time / baseline).toFixed(1)} times as long`);
  return processor;
}

async function inFolder<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), 'adel-bench-'));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function main(): Promise<void> {
  const options = { share: { type: 'string', multiple: true } } as const;
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  if (!values.share && positionals.length === 0) throw new Error('Give folders of dumps, or --share.');
  if (positionals.length > 0) await inFolder((index) => measure(positionals, index));
  let previous: { share: number; time: number } | undefined;
  for (const share of values.share?.map(Number) ?? []) {
    const time = await inFolder((dump) => {
      generateDump(dump, share);
      return inFolder((index) => measure([dump], index));
    });
    if (previous) {
      const [input, cost] = [share / previous.share, time / previous.time].map((ratio) => ratio.toFixed(1));
      console.log(`${input} times the input took ${cost} times the processor time`);
    }
    previous = { share, time };
  }
}

void main();
