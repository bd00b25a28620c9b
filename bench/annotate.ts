// Times the start of the command line, and how a batch scales with cores and with size. Linux only. Build first.
//   tsx bench/annotate.ts CORPUS.jsonl [--index NAME]
import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { packagePath } from '../shared/src/package-root';
import { median } from './median';

const CLI = packagePath('dist/cli.mjs');
/** In characters. */
const LONG_TEXT = 4_000_000;
const REPORT_MEMORY = 'data:text/javascript,process.on("exit",()=>console.log(process.resourceUsage().maxRSS))';

async function run(command: string, ...args: string[]): Promise<{ seconds: number; output: string }> {
  const start = performance.now();
  const { stdout } = await promisify(execFile)(command, args);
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
    for (let round = 0; round < 11; round++) times.push((await run(process.execPath, ...args)).seconds * 1000);
    console.log(`${name}: ${Math.round(median(times))} ms`);
  }
}

async function reportBatches(corpus: string, options: string[], folder: string): Promise<void> {
  const annotate = async (copies: number, cores: number[]): Promise<number> => {
    // The collector and the compiler have threads of their own, which would borrow an idle core.
    const node = ['--cpu-list', cores.join(), process.execPath, '--import', REPORT_MEMORY];
    const input = join(folder, `${copies}.jsonl`);
    const args = ['annotate', input, '--format', 'jsonl', '--out', join(folder, `out-${cores[0]}`), ...options];
    const { seconds, output } = await run('taskset', ...node, CLI, ...args);
    const megabytes = Math.round(Number(output.trim().split('\n').at(-1)) / 1000);
    console.log(
      `  ${copies} × the corpus on core ${cores.join(' and ')}: ${seconds.toFixed(1)} s, ${megabytes} MB of memory`,
    );
    return seconds;
  };
  const [small, large] = [1, 10];
  for (const copies of [small, large]) writeFileSync(join(folder, `${copies}.jsonl`), corpus.repeat(copies));
  const [smallOnOne, onOne, onTwo] = [
    await annotate(small, [0]),
    await annotate(large, [0]),
    await annotate(large, [0, 1]),
  ];
  const apart = Math.max(...(await Promise.all([annotate(small, [0]), annotate(small, [1])])));
  console.log(`Ten times the input takes ${(onOne / smallOnOne).toFixed(1)} times as long.`);
  console.log(`Two cores do ${(onOne / onTwo).toFixed(2)} times the work of one.`);
  console.log(`Two processes side by side do ${((2 * smallOnOne) / apart).toFixed(2)} times the work of one.`);
}

/** The corpus's text as one Markdown document, and as one paragraph, each beside a tenth of itself. */
async function reportLengths(corpus: string, options: string[], folder: string): Promise<void> {
  const texts = corpus
    .trim()
    .split('\n')
    .map((line) => (JSON.parse(line) as { text: string }).text);
  const shapes = { document: texts.join('\n\n'), paragraph: texts.join(' ').replace(/\s+/g, ' ') };
  for (const [name, text] of Object.entries(shapes)) {
    const seconds: number[] = [];
    for (const length of [LONG_TEXT / 10, LONG_TEXT]) {
      const input = join(folder, `${name}.md`);
      writeFileSync(input, text.slice(0, length));
      seconds.push(
        (await run(process.execPath, CLI, 'annotate', input, '--out', join(folder, 'out'), ...options)).seconds,
      );
    }
    console.log(`A ${name} ten times as long takes ${(seconds[1] / seconds[0]).toFixed(1)} times as long.`);
  }
}

async function main([path, ...options]: string[]): Promise<void> {
  if (!path) throw new Error('Give a corpus in JSON Lines.');
  await reportStart(options);
  const folder = mkdtempSync(join(tmpdir(), 'adel-bench-'));
  try {
    const corpus = `${readFileSync(path, 'utf8').trimEnd()}\n`;
    await reportBatches(corpus, options, folder);
    await reportLengths(corpus, options, folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

void main(process.argv.slice(2));
