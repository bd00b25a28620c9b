import type { Command } from 'commander';
import { counted } from '../../../shared/src/counted';
import { printable } from '../../../shared/src/printable';
import { SkipReport } from '../app/skip-report';
import type { ClusterOptions } from '../app/cluster-index';
import type { BuildOptions, Manifest } from '../app/index-admin';
import { REMOTE_STORES } from '../app/option-values';
import { repeatable } from './options';
import { cancellable } from './progress';

interface Options extends ClusterOptions {
  mapping?: string;
  language?: string[];
  fetchContexts?: boolean;
}

/** Runs a build with a progress bar and Ctrl-C, and says what came of it. */
export async function runBuild(name: string, run: (options: BuildOptions) => Promise<Manifest>): Promise<void> {
  await cancellable(async (signal, bar) => {
    const report = new SkipReport((message) => {
      bar.clear();
      console.error(printable(message));
    });
    const { onSkip, onNotice } = report;
    const { info } = await run({ signal, onSkip, onNotice, onProgress: ({ stage, share }) => bar.show(stage, share) });
    report.finish();
    bar.clear();
    const skips = report.skipped > 0 ? ` Lines skipped: ${report.skipped.toLocaleString('en')}.` : '';
    const { entities, names } = info.counts;
    console.log(`Built "${name}": ${counted(entities, 'entity', 'entities')}, ${counted(names, 'name')}.${skips}`);
  });
}

async function build(name: string, sources: string[], options: Options, command: Command): Promise<void> {
  const { mapping, language, fetchContexts } = options;
  if (options.fullText && !REMOTE_STORES.some(({ type }) => options[type]))
    command.error(`error: --full-text needs ${REMOTE_STORES.map(({ type }) => `--${type}`).join(' or ')}`);
  const buildNamedIndex = (await import('../app/cluster-index')).clusterBuilder(options);
  const languages = language?.flatMap((list) => list.split(',')).map((tag) => tag.trim());
  await runBuild(name, (run) => buildNamedIndex(name, sources, { ...run, mapping, languages, fetchContexts }));
}

export function defineIndexBuild(index: Command): void {
  const command = index
    .command('build')
    .description('build or replace an index')
    .argument('<name>', 'what to call the index')
    .argument('<source...>', 'files, folders of files, or SPARQL URLs')
    .option('--mapping <file>', 'say which properties or columns hold names, descriptions and types')
    .option(
      '--language <tags>',
      'the languages to keep, the preferred one first, such as de,en (default: en)',
      repeatable,
    )
    .option('--fetch-contexts', 'let JSON-LD files fetch their contexts from the web');
  for (const { type, remote } of REMOTE_STORES)
    command.option(`--${type} <url>`, `build it in ${remote.label}; separate several nodes with commas`, repeatable);
  command.option('--full-text', 'on a cluster, also search descriptions for names').action(build);
}
