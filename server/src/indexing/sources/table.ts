import { parse } from 'csv-parse/sync';
import { AdelError } from '../../../../shared/src/errors';
import { type Mapping, type Meaning, type Use, USES } from './mapping';

const DELIMITERS = [',', '\t', ';', '|'];
const MOST_ROWS_ABOVE_HEADER = 30;

/** Headers without case, punctuation or a plural ending. Of several for the name or the link, the earliest wins. */
const HEADERS: Partial<Record<Use, string>> = {
  label: `term preferredterm preflabel preferredlabel preferredname glossaryterm businessterm termname name fullname label
    title concept entity entityname entry headword word phrase keyword expression item longform fullform expansion standfor`,
  alias: `alias aliase othername alsoknowna aka alsocalled synonym altlabel altname alternativename alternatename
    alternative alternativelabel alternativeterm alternateterm otherterm variant variation spelling nickname abbreviation
    abbrev abbr acronym shortname shortform formername usedfor usefor plural`,
  description: `definition description meaning explanation summary gloss desc def shortdescription whatitmean scopenote
    abstract about detail comment note`,
  link: `link url uri iri href hyperlink website webpage web homepage page path file wiki wikipedia doc documentation
    moreinfo moreinformation readmore learnmore`,
  type: 'type entitytype kind class category',
  sameAs: 'samea',
};

function plain(header: string): string {
  return header
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '')
    .replace(/s$/, '');
}

const KNOWN = new Map(
  USES.flatMap(
    (use) => HEADERS[use]?.split(/\s+/).map((header, rank): [string, Meaning] => [header, { use, rank }]) ?? [],
  ),
);

function meaningOf(header: string, mapping: Mapping): Meaning | undefined {
  if (header.length > 100) return undefined;
  const mapped = USES.find((use) => mapping[use]?.some((name) => plain(name) === plain(header)));
  if (mapped) return { use: mapped, rank: -1 };
  // "Link (optional)", "Term / Acronym", "Synonym 2", "Wiki URL".
  const first = plain(header.replace(/(?:\s*[(/]| or | and | & ).*|\d+$/s, ''));
  return (
    KNOWN.get(plain(header)) ??
    KNOWN.get(first) ??
    (/[ _](?:url|link)$/i.test(header) ? { use: 'link', rank: 99 } : undefined)
  );
}

/** The headers that a mapping names and a table lacks. A name with a colon may be a property of another source. */
export function missingHeaders({ columns }: Table, mapping: Mapping): string[] {
  const headers = columns.map(({ header }) => plain(header));
  return USES.flatMap((use) => mapping[use] ?? []).filter(
    (name) => !name.includes(':') && !headers.includes(plain(name)),
  );
}

export interface Row {
  /** Where it starts. */
  readonly line: number;
  readonly cells: readonly string[];
}

export interface TableColumn {
  readonly header: string;
  readonly use: Use | undefined;
  readonly rank: number;
}

/** A glossary as a spreadsheet saves it. Exactly one of its columns is the `label`. */
export interface Table {
  readonly delimiter: string;
  readonly columns: readonly TableColumn[];
  /** The filled rows above and below the header. */
  readonly above: readonly Row[];
  readonly rows: readonly Row[];
}

/** The filled rows, and the line of a quote that is never closed. */
function rowsOf(text: string, delimiter: string, limit?: number): { rows: Row[]; openQuote?: number } {
  const rows: Row[] = [];
  let line = 1;
  const take = (cells: string[]): null => {
    if (cells.some((cell) => cell.trim() !== '')) rows.push({ line, cells: cells.map((cell) => cell.trim()) });
    line += cells.join('').split('\n').length;
    return null;
  };
  try {
    const lenient = { relax_quotes: true, relax_column_count: true, ltrim: delimiter !== '\t' };
    parse(text, { ...lenient, delimiter, record_delimiter: '\n', to_line: limit, on_record: take });
    return { rows };
  } catch {
    return { rows, openQuote: line };
  }
}

/** The columns that a row names, if it is a header. */
function columnsOf({ cells }: Row, mapping: Mapping): TableColumn[] | undefined {
  const columns = cells.slice(0, cells.findLastIndex(Boolean) + 1).map((header) => {
    const { use, rank = 0 } = meaningOf(header, mapping) ?? {};
    return { header, use, rank };
  });
  const best = (use: Use): TableColumn | undefined =>
    columns.filter((column) => column.use === use).sort((a, b) => a.rank - b.rank)[0];
  // "Product, Description" and "Acronym, Meaning" are glossaries too.
  const first = columns.find(({ header }) => header !== '' && !/^(?:#|id|no\.?|nr\.?|number|key)$/i.test(header));
  const isFirstFree = first && (first.use ?? 'alias') === 'alias' && columns.some(({ use }) => use !== undefined);
  const label = best('label') ?? (isFirstFree ? first : undefined);
  if (!label || (mapping.label?.length && label.rank >= 0)) return undefined;
  // Beside "Name", a "Title" is more often a job than another name.
  for (const column of columns)
    if (column.use === 'label')
      column.use = /^(?:title|item|keywords?|label)$/i.test(column.header) ? undefined : 'alias';
  return columns.map((column) => (column === label ? { ...column, use: 'label' } : column));
}

/** Finds the separator and the header row: those that give the most headers that it knows. */
export function parseTable(source: string, path: string, mapping: Mapping = {}): Table {
  const text = source.replace(/\r\n?/g, '\n');
  let best: { delimiter: string; at: number; columns: TableColumn[]; score: number } | undefined;
  for (const delimiter of DELIMITERS) {
    for (const [at, row] of rowsOf(text, delimiter, 200).rows.slice(0, MOST_ROWS_ABOVE_HEADER).entries()) {
      const columns = columnsOf(row, mapping);
      if (!columns) continue;
      const known = columns.filter(({ header }) => meaningOf(header, mapping)).length;
      // A title such as "Terms" gives way to a wider row below it.
      const score = known + (columns.length > 1 ? 0.5 : 0);
      if (score > (best?.score ?? 0)) best = { delimiter, at, columns, score };
    }
  }
  if (!best) {
    const wanted = mapping.label?.length
      ? `"${mapping.label.join('" or "')}", as the mapping says`
      : '"Term" or "Name"';
    throw new AdelError(
      `${path}:1: ${text.trim() ? `no header row. Head the column of names ${wanted}` : 'the file is empty'}.`,
    );
  }
  const { delimiter, at, columns } = best;
  const { rows, openQuote } = rowsOf(text, delimiter);
  if (openQuote) throw new AdelError(`${path}:${openQuote}: a quote in this row is never closed.`);
  const header = rows[at].cells.join('\n');
  return {
    delimiter,
    columns,
    above: rows.slice(0, at),
    rows: rows.slice(at + 1).filter(({ cells }) => cells.join('\n') !== header),
  };
}
