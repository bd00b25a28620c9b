import { type Command, Option } from 'commander';
import type { DictionaryOptions } from '../app/dictionary';
import { withIndexAndProfile } from './options';

export function defineDictionary(program: Command): void {
  withIndexAndProfile(program.command('dictionary'))
    .description('list the names of all entities of some types, for the dictionary of a profile')
    .argument('<type...>', 'classes, such as Band, dbo:Band or a whole IRI')
    .addOption(new Option('--endpoint <url>', 'ask a SPARQL endpoint instead of an index').conflicts('index'))
    .option('--language <code>', "the language of the endpoint's labels (default: en)")
    .option('--links', 'give its URI to each name that only one entity has')
    .option('--variants', 'add regular expressions for initials, "The" and punctuation')
    .action(async (types: string[], options: DictionaryOptions, command: Command) => {
      if (options.language && !options.endpoint) command.error('error: --language needs --endpoint');
      const lines = await (await import('../app/dictionary')).makeDictionary(types, options);
      process.stdout.write(`${lines.join('\n')}\n`);
    });
}
