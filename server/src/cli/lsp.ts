import { type Command, Option } from 'commander';

export function defineLsp(program: Command): void {
  program
    .command('lsp')
    .description('start the language server for an editor')
    .option('--stdio', 'talk over standard input and output (the only transport)')
    .addOption(new Option('--clientProcessId <pid>').hideHelp())
    .action(async () => {
      await import('../lsp/main');
    });
}
