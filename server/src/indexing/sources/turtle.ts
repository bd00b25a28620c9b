import { pathToFileURL } from 'node:url';
import { Parser } from 'n3';
import { AdelError, messageOf } from '../../../../shared/src/errors';
import { detach } from '../../text/cache';
import { LONGEST_LINE, NOT_UTF8, type Tally } from './lines';
import { parseTriple, type Triple } from './n-triples';
import { tripleOf } from './quads';

const BATCH_SIZE = 100_000;
// Parsed after the statements, it shows that they were complete, and what base they left.
const PROBE = '\n<> <adel:base> <adel:base> .';
const TOKEN = /\\.|"""|'''|<[^\s<>"]*>|["'#{}]/g;
const MAYBE_PREFIX = /(?<![^\s,;()[\]{}<>"'^:|~])[\d.]*(\p{L}[^\s,;()[\]{}<>"'^:|~]*)?:/gu;
// Not an escaped dot in a name, nor the end of an annotation.
const STATEMENT_END = /(?<!\\)\.$|(?<!\|)\}$/;
const SPARQL_DIRECTIVE = /^\s*(?:prefix|base|version)\s.*[>"']$/i;

interface Statement {
  readonly line: number;
  readonly lines: number;
  readonly text: string;
}

/** The line's triple, if it is N-Triples and needs no base. */
function plainTriple(line: string): Triple | undefined {
  if (line[0] !== '<' && line[0] !== '_') return undefined;
  const triple = parseTriple(line);
  const isAbsolute = triple?.subject.includes(':') && triple.predicate.includes(':');
  return triple && isAbsolute && (triple.language !== undefined || triple.object.includes(':')) ? triple : undefined;
}

/**
 * Reads Turtle and TriG, and the dumps that only have Turtle's ending. N3's parser stops at the first mistake, so the
 * lines are cut into statements here, and a bad one is skipped alone.
 */
export class TurtleReader {
  readonly #path: string;
  readonly #tally: Tally;
  readonly #take: (triple: Triple) => void;
  readonly #prefixes = new Map<string, string>();
  #base: string;
  #batch: Statement[] = [];
  #batchSize = 0;
  // The statement that is being read.
  #text = '';
  #firstLine = 0;
  #lines = 0;
  #spoiltLine = 0;
  #longQuote = '';
  #inGraph = false;

  constructor(path: string, tally: Tally, take: (triple: Triple) => void) {
    this.#path = path;
    this.#tally = tally;
    this.#take = take;
    this.#base = pathToFileURL(path).href;
  }

  add(read: string | Buffer, number: number): void {
    const line = read.toString();
    if (this.#longQuote === '') {
      if (typeof read === 'string' && this.#addPlain(line)) return;
      if (/^\s*(?:#|$)/.test(line)) return;
    }
    if (this.#lines++ === 0) [this.#firstLine, this.#text] = [number, this.#inGraph ? '{' : ''];
    if (typeof read !== 'string') this.#spoiltLine ||= number;
    this.#tally.filled++;
    this.#text += `${line}\n`;
    if (this.#text.length > LONGEST_LINE)
      throw new AdelError(`${this.#path}:${this.#firstLine}: the statement never ends.`);
    const code = this.#scan(line).trimEnd();
    const isEnd = STATEMENT_END.test(code.slice(-2)) || (this.#lines === 1 && SPARQL_DIRECTIVE.test(code));
    if (this.#longQuote === '' && isEnd) this.#endStatement();
  }

  finish(): void {
    this.#endStatement();
    this.#flush();
    if (this.#inGraph) throw new AdelError(`${this.#path}: the file ends inside a graph, so it is cut short.`);
  }

  /** The fast path. No statement can go on with a whole triple, so one also ends a statement that lacks its dot. */
  #addPlain(line: string): boolean {
    let triple: Triple | undefined;
    try {
      triple = plainTriple(line);
    } catch {
      return false;
    }
    if (!triple) return false;
    if (this.#lines > 0) this.#endStatement();
    if (this.#batch.length > 0) this.#flush();
    this.#tally.filled++;
    this.#take(triple);
    return true;
  }

  /** Follows strings and braces, and returns the line without its comment. */
  #scan(line: string): string {
    let quote = this.#longQuote;
    TOKEN.lastIndex = 0;
    for (let match = TOKEN.exec(line); match; match = TOKEN.exec(line)) {
      const [token] = match;
      if (quote !== '') {
        if (token.startsWith(quote)) [TOKEN.lastIndex, quote] = [match.index + quote.length, ''];
        else if (token[0] === '<') TOKEN.lastIndex = match.index + 1;
      } else if (token === '#') {
        line = line.slice(0, match.index);
        break;
      } else if (token[0] === '"' || token[0] === "'") quote = token;
      else if (token === '{' && line[match.index + 1] !== '|') this.#inGraph = /\.trig\b/i.test(this.#path);
      else if (token === '}' && line[match.index - 1] !== '|') this.#inGraph = false;
    }
    this.#longQuote = quote.length === 3 ? quote : '';
    return line;
  }

  #endStatement(): void {
    if (this.#lines === 0) return;
    if (this.#spoiltLine > 0) this.#tally.skip(this.#spoiltLine, NOT_UTF8, this.#lines);
    else
      this.#batch.push({ line: this.#firstLine, lines: this.#lines, text: this.#text + (this.#inGraph ? '}\n' : '') });
    this.#lines = this.#spoiltLine = 0;
    if ((this.#batchSize += this.#text.length) > BATCH_SIZE) this.#flush();
  }

  #flush(): void {
    this.#parse(this.#batch);
    [this.#batch, this.#batchSize] = [[], 0];
  }

  /** Halves a batch that fails until the bad statement stands alone. */
  #parse(statements: readonly Statement[]): void {
    if (statements.length === 0) return;
    const body = statements.map(({ text }) => text).join('');
    // Only the prefixes in use are declared again, or a file with thousands of them would take quadratic time.
    const used = new Set(Array.from(body.matchAll(MAYBE_PREFIX), ([, prefix = '']) => prefix));
    const head = [...used].flatMap((prefix) =>
      this.#prefixes.has(prefix) ? `@prefix ${prefix}: <${this.#prefixes.get(prefix)}> . ` : [],
    );
    const declared: [string, string][] = [];
    let quads;
    try {
      quads = new Parser({ baseIRI: this.#base, blankNodePrefix: '' }).parse(
        head.join('') + body + PROBE,
        null,
        (prefix, iri) => declared.push([prefix, iri.value]),
      );
    } catch (error) {
      if (statements.length === 1) return this.#skip(statements[0], messageOf(error));
      this.#parse(statements.slice(0, statements.length >> 1));
      return this.#parse(statements.slice(statements.length >> 1));
    }
    this.#base = quads.pop()?.subject.value ?? this.#base;
    for (const [prefix, iri] of declared.slice(head.length)) this.#prefixes.set(detach(prefix), detach(iri));
    for (const quad of quads) this.#take(tripleOf(quad));
  }

  #skip({ line, lines, text }: Statement, message: string): void {
    const isUnfinished = Number(/on line (\d+)\.$/.exec(message)?.[1]) > lines || message.includes('adel:base');
    let cause = isUnfinished ? 'the statement is unfinished' : message.replace(/ on line \d+\.$/, '').slice(0, 120);
    if (cause === 'Unexpected ""' && text.includes('\u00a0')) cause = 'a no-break space stands for a space';
    this.#tally.skip(line, lines > 1 ? `${cause} (a statement of ${lines} lines)` : cause, lines);
  }
}
