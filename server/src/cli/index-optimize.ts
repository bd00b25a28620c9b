import { type Command, Option } from 'commander';
import { printable } from '../../../shared/src/printable';
import type { ColumnTrial, Optimized, OptimizeOptions } from '../app/optimize';

function report(
  { pairs, held, every, before, after, storedIn, searchesLabels }: Optimized,
  isDryRun = false,
): string[] {
  const row = (label: string, ...cells: string[]): string =>
    label.padEnd(13) + cells.map((cell) => cell.padStart(12)).join('');
  const trial = (label: string, { columns, covered, milliseconds }: ColumnTrial): string =>
    row(
      label,
      `${columns.length}`,
      `${covered}`,
      `${((100 * covered) / held).toFixed(1)}%`,
      `${milliseconds.toFixed(1)} ms`,
    );
  const unstored = isDryRun
    ? 'Nothing was stored.'
    : 'The starter cannot be changed. Add --as NAME to store this in a copy.';
  return [
    `Gold pairs of mention and entity: ${pairs}. The index holds the entity of ${held}.`,
    '',
    row('', 'Columns', 'Covered', 'Coverage', 'Query time'),
    trial('Every column', every),
    trial('Before', before),
    trial('After', after),
    '',
    `Kept: ${printable(after.columns.join(', '))}`,
    ...(searchesLabels ? [] : ['This gold needs no label, so an entity that has only a label will not be found.']),
    storedIn ? `Stored in "${storedIn}". To undo it: adel index optimize ${storedIn} --undo` : unstored,
  ];
}

export function defineIndexOptimize(index: Command): void {
  index
    .command('optimize')
    .alias('optimise')
    .description("search only the fewest columns that find a gold standard's entities")
    .argument('<name>')
    .argument('[gold...]', 'JSON Lines or NIF files')
    .option('--as <name>', 'store the result in a copy of the index')
    .option('--dry-run', 'measure, and store nothing')
    .addOption(new Option('--undo', 'search every column of names again').conflicts(['as', 'dryRun']))
    .action(async (name: string, gold: string[], options: OptimizeOptions & { undo?: boolean }, command: Command) => {
      if (gold.length > 0 === Boolean(options.undo)) command.error('error: give either gold files or --undo');
      const { optimizeIndex, setSearchColumns } = await import('../app/optimize');
      if (options.undo) {
        await setSearchColumns(name);
        console.log(`"${name}" searches every column of names again.`);
      } else console.log(report(await optimizeIndex(name, gold, options), options.dryRun).join('\n'));
    });
}
