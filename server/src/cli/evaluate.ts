import { type Command, Option } from 'commander';
import { MOST_CANDIDATES } from '../../../shared/src/annotation';
import { counted } from '../../../shared/src/counted';
import { printable } from '../../../shared/src/printable';
import type { EvaluateOptions, Evaluation, Mistake, Share } from '../app/evaluate';
import { METHOD_PARTS } from '../app/option-values';
import { withLinkingOptions } from './options';

const CONTEXT = 40;

const percent = (share: number): string => (share * 100).toFixed(1);

function describeMistake({ kind, document: { id, text }, start, end, expected, found, confidence }: Mistake): string {
  const context = `${text.slice(Math.max(0, start - CONTEXT), start)}[[${text.slice(start, end)}]]${text.slice(end, end + CONTEXT)}`;
  const link = (uri: string | null | undefined): string => (uri === undefined ? '-' : (uri ?? 'NIL'));
  return [kind, `${id}@${start}`, context, link(expected), link(found), String(confidence ?? '')]
    .map(printable)
    .join('\t');
}

function report(evaluation: Evaluation, isOwn: boolean): string[] {
  const row = (cells: string[]): string =>
    cells.map((cell, i) => (i === 0 ? cell.padEnd(14) : cell.padStart(10))).join('');
  const share = (label: string, { count, of }: Share): string[] =>
    of === 0 ? [] : [`${label}: ${percent(count / of)}% (${count} of ${of})`];
  return [
    `${counted(evaluation.documents, 'document')}, ${counted(evaluation.mentions, 'gold mention')}`,
    '',
    row(['', 'Precision', 'Recall', 'F1']),
    ...Object.entries(evaluation.scores).map(([name, { precision, recall, f1 }]) =>
      row([name, ...[precision, recall, f1].map(percent)]),
    ),
    '',
    ...share('Gold links whose entity the index holds', evaluation.held),
    ...share('Gold links whose entity the index describes', evaluation.described),
    ...(isOwn ? share(`Candidate recall at ${MOST_CANDIDATES}, of those held`, evaluation.candidateRecall) : []),
    ...share('Right among links with confidence 0.9 or more', evaluation.confident),
  ];
}

export function defineEvaluate(program: Command): void {
  withLinkingOptions(program.command('evaluate'))
    .description('score ADEL, or another system, against gold documents')
    .argument('<gold...>', 'JSON Lines, NIF or CoNLL files')
    .option('--predictions <file>', "score this output instead of ADEL's own")
    .option('--same-as <file>', 'RDF with owl:sameAs statements between URIs that count as equal')
    .option('--given-spans', "link the gold's own spans instead of finding them")
    .addOption(new Option('--without <part...>', 'switch parts of the method off').choices(METHOD_PARTS))
    .option('--errors', 'first list each error: kind, place, context, expected link, link found, confidence')
    .action(async (paths: string[], options: EvaluateOptions & { errors?: boolean }) => {
      const evaluation = await (await import('../app/evaluate')).evaluateFiles(paths, options);
      const mistakes = options.errors ? [...evaluation.mistakes.map(describeMistake), ''] : [];
      console.log([...mistakes, ...report(evaluation, options.predictions === undefined)].join('\n'));
    });
}
