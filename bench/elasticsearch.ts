// Times `adel index build` and `adel annotate` on the embedded store, on one Elasticsearch node and on three.
// Run `npm run build` and `.ci/elasticsearch --install` first.
//   tsx bench/elasticsearch.ts [SOURCE...]     by default, the starter's described entities
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text as readAll } from 'node:stream/consumers';
import { packagePath } from '../shared/src/package-root';
import { type Nodes, startNodes } from '../test/services/elasticsearch-nodes';
import { sampleCorpus, sampleDump } from '../test/services/sample-dump';

/** The best counts: Java is slow until it has warmed up. Each is a new process, so ADEL's own caches start empty. */
const RUNS = 4;

interface Run {
  readonly seconds: number;
  readonly output: string;
}

async function adel(args: string[], env: Record<string, string>): Promise<Run> {
  const start = performance.now();
  const child = spawn(process.execPath, [packagePath('dist/cli.mjs'), ...args], { env: { ...process.env, ...env } });
  const [output, errors] = await Promise.all([readAll(child.stdout), readAll(child.stderr), once(child, 'exit')]);
  if (child.exitCode !== 0) throw new Error(errors);
  return { seconds: (performance.now() - start) / 1000, output };
}

async function searchShares({ client }: Nodes): Promise<string> {
  const { nodes } = await client.nodes.stats({ metric: 'indices' });
  const counts = Object.values(nodes).map(({ indices }) => indices?.search?.query_total ?? 0);
  const total = counts.reduce((sum, count) => sum + count);
  return counts.map((count) => `${Math.round((100 * count) / total)}%`).join(' ');
}

async function measure(given: string[], home: string): Promise<void> {
  const [corpus, dump, lines] = [join(home, 'corpus.jsonl'), join(home, 'dump.nt'), sampleCorpus()];
  writeFileSync(corpus, lines.join(''));
  if (given.length === 0) writeFileSync(dump, sampleDump(1));
  const sources = given.length > 0 ? given : [dump];
  const words = lines.flatMap((line) => (JSON.parse(line) as { text: string }).text.match(/\S+/g) ?? []).length;
  const row = (...cells: string[]): void =>
    console.log(
      cells
        .map((cell) => cell.padEnd(16))
        .join('')
        .trimEnd(),
    );
  let embedded: Run | undefined;
  for (const count of [0, 1, 3]) {
    const nodes = count > 0 ? await startNodes(count) : undefined;
    try {
      const env = { ...nodes?.env, ADEL_HOME: join(home, `${count}`) };
      const where = nodes ? ['--elasticsearch', nodes.urls.join(',')] : [];
      const build = await adel(['index', 'build', 'bench', ...sources, ...where], env);
      const runs: Run[] = [];
      while (runs.length < RUNS)
        runs.push(await adel(['annotate', corpus, '--index', 'bench', '--format', 'jsonl'], env));
      const [best] = runs.sort((a, b) => a.seconds - b.seconds);
      if (!embedded) {
        embedded = best;
        console.log(`${build.output}${lines.length} documents, ${words} words\n`);
        row('Store', 'Build', 'Words a second', 'Of embedded', 'Searches by node');
      }
      if (best.output !== embedded.output) throw new Error("The cluster's results differ from the embedded index's.");
      row(
        nodes ? `Nodes: ${count}` : 'Embedded',
        `${build.seconds.toFixed(1)} s`,
        Math.round(words / best.seconds).toLocaleString('en'),
        (embedded.seconds / best.seconds).toFixed(2),
        nodes ? await searchShares(nodes) : '',
      );
    } finally {
      await nodes?.stop();
    }
  }
}

const home = mkdtempSync(join(tmpdir(), 'adel-bench-'));
void measure(process.argv.slice(2), home).finally(() => rmSync(home, { recursive: true }));
