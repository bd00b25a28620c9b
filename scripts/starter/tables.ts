import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';
import { packagePath } from '../../shared/src/package-root';

export const CORE_FOLDER = packagePath('server/data/starter/core');
const TAIL = packagePath('server/data/starter/tail.tsv.br');
export const CORE_HEADER = 'title\tclass\tdescription\tnames\tfame\trelated';

/** A described entity. */
export interface CoreRow {
  file: string;
  line: number;
  title: string;
  class: string;
  description: string;
  names: string[];
  /** From 1 to 9. */
  fame: number;
  related: string[];
}

/** An entity of which only the title is known. */
export interface TailRow {
  title: string;
  /** How many different strings link to it in CrossWikis. */
  strings: number;
  /** Other spellings of its title, and short forms that most often mean it. */
  names: string[];
}

function split(list = ''): string[] {
  return list === '' ? [] : list.split(';');
}

export function coreFiles(): string[] {
  return readdirSync(CORE_FOLDER).sort();
}

export function readCore(): CoreRow[] {
  return coreFiles().flatMap((file) =>
    readFileSync(join(CORE_FOLDER, file), 'utf8')
      .split(/\r?\n/)
      .flatMap((text, i) => {
        if (i === 0 || text === '') return [];
        const [title, name, description, names, fame, related] = text.split('\t');
        return {
          file,
          line: i + 1,
          title,
          class: name,
          description,
          names: split(names),
          fame: Number(fame),
          related: split(related),
        };
      }),
  );
}

export function byTitle(a: { title: string }, b: { title: string }): number {
  return a.title < b.title ? -1 : a.title > b.title ? 1 : 0;
}

export function writeCore(rows: readonly CoreRow[]): void {
  for (const file of new Set(rows.map((row) => row.file))) {
    const lines = rows
      .filter((row) => row.file === file)
      .sort(byTitle)
      .map((row) =>
        [row.title, row.class, row.description, row.names.join(';'), row.fame, row.related.join(';')].join('\t'),
      );
    writeFileSync(join(CORE_FOLDER, file), [CORE_HEADER, ...lines, ''].join('\n'));
  }
}

export function readTail(): TailRow[] {
  return brotliDecompressSync(readFileSync(TAIL))
    .toString()
    .split('\n')
    .slice(1, -1)
    .map((line) => {
      const [title, strings, names] = line.split('\t');
      return { title, strings: Number(strings), names: split(names) };
    });
}

export function writeTail(rows: readonly TailRow[]): void {
  const lines = rows.toSorted(byTitle).map(({ title, strings, names }) => `${title}\t${strings}\t${names.join(';')}`);
  const params = { [constants.BROTLI_PARAM_QUALITY]: 9, [constants.BROTLI_PARAM_LGWIN]: 24 };
  writeFileSync(TAIL, brotliCompressSync(['title\tstrings\tnames', ...lines, ''].join('\n'), { params }));
}

const FORMER = packagePath('server/data/starter/former-titles.tsv');

/** Titles that have become redirects, each with today's title. */
export function readFormerTitles(): Map<string, string> {
  const lines = readFileSync(FORMER, 'utf8').trim().split(/\r?\n/).slice(1);
  return new Map(lines.map((line) => line.split('\t') as [string, string]));
}

export function writeFormerTitles(former: ReadonlyMap<string, string>): void {
  writeFileSync(FORMER, ['former\ttitle', ...[...former].map((pair) => pair.join('\t')).sort(), ''].join('\n'));
}
