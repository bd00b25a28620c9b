import { constants } from 'node:os';
import { type Command, Option } from 'commander';
import colours from 'picocolors';
import { MOST_CANDIDATES } from '../../../shared/src/annotation';
import { counted } from '../../../shared/src/counted';
import { printable } from '../../../shared/src/printable';
import type { BatchOptions, Input } from '../app/batch/run';
import { READER_NAMES, type ReaderName, readerNamed } from '../formats/readers';
import { FORMAT_NAMES, formatNamed } from '../formats/writers';
import { numberFrom, withLinkingOptions, withJobsOption } from './options';
import { ProgressBar } from './progress';

interface Options extends BatchOptions {
  readonly inputFormat?: ReaderName;
}

const LOG_INTERVAL_MS = 10_000;

function wrongUsage(inputs: readonly Input[], options: Options): string | undefined {
  const { format, out, overwrite, links, givenSpans } = options;
  if (overwrite && out === undefined) return '--overwrite needs --out DIR';
  if (links && format !== 'markdown') return '--links needs --format markdown';
  const plain = inputs.find(({ reader }) => !readerNamed(reader).isCorpus);
  if (givenSpans && plain) return `--given-spans needs JSON Lines, NIF or CoNLL, and ${plain.path} is none of them`;
  if (formatNamed(format).isSingle && out === undefined && (inputs.length > 1 || !plain))
    return `--format ${format} writes a file for each document, so several documents need --out DIR`;
}

/** A bar where it will not run into the results, and in a log a line now and then. */
function progressOn(bar: ProgressBar, { out }: Options): (documents: number, share: number | undefined) => void {
  let shownAt = Date.now();
  return (documents, share) => {
    const { isTTY } = process.stderr;
    if ((out === undefined && process.stdout.isTTY) || Date.now() - shownAt < (isTTY ? 100 : LOG_INTERVAL_MS)) return;
    shownAt = Date.now();
    if (share !== undefined)
      bar.show(`${isTTY ? '' : `${Math.floor(share * 100)}% `}${counted(documents, 'document')}`, share);
    else process.stderr.write(isTTY ? `\r${counted(documents, 'document')}` : `${counted(documents, 'document')}…\n`);
  };
}

async function annotate(paths: string[], options: Options, command: Command): Promise<void> {
  if (paths.length === 0 && process.stdin.isTTY) command.error('error: name a file, a folder, or - for standard input');
  const { listInputs, runBatch } = await import('../app/batch/run');
  const bar = new ProgressBar();
  const onError = (message: string): void => {
    bar.clear();
    console.error(`adel: ${printable(message)}`);
    process.exitCode = 1;
  };
  const inputs = listInputs(paths.length > 0 ? paths : ['-'], options, onError);
  if (inputs.length === 0) return;
  const mistake = wrongUsage(inputs, options);
  if (mistake) command.error(`error: ${printable(mistake)}`);

  const { out } = options;
  // Leaving by `exit` lets the batch remove the file that it has half written.
  for (const signal of out === undefined ? [] : (['SIGINT', 'SIGTERM'] as const))
    process.once(signal, () => process.exit(128 + constants.signals[signal]));
  const colour =
    out === undefined && colours.isColorSupported && (process.stdout.isTTY || 'FORCE_COLOR' in process.env);
  const listener = { onError, onProgress: progressOn(bar, options) };
  const documents = await runBatch(inputs, { ...options, colour }, listener).finally(() => bar.clear());
  if (out !== undefined) console.error(`Wrote ${counted(documents, 'document')} to the folder "${printable(out)}".`);
}

export function defineAnnotate(program: Command): void {
  withJobsOption(withLinkingOptions(program.command('annotate')))
    .description('find and link the names in documents')
    .argument('[input...]', 'Markdown, text, JSON Lines, NIF or CoNLL files, folders, or - for standard input')
    .addOption(new Option('--format <format>', 'what to write').choices(FORMAT_NAMES).default('text'))
    .addOption(new Option('--input-format <format>', "what to read, if not by the file's name").choices(READER_NAMES))
    .option('--out <dir>', 'write a file for each input in this folder')
    .option('--overwrite', 'let --out replace inputs, and the files beside them')
    .option('--given-spans', 'link the spans that a corpus gives, instead of finding names')
    .option('--candidates <n>', "add each name's best candidates", numberFrom(1, MOST_CANDIDATES, true))
    .option('--explain', 'say why each link won')
    .addOption(
      new Option('--links <which>', 'the mentions to link in Markdown (default: all)').choices(['first', 'all']),
    )
    .action(annotate);
}
