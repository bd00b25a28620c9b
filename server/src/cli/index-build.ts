import type { Command } from 'commander';
import { printable } from '../formats/terminal-writer';
import { cancellable } from './progress';

const MOST_SKIPS_SHOWN = 20;

async function build(name: string, sources: string[]): Promise<void> {
  const { buildNamedIndex } = await import('../app/index-admin');
  let skipped = 0;
  const { info } = await cancellable((signal, bar) =>
    buildNamedIndex(name, sources, {
      signal,
      onProgress: ({ stage, share }) => bar.show(stage, share),
      onSkip: (place, line, cause) => {
        if (++skipped > MOST_SKIPS_SHOWN) return;
        bar.clear();
        console.error(printable(`${place}:${line}: skipped: ${cause}`));
      },
    }),
  );
  const count = (value: number): string => value.toLocaleString('en');
  const skips = skipped > 0 ? ` Lines skipped: ${count(skipped)}.` : '';
  console.log(`Built "${name}": ${count(info.counts.entities)} entities, ${count(info.counts.names)} names.${skips}`);
}

export function defineIndexBuild(index: Command): void {
  index
    .command('build')
    .description('build or replace an index')
    .argument('<name>', 'what to call the index')
    .argument('<source...>', 'files, or folders of files')
    .action(build);
}
