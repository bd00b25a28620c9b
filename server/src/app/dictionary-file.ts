import { AdelError } from '../../../shared/src/errors';
import { canonicalUri } from '../../../shared/src/uris';
import type { DictionaryEntry } from '../extract/dictionary';
import { COARSE_TYPE_NAMES } from '../knowledge/types';
import type { Expressions } from './dictionary-expressions';
import { readText } from './text-files';

export const DICTIONARY_FORMAT_VERSION = 1;
const LONGEST_ENTRY = 2000;

const VERSION = /^# ADEL dictionary, format (\d+)/;
const MOST_ROWS_ABOVE_HEADER = 30;
const OTHER_SEPARATOR = new RegExp(
  `^[^\\t]*[,;|] *"?(?:https?://|(?:${COARSE_TYPE_NAMES.join('|')})"?(?:[,;|]|$))[^\\t]*$`,
);

interface Line {
  readonly line: number;
  /** A name or an expression, a type and a URI. */
  readonly fields: readonly string[];
}

function plainLines(text: string, path: string): Line[] {
  const isGenerated = VERSION.test(text);
  const unquote = (field: string): string => /^"(.*)"$/.exec(field)?.[1].replaceAll('""', '"') ?? field;
  return text.split('\n').map((content, i) => {
    if (content.length > LONGEST_ENTRY)
      throw new AdelError(`${path}:${i + 1}: the line has over ${LONGEST_ENTRY} characters.`);
    if (!isGenerated && !/^[#/]/.test(content) && OTHER_SEPARATOR.test(content))
      throw new AdelError(`${path}:${i + 1}: separate the fields with tabs, or add the header row "name,type,uri".`);
    return { line: i + 1, fields: content.split('\t').map((field) => unquote(field.trim())) };
  });
}

/** "name" alone could be an entry, so it heads a table only in the first row or beside another header. */
function hasHeader(text: string): boolean {
  const rows = text.split('\n', MOST_ROWS_ABOVE_HEADER).map((row) => row.split(/[\t,;|]/));
  const has = (cells: readonly string[], header: RegExp): boolean =>
    cells.some((cell) => header.test(cell.replaceAll('"', '').trim()));
  return rows.some(
    (cells, i) =>
      has(cells, /^(?:name|term)s?$/i) &&
      ((i === 0 && cells.length === 1) || has(cells, /^(?:type|class|uri|url|link)s?$/i)),
  );
}

/** With a header row, a dictionary is a table as a spreadsheet saves it. */
async function tableLines(text: string, path: string): Promise<Line[]> {
  const { columns, rows } = (await import('../indexing/sources/table')).parseTable(text, path);
  const places = ['label', 'type', 'link'].map((wanted) => columns.findIndex(({ use }) => use === wanted));
  return rows.map(({ line, cells }) => ({ line, fields: places.map((at) => cells[at] ?? '') }));
}

export const plainType = (type: string): string => type.toLowerCase().replace('organiz', 'organis');

/**
 * Each line is a name or a `/regular expression/`, then after tabs an optional type and URI. `# ` starts a comment line.
 * A type that is one of `types` but for its spelling becomes that one.
 */
export async function readDictionary(path: string, types: readonly string[]): Promise<DictionaryEntry[]> {
  const text = readText(path).replace(/\r\n?/g, '\n');
  if (Number(VERSION.exec(text)?.[1]) > DICTIONARY_FORMAT_VERSION)
    throw new AdelError(`${path}:1: the dictionary was made by a newer ADEL. Update ADEL.`);
  const isTable = !VERSION.test(text) && hasHeader(text);
  const known = new Map(types.map((type) => [plainType(type), type]));
  const entries: DictionaryEntry[] = [];
  let expressions: Expressions | undefined;
  for (const { line, fields } of isTable ? await tableLines(text, path) : plainLines(text, path)) {
    const [name, type = '', uri = ''] = fields;
    const place = `${path}:${line}`;
    if (/^#(?: |$)/.test(name) || fields.every((field) => field === '')) continue;
    if (name === '') throw new AdelError(`${place}: the name is missing.`);
    if (type.includes('://'))
      throw new AdelError(`${place}: the URI is the third field. Put a type, or a tab, before it.`);
    if (uri && !URL.canParse(uri)) throw new AdelError(`${place}: "${uri}" is not a URI.`);
    const meaning = {
      type: known.get(plainType(type)) ?? (type || undefined),
      uri: uri ? canonicalUri(uri) : undefined,
    };
    const expression = /^\/(.+)\/(i?)$/.exec(name);
    if (expression) {
      expressions ??= new (await import('./dictionary-expressions')).Expressions();
      expressions.add({ ...meaning, source: expression[1], ignoresCase: expression[2] === 'i', place });
    } else entries.push({ ...meaning, pattern: name });
  }
  if (expressions) entries.push({ pattern: expressions.find });
  if (entries.length === 0) throw new AdelError(`${path}:1: the dictionary has no entries.`);
  return entries;
}
