import type { Command } from 'commander';
import { counted } from '../../../shared/src/counted';
import type { TrainOptions } from '../app/train';
import { numberFrom, withIndexAndProfile } from './options';
import { cancellable } from './progress';

export function defineTrain(program: Command): void {
  withIndexAndProfile(program.command('train'))
    .description('fit the recogniser and the linker to your own gold, and write a profile')
    .argument('[gold...]', 'JSON Lines, NIF or CoNLL files in which every name is marked')
    .requiredOption('--out <file>', 'the profile to write, such as team.json; its weights go beside it')
    .option('--choices <document...>', 'also learn from these documents, as your saved choices correct them')
    .option('--same-as <file>', 'RDF with owl:sameAs statements between URIs that count as equal')
    .option('--seed <n>', 'the seed of the random order (default: 1)', numberFrom(0, 2 ** 31 - 1, true))
    .option('--overwrite', 'replace the profile if it exists')
    .action(async (paths: string[], options: TrainOptions, command: Command) => {
      if (paths.length === 0 && !options.choices) command.error('error: give gold files, or documents with --choices');
      const { train } = await import('../app/train');
      const { documents, mentions } = await cancellable((signal, bar) =>
        train(paths, { ...options, signal, onProgress: (stage, share) => bar.show(stage, share) }),
      );
      const gold = `${counted(mentions, 'mention')} in ${counted(documents, 'document')}`;
      console.log(`Trained on ${gold}. Use it with --profile ${options.out}`);
    });
}
