import { AdelError } from '../../../shared/src/errors';
import { printable } from '../../../shared/src/printable';
import { readConll } from '../formats/conll-reader';
import { readJsonLines } from '../formats/jsonl-reader';
import { readNif, readSameAs } from '../formats/nif-reader';
import { READERS } from '../formats/readers';
import type { GoldDocument } from '../knowledge/gold';
import { SkipReport } from './skip-report';
import { readText } from './text-files';

const GOLD_READERS: readonly [RegExp, (text: string, name: string, report: SkipReport) => GoldDocument[]][] = [
  [READERS.jsonl.extensions, readJsonLines],
  [READERS.nif.extensions, (text, name, { onSkip }) => readNif(text, name, true, onSkip)],
  [READERS.conll.extensions, readConll],
  // Gold is never plain text, and corpora often publish their CoNLL under these names.
  [/\.(?:tsv|txt)$/i, readConll],
];

/** Mentions that are skipped are reported on standard error. */
export function readGold(paths: readonly string[]): GoldDocument[] {
  return paths.flatMap((path) => {
    const text = readText(path);
    const reader = GOLD_READERS.find(([pattern]) => pattern.test(path))?.[1];
    if (!reader) throw new AdelError(`${path}: expected JSON Lines (.jsonl), NIF (.ttl) or CoNLL (.conll).`);
    const report = new SkipReport((message) => console.error(printable(message)));
    const documents = reader(text, path, report);
    report.finish();
    if (documents.length === 0) throw new AdelError(`${path}: it has no documents.`);
    return documents;
  });
}

export function readSameAsFile(path: string | undefined): [string, string][] {
  return path === undefined ? [] : readSameAs(readText(path), path);
}
