import { fstatSync, readdirSync, type Stats, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { AdelError } from '../../../../shared/src/errors';
import { type ReaderName, readerOfPath } from '../../formats/readers';
import { fileError } from '../text-files';

export const STANDARD_INPUT = '-';

export interface Input {
  readonly path: string;
  readonly reader: ReaderName;
  /** In bytes. A pipe has none. */
  readonly size: number | undefined;
  /** The folder that the user named, or the file's own. */
  readonly root: string;
  /** Whether it was found in a folder, and not named itself. */
  readonly isFound: boolean;
}

// Made on first use, since that takes as long as annotating a note.
let collator: Intl.Collator | undefined;

function isSameFile(a: Stats, b: Stats | undefined): boolean {
  return a.ino !== 0 && a.ino === b?.ino && a.dev === b.dev;
}

/**
 * The files that some paths name. A folder gives its documents, apart from hidden ones, node_modules, linked folders
 * and this run's own output. A path that cannot be read is reported, and the others go on.
 */
export function listInputs(
  paths: readonly string[],
  { inputFormat, out }: { inputFormat?: ReaderName; out?: string },
  report: (message: string) => void,
): Input[] {
  const inputs: Input[] = [];
  const output = out === undefined ? fstatSync(1) : statSync(out, { throwIfNoEntry: false });

  if (out !== undefined && output?.isFile()) throw new AdelError(`${out} is a file, and --out takes a folder.`);

  const attempt = (path: string, work: () => void): void => {
    try {
      work();
    } catch (error) {
      report((error instanceof AdelError ? error : fileError(path, error)).message);
    }
  };
  const add = (path: string, stats: Stats, folder?: string): void => {
    const reader = inputFormat ?? readerOfPath(path) ?? 'text';
    const root = folder ?? dirname(resolve(path));
    inputs.push({ path, reader, size: stats.isFile() ? stats.size : undefined, root, isFound: folder !== undefined });
  };
  const walk = (folder: string, root: string): void => {
    const order = (collator ??= new Intl.Collator('en', { numeric: true }));
    for (const entry of readdirSync(folder, { withFileTypes: true }).sort((a, b) => order.compare(a.name, b.name))) {
      if (/^(?:\.|node_modules$)/.test(entry.name) || !(entry.isDirectory() || readerOfPath(entry.name))) continue;
      const path = join(folder, entry.name);
      attempt(path, () => {
        const stats = statSync(path);
        if (isSameFile(stats, output)) return;
        if (entry.isDirectory()) walk(path, root);
        else if (stats.isFile()) add(path, stats, root);
      });
    }
  };

  for (const path of paths) {
    attempt(path, () => {
      const stats = path === STANDARD_INPUT ? fstatSync(0) : statSync(path);
      const before = inputs.length;
      if (stats.isDirectory()) walk(path, resolve(path));
      else if (stats.isFile() && isSameFile(stats, output)) throw new AdelError(`${path}: it is also the output.`);
      else add(path, stats);
      if (inputs.length === before)
        throw new AdelError(`${path}: it has no Markdown, text, JSON Lines, NIF or CoNLL files.`);
    });
  }
  return inputs;
}
