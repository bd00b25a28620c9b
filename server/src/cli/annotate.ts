import { type Command, Option } from 'commander';
import colours from 'picocolors';
import { write } from '../formats/terminal-writer';
import { type LinkingOptions, numberFrom, withLinkingOptions } from './options';

interface Options extends LinkingOptions {
  format: string;
  minConfidence?: number;
  candidates?: number;
  explain?: boolean;
}

async function annotate(paths: string[], options: Options): Promise<void> {
  const [{ openAnnotator }, { readText }, { readJsonLines }] = await Promise.all([
    import('../app/factory'),
    import('../app/text-files'),
    import('../formats/jsonl-reader'),
  ]);
  const annotator = await openAnnotator(options);
  for (const path of paths) {
    const source = readText(path);
    const documents = path.endsWith('.jsonl')
      ? readJsonLines(source, path)
      : [{ id: path, text: source, language: path.endsWith('.md') ? ('markdown' as const) : undefined }];
    for (const { id, text, language } of documents) {
      const document = { id, text, mentions: await annotator.annotate({ text, language }, options) };
      process.stdout.write(
        options.format === 'jsonl'
          ? `${JSON.stringify(document)}\n`
          : write(document, { colour: colours.isColorSupported }),
      );
    }
  }
}

export function defineAnnotate(program: Command): void {
  withLinkingOptions(program.command('annotate'))
    .description('find and link the names in documents')
    .argument('<input...>', 'files')
    .addOption(new Option('--format <format>').choices(['text', 'jsonl']).default('text'))
    .option('--min-confidence <p>', 'leave a link that is less sure than this as NIL', numberFrom(0, 1, false))
    .option('--candidates <n>', "add each name's best candidates", numberFrom(1, 30, true))
    .option('--explain', 'say why each link won')
    .action(annotate);
}
