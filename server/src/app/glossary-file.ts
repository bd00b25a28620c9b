import { appendFileSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { AdelError } from '../../../shared/src/errors';
import type { GlossaryTerm } from '../../../shared/src/messages';
import { parseTable } from '../indexing/sources/table';
import { LONGEST_NAME } from '../knowledge/keys';
import { foldName, wordsOf } from '../text/tokens';
import { fileStamp } from './file-stamp';
import { fileError, readText } from './text-files';

// With the byte-order mark, Excel reads the file as UTF-8.
const NEW_GLOSSARY = '\ufeffTerm,Definition,Link,Type\n';

/** Appends a row in the glossary's own layout, or starts the file. Returns the fields for which it has no column. */
export function addTerm(path: string, { name, definition, link, type }: GlossaryTerm): string[] {
  if (wordsOf(name).length > LONGEST_NAME) throw new AdelError(`A term has at most ${LONGEST_NAME} words.`);
  const before = fileStamp(path) && readText(path);
  const { columns, delimiter, rows } = parseTable(before || NEW_GLOSSARY.slice(1), path);
  const columnFor = (use: string): number =>
    columns.indexOf(columns.filter((column) => column.use === use).sort((a, b) => a.rank - b.rank)[0]);
  const known = rows.find(({ cells }) => foldName(cells[columnFor('label')] ?? '') === foldName(name));
  if (known) throw new AdelError(`${path}:${known.line}: the glossary has "${name}" already.`);

  const cells = columns.map(() => '');
  const left: string[] = [];
  for (const [use, value] of Object.entries({ label: name, description: definition, link, type })) {
    if (!value) continue;
    if (columnFor(use) < 0) left.push(use);
    else
      cells[columnFor(use)] =
        /["\r\n]/.test(value) || value.includes(delimiter) ? `"${value.replaceAll('"', '""')}"` : value;
  }
  const eol = /\r\n?|\n/.exec(before)?.[0] ?? '\n';
  const lead = before === '' ? NEW_GLOSSARY : /[\r\n]$/.test(before) ? '' : eol;
  try {
    mkdirSync(dirname(path), { recursive: true });
    appendFileSync(path, lead + cells.join(delimiter) + eol);
  } catch (error) {
    throw fileError(path, error);
  }
  return left;
}
