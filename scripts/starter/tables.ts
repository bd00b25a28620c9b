import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';
import { packagePath } from '../../shared/src/package-root';

export const STARTER_FOLDER = packagePath('server/data/starter');
export const TAIL_FILE = 'tail.tsv.br';
export const FORMER_FILE = 'former-titles.tsv';
const DROPPED_FILE = 'dropped-titles.tsv';
const CORE_COLUMNS = ['title', 'class', 'description', 'names', 'fame', 'related'];
const TAIL_COLUMNS = ['title', 'strings', 'names'];
const DROPPED_COLUMNS = ['title', 'reason'];
const FORMER_COLUMNS = ['former', 'title'];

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

export interface Tables {
  core: readonly CoreRow[];
  tail: readonly TailRow[];
  /** Titles that have become redirects, each with today's title. */
  former: ReadonlyMap<string, string>;
}

export function byTitle(a: { title: string }, b: { title: string }): number {
  return a.title < b.title ? -1 : a.title > b.title ? 1 : 0;
}

/** Follows a title through its renamings. A circle ends where it closes. */
export function todaysTitle(title: string, former: Tables['former']): string {
  if (!former.has(title)) return title;
  const seen = new Set<string>();
  let today = title;
  for (; !seen.has(today); today = former.get(today) ?? today) seen.add(today);
  return today;
}

function split(list: string): string[] {
  return list === '' ? [] : list.split(';');
}

function parse<Row>(
  file: string,
  bytes: Uint8Array,
  columns: readonly string[],
  rowOf: (cells: string[], line: number) => Row,
): Row[] {
  const [header, ...lines] = new TextDecoder().decode(bytes).split(/\r?\n/);
  if (header !== columns.join('\t'))
    throw new Error(`${file}:1: the header must be ${columns.join(', ')}, in UTF-8 with tabs between`);
  const rows: Row[] = [];
  for (const [i, text] of lines.entries()) {
    if (text.trim() === '') continue;
    const cells = text.split('\t');
    if (cells.length !== columns.length)
      throw new Error(`${file}:${i + 2}: expected ${columns.length} fields, found ${cells.length}`);
    rows.push(rowOf(cells, i + 2));
  }
  return rows;
}

function format(columns: string[], rows: readonly (string | number)[][]): string {
  return [columns, ...rows].map((cells) => `${cells.join('\t')}\n`).join('');
}

function coreFiles(folder: string): string[] {
  return readdirSync(join(folder, 'core'))
    .filter((file) => file.endsWith('.tsv'))
    .sort();
}

export function readCore(folder = STARTER_FOLDER): CoreRow[] {
  return coreFiles(folder).flatMap((file) =>
    parse(
      `core/${file}`,
      readFileSync(join(folder, 'core', file)),
      CORE_COLUMNS,
      ([title, name, description, names, fame, related], line) => ({
        file,
        line,
        title,
        class: name,
        description,
        names: split(names),
        fame: Number(fame),
        related: split(related),
      }),
    ),
  );
}

export function writeCore(rows: readonly CoreRow[], folder = STARTER_FOLDER): void {
  for (const file of new Set([...coreFiles(folder), ...rows.map((row) => row.file)])) {
    const cells = rows
      .filter((row) => row.file === file)
      .map((row) => [row.title, row.class, row.description, row.names.join(';'), row.fame, row.related.join(';')]);
    writeFileSync(join(folder, 'core', file), format(CORE_COLUMNS, cells));
  }
}

/** Titles of CrossWikis that name no one thing: disambiguation pages, personal names and common nouns. */
export function readDroppedTitles(folder = STARTER_FOLDER): Set<string> {
  return new Set(parse(DROPPED_FILE, readFileSync(join(folder, DROPPED_FILE)), DROPPED_COLUMNS, ([title]) => title));
}

/** Leaves out the dropped titles, so that dropping one needs no new tail. */
export function readTail(folder = STARTER_FOLDER): TailRow[] {
  const dropped = readDroppedTitles(folder);
  const bytes = brotliDecompressSync(readFileSync(join(folder, TAIL_FILE)));
  return parse(TAIL_FILE, bytes, TAIL_COLUMNS, ([title, strings, names]) => ({
    title,
    strings: Number(strings),
    names: split(names),
  })).filter(({ title }) => !dropped.has(title));
}

export function writeTail(rows: readonly TailRow[], folder = STARTER_FOLDER): void {
  const cells = rows.toSorted(byTitle).map(({ title, strings, names }) => [title, strings, names.join(';')]);
  const params = { [constants.BROTLI_PARAM_QUALITY]: 9, [constants.BROTLI_PARAM_LGWIN]: 24 };
  writeFileSync(join(folder, TAIL_FILE), brotliCompressSync(format(TAIL_COLUMNS, cells), { params }));
}

export function readFormerTitles(folder = STARTER_FOLDER): Map<string, string> {
  const former = new Map<string, string>();
  parse(FORMER_FILE, readFileSync(join(folder, FORMER_FILE)), FORMER_COLUMNS, ([old, title], line) => {
    if (former.has(old)) throw new Error(`${FORMER_FILE}:${line}: "${old}" is repeated`);
    former.set(old, title);
  });
  return former;
}

export function writeFormerTitles(former: Tables['former'], folder = STARTER_FOLDER): void {
  writeFileSync(join(folder, FORMER_FILE), format(FORMER_COLUMNS, [...former]));
}

export function readTables(folder = STARTER_FOLDER): Tables {
  return { core: readCore(folder), tail: readTail(folder), former: readFormerTitles(folder) };
}
