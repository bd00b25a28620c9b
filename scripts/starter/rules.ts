// What must hold of the starter's tables.
import { BUILT_IN_PARENTS } from '../../server/src/knowledge/classes';
import { isFitName, isFitTitle } from './names';
import { byTitle, type CoreRow, FORMER_FILE, TAIL_FILE, type Tables, todaysTitle } from './tables';

const LONGEST_DESCRIPTION = 120;

/** The titles that the built index holds. */
export function knownTitles({ core, tail, former }: Tables): Set<string> {
  return new Set([...core, ...tail].map(({ title }) => todaysTitle(title, former)));
}

function* listProblems(kind: string, list: readonly string[], title: string): Generator<string> {
  for (const [i, item] of list.entries()) {
    if (item === title) yield `the ${kind} "${item}" is the row's own title`;
    else if (list.indexOf(item) < i) yield `the ${kind} "${item}" is repeated`;
  }
}

function* rowProblems(row: CoreRow, { former }: Tables, known: ReadonlySet<string>): Generator<string> {
  const { title, description, fame } = row;
  if (!isFitTitle(title)) yield `"${title}" cannot be an article's title`;
  if (former.has(title)) yield `"${title}" is a former title of "${former.get(title)}"`;
  if (!BUILT_IN_PARENTS.has(`dbo:${row.class}`)) yield `the class "${row.class}" is unknown`;
  if (description.trim() === '' || description.length > LONGEST_DESCRIPTION)
    yield `the description must have 1 to ${LONGEST_DESCRIPTION} characters`;
  if (!Number.isInteger(fame) || fame < 1 || fame > 9) yield 'the fame must be a whole number from 1 to 9';
  yield* listProblems('name', row.names, title);
  yield* listProblems('relation', row.related, title);
  for (const name of row.names) if (!isFitName(name, title)) yield `"${name}" is an address, a fragment or an insult`;
  for (const other of row.related) {
    if (former.has(other)) yield `the relation "${other}" is a former title of "${former.get(other)}"`;
    else if (!known.has(other)) yield `the relation "${other}" is in no table`;
  }
}

function* coreProblems(tables: Tables, known: ReadonlySet<string>): Generator<string> {
  const places = new Map<string, string>();
  for (const [i, row] of tables.core.entries()) {
    const place = `core/${row.file}:${row.line}`;
    const previous = tables.core[i - 1];
    if (previous?.file === row.file && byTitle(previous, row) > 0) yield `${place}: "${row.title}" is out of order`;
    if (places.has(row.title)) yield `${place}: "${row.title}" is also at ${places.get(row.title)}`;
    else places.set(row.title, place);
    for (const problem of rowProblems(row, tables, known)) yield `${place}: ${problem}`;
  }
}

function* tailProblems({ tail }: Tables): Generator<string> {
  for (const [i, row] of tail.entries()) {
    if (i > 0 && byTitle(tail[i - 1], row) >= 0) yield `${TAIL_FILE}: "${row.title}" is repeated or out of order`;
    if (!isFitTitle(row.title)) yield `${TAIL_FILE}: "${row.title}" cannot be an article's title`;
    if (!(row.strings > 0)) yield `${TAIL_FILE}: "${row.title}" has no count of strings`;
    for (const name of row.names)
      if (!isFitName(name, row.title)) yield `${TAIL_FILE}: "${name}" is an address, a fragment or an insult`;
  }
}

function* formerProblems({ former }: Tables, known: ReadonlySet<string>): Generator<string> {
  let previous = '';
  for (const [old, title] of former) {
    if (old < previous) yield `${FORMER_FILE}: "${old}" is out of order`;
    previous = old;
    if (!isFitName(old, title)) yield `${FORMER_FILE}: "${old}" is an address, a fragment or an insult`;
    if (former.has(title)) yield `${FORMER_FILE}: "${old}" leads to "${title}", which is itself a former title`;
    else if (!known.has(title)) yield `${FORMER_FILE}: "${old}" leads to "${title}", which is in no table`;
  }
}

/** One line for each fault, which starts with its place. */
export function problemsOf(tables: Tables): string[] {
  const known = knownTitles(tables);
  return [...coreProblems(tables, known), ...formerProblems(tables, known), ...tailProblems(tables)];
}
