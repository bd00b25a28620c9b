// Runs every benchmark in turn. Run `npm run build` first.
//   npm run bench -- DATA [REFERENCE_INDEX]
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packagePath } from '../shared/src/package-root';
import { news, writeCorpus } from './corpora';

function run(name: string, ...args: string[]): void {
  console.log(`\n== ${name}`);
  execFileSync(process.execPath, [...process.execArgv, packagePath(`bench/${name}.ts`), ...args], { stdio: 'inherit' });
}

function main([data, reference]: string[]): void {
  if (!data) throw new Error('Give the data folder, and perhaps the name of the reference index.');
  const index = reference ? ['--index', reference] : [];
  const folder = mkdtempSync(join(tmpdir(), 'adel-bench-'));
  try {
    run('throughput', data, '--corenlp', ...index);
    run('annotate', writeCorpus(folder, { texts: news() }));
    run('service', join(data, 'linking/oke2017-scenario-b.ttl'), '--profile', 'oke1', ...index);
    run('editor');
    run('build', join(data, 'dbpedia-sample'), join(data, 'dbpedia-tail'));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

main(process.argv.slice(2));
