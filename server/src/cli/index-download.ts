import { basename } from 'node:path';
import { createInterface } from 'node:readline/promises';
import { Argument, type Command } from 'commander';
import { formatSize } from '../../../shared/src/format-size';
import { printable } from '../../../shared/src/printable';
import type { Dump } from '../app/download';
import { runBuild } from './index-build';

interface Options {
  name?: string;
  mirror?: string;
  yes?: boolean;
  keep?: boolean;
}

async function confirm(question: string): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question(`${question} [y/N] `).catch(() => '');
  terminal.close();
  return /^y/i.test(answer.trim());
}

async function download(dump: Dump, { name = dump, mirror, yes, keep }: Options): Promise<void> {
  const { downloadIndex, planDownload } = await import('../app/download');
  const plan = await planDownload(dump, { mirror, onNotice: (message) => console.error(printable(message)) });
  for (const { path, size } of plan.files)
    console.error(`${(size > 0 ? formatSize(size) : 'unknown').padStart(9)}  ${basename(path)}`);
  const rest = plan.missing < plan.size ? `, of which ${formatSize(plan.missing)} is still missing` : '';
  console.error(`The download is ${formatSize(plan.size)}${rest}. It goes to ${plan.folder}.`);
  if (!yes && plan.missing > 0 && process.stdin.isTTY && !(await confirm('Download it?')))
    throw new Error('Nothing was downloaded.');
  await runBuild(name, (options) => downloadIndex(name, plan, { ...options, keep }));
}

export function defineIndexDownload(index: Command): void {
  index
    .command('download')
    .description('download a knowledge base and index it; run it again to resume')
    .addArgument(new Argument('<dump>', 'the knowledge base').choices(['dbpedia', 'musicbrainz']))
    .option('--name <name>', 'what to call the index (default: as the knowledge base)')
    .option('--mirror <url>', "a server with the same layout as the publisher's")
    .option('--keep', 'keep the downloaded files after the build')
    .option('-y, --yes', 'do not ask before downloading')
    .action(download);
}
