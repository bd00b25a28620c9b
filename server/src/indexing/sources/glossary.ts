import { pathToFileURL } from 'node:url';
import { decodeText } from '../../../../shared/src/decode-text';
import { canonicalUri, DBPEDIA } from '../../../../shared/src/uris';
import { Role } from '../../knowledge/entity';
import type { IndexKind } from '../../knowledge/knowledge-base';
import { LONGEST_NAME } from '../../knowledge/keys';
import { foldName, wordsOf } from '../../text/tokens';
import type { ReadContext, StatementSink } from '../statements';
import { classOfName } from './class-names';
import { readWhole } from './files';
import { Tally } from './lines';
import { uriOfLink } from './glossary-links';
import { type Mapping, ROLE_OF_USE, type Use } from './mapping';
import { missingHeaders, parseTable, type Row, type Table } from './table';

const LARGEST_TABLE = 200_000_000;
const NO_VALUE = /^(?:[-–—?]*|#?n\/a|none|null|tb[acd])$/i;
// What is left of a letter once a program has read it in the wrong encoding and saved it again: a replacement
// character inside a word, or the bytes of UTF-8 as Windows-1252 shows them.
const TRAIL = String.raw`[\u0080-\u00bf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]`;
const SPOILT = new RegExp(
  String.raw`\p{L}\ufffd|\ufffd[\p{L}\ufffd]|[ÃÂ](?![’”…](?:s?$|s? ))${TRAIL}|â€|\p{Ll}[ÄÅ]${TRAIL}|(?:[ÎÏÐÑ]${TRAIL}){2}|[ã-é]${TRAIL}{2}[ã-é]${TRAIL}{2}`,
  'u',
);

const oneLine = (text: string): string => text.replace(/\s+/g, ' ');

/** Commas part the items only where nothing clearer does, and not before "Inc.". */
function itemsOf(cell: string): string[] {
  const items = cell.split(/[;|\n]/.test(cell) ? /[;|\n]/ : /,(?!\d{3}\b| ?(?:Inc|Ltd|LLC|Jr|Sr)\b)/);
  return items.map((item) => oneLine(item).trim()).filter((item) => !NO_VALUE.test(item));
}

/** Turns the rows of one glossary into statements. */
class Glossary {
  readonly #path: string;
  readonly #table: Table;
  readonly #sink: StatementSink;
  readonly #context: ReadContext;
  readonly #classes: ReadonlyMap<string, string>;
  /** The definition under each URI given out, and how often each URI was asked for. */
  readonly #taken = new Map<string, { definition: string; count: number }>();

  constructor(path: string, table: Table, sink: StatementSink, context: ReadContext, mapping: Mapping) {
    this.#path = path;
    this.#table = table;
    this.#sink = sink;
    this.#context = context;
    this.#classes = new Map(Object.entries(mapping.classes ?? {}));
  }

  /** Returns why the row was skipped, if it was. */
  add({ line, cells: written }: Row): string | undefined {
    const { columns, delimiter } = this.#table;
    const cells = written.slice(0, columns.length);
    if (written.slice(columns.length).some(Boolean)) {
      // In a file typed by hand, the last column's commas often go without quotes.
      if (columns.length > 1 && columns.at(-1)?.use !== 'description') return 'it has more cells than the header';
      cells[columns.length - 1] = written
        .slice(columns.length - 1)
        .filter(Boolean)
        .join(`${delimiter} `);
    }
    const filled = (use: Use): string[] =>
      columns
        .flatMap((column, i) =>
          column.use === use && cells[i] && (use === 'label' || !NO_VALUE.test(cells[i])) ? [i] : [],
        )
        .sort((a, b) => columns[a].rank - columns[b].rank)
        .map((i) => cells[i]);
    const [name = ''] = filled('label');
    if (foldName(name) === '') return 'it has no name';
    if (name.includes('\n') && name.includes(delimiter))
      return 'its name runs over several rows, so a quote may be missing';
    if (wordsOf(name).length > LONGEST_NAME) return `its name is longer than ${LONGEST_NAME} words`;
    const spoilt = [name, ...filled('alias')].find((text) => SPOILT.test(text));
    if (spoilt) return `"${spoilt}" was spoilt by a wrong encoding`;

    const [link] = filled('link');
    const target = link && uriOfLink(link, this.#path);
    if (link && !target)
      this.#context.notice?.(`${this.#path}:${line}: the link is neither a web address nor a path, and is left out.`);
    const uri = this.#uriOf(name, target, filled('description').join(' '));
    // A term in lower case is no name, so no type of names should be guessed for it.
    if (filled('type').length === 0 && /(?:^| )\p{Ll}\S*$/u.test(name)) this.#sink.type(uri, 'skos:Concept');
    cells.forEach((cell, i) => this.#addCell(uri, i, cell));
    return undefined;
  }

  /** Rows share a URI only if they define the same thing. A term without a link is a place in the glossary. */
  #uriOf(name: string, link: string | undefined, definition: string): string {
    const slug = encodeURIComponent(foldName(name).replaceAll(' ', '-'));
    let uri = link || `${pathToFileURL(this.#path).href}#${slug}`;
    const earlier = this.#taken.get(uri);
    if (earlier && earlier.definition !== definition && !uri.startsWith(DBPEDIA))
      uri = !link ? `${uri}_${++earlier.count}` : `${uri}${uri.includes('#') ? ':~:text=' : '#'}${slug}`;
    if (!this.#taken.has(uri)) this.#taken.set(uri, { definition, count: 1 });
    return uri;
  }

  #addCell(uri: string, at: number, cell: string): void {
    const { header, use, rank } = this.#table.columns[at];
    if (use === 'link' || use === 'ignore' || (use !== 'label' && NO_VALUE.test(cell))) return;
    const column = { name: oneLine(header) || `column ${at + 1}`, role: (use && ROLE_OF_USE[use]) ?? Role.Other, rank };
    for (const value of use === 'alias' || use === 'type' || use === 'sameAs' ? itemsOf(cell) : [oneLine(cell)]) {
      if (use === 'type') this.#sink.type(uri, classOfName(this.#classes.get(value) ?? value));
      else if (use === 'sameAs') this.#sink.sameAs(uri, canonicalUri(value));
      else this.#sink.literal(uri, column, value);
    }
  }
}

/** Reads a table of terms in CSV or TSV. */
export async function readGlossary(
  path: string,
  sink: StatementSink,
  context: ReadContext,
  mapping: Mapping,
): Promise<IndexKind> {
  const table = parseTable(decodeText(await readWhole(path, context, LARGEST_TABLE), path), path, mapping);
  for (const header of missingHeaders(table, mapping))
    context.notice?.(`${path}: it has no column "${header}", which the mapping names.`);
  const glossary = new Glossary(path, table, sink, context, mapping);
  const tally = new Tally(path, context);
  for (const { line, cells } of table.above) {
    // A title has fewer cells than a row of terms.
    if (cells.filter(Boolean).length >= table.columns.length) context.skip(path, line, 'it is above the header');
  }
  for (const row of table.rows) {
    tally.filled++;
    const cause = glossary.add(row);
    if (cause) tally.skip(row.line, cause);
  }
  tally.finish();
  return 'vocabulary';
}
