import { AdelError } from '../../../shared/src/errors';
import { PREFIXES } from '../knowledge/prefixes';
import { type NetworkOptions, PassingError, publicUrl, request, withRetries } from './http';

// Virtuoso sorts at most this many rows.
const PAGE_SIZE = 10_000;
const KEY = 'adelKey';

export interface SparqlTerm {
  readonly type: 'uri' | 'literal' | 'typed-literal' | 'bnode';
  readonly value: string;
  readonly 'xml:lang'?: string;
}

/** By the name of the variable, without its question mark. */
export type SparqlRow = Readonly<Record<string, SparqlTerm | undefined>>;

export interface SparqlOptions extends NetworkOptions {
  /** Beside those of `PREFIXES`, which `selectAll` always declares. */
  readonly prefixes?: Readonly<Record<string, string>>;
  readonly pageSize?: number;
}

/** Whether an IRI can be written in a query. */
export function isWritableIri(iri: string): boolean {
  return !/[\0- <>"{}|^`\\]/.test(iri);
}

export function sparqlIri(iri: string): string {
  if (!isWritableIri(iri)) throw new AdelError(`"${iri}" is not a valid IRI.`);
  return `<${iri}>`;
}

/** JSON's escapes are also SPARQL's. */
export function sparqlString(text: string): string {
  return JSON.stringify(text);
}

/** Asks a SPARQL endpoint, and never passes off part of an answer as the whole. */
export class SparqlClient {
  /** Its URL, without a password. */
  readonly name: string;
  readonly #url: string;
  readonly #options: SparqlOptions;
  readonly #prologue: string;

  constructor(url: string, options: SparqlOptions = {}) {
    this.name = publicUrl(url);
    this.#url = url;
    this.#options = options;
    this.#prologue = Object.entries({ ...PREFIXES, ...options.prefixes })
      .map(([prefix, namespace]) => `PREFIX ${prefix}: ${sparqlIri(namespace)}\n`)
      .join('');
  }

  /** The answer to one whole query. It is an error if the endpoint says that it cut the answer. */
  async select(query: string): Promise<SparqlRow[]> {
    const { rows, isCapped } = await this.#ask(query);
    if (isCapped) throw new AdelError(`${this.name}: the endpoint cut its answer at ${rows.length} rows.`);
    return rows;
  }

  /**
   * Every distinct row of a graph pattern, a page at a time. Pages follow the last key seen, since large offsets fail.
   * The key is a hash, which every server orders alike. Rows are counted first, so that no cut can pass unseen.
   * No variable may be bound to a blank node.
   */
  async *selectAll(
    variables: readonly string[],
    pattern: string,
    onTotal?: (total: number) => void,
  ): AsyncIterable<SparqlRow[]> {
    const names = variables.map((name) => `?${name}`);
    const parts = names.map(
      (name) => `IF(BOUND(${name}), CONCAT(STR(${name}), "@", IF(isLiteral(${name}), LANG(${name}), "")), "")`,
    );
    const keyed = `{ ${pattern}\n} BIND(MD5(CONCAT(${parts.join(', " ", ')})) AS ?${KEY})`;
    const [counted] = await this.select(
      `${this.#prologue}SELECT (COUNT(DISTINCT ?${KEY}) AS ?total) WHERE { ${keyed} }`,
    );
    const total = Number(counted?.total?.value);
    if (!Number.isInteger(total)) throw new AdelError(`${this.name}: the endpoint gave no count of its rows.`);
    onTotal?.(total);
    let last = '';
    for (let count = 0; count < total;) {
      const { rows } = await this.#ask(
        `${this.#prologue}SELECT DISTINCT ?${KEY} ${names.join(' ')} WHERE { ${keyed} FILTER(?${KEY} > ${sparqlString(last)}) }
        ORDER BY ?${KEY} LIMIT ${this.#options.pageSize ?? PAGE_SIZE}`,
      );
      const fresh = rows.filter((row) => {
        const key = row[KEY]?.value ?? '';
        return key > last && (last = key);
      });
      count += fresh.length;
      if (fresh.length === 0 || count > total)
        throw new AdelError(
          `${this.name}: the endpoint counted ${total} rows but gave ${count}. It cuts its answers, or its data changed meanwhile.`,
        );
      yield fresh;
    }
  }

  #ask(query: string): Promise<{ rows: SparqlRow[]; isCapped: boolean }> {
    return withRetries(this.#url, this.#options, async () => {
      const response = await request(this.#url, {
        method: 'POST',
        headers: { Accept: 'application/sparql-results+json' },
        body: new URLSearchParams({ query }),
        signal: this.#options.signal,
      });
      const text = await response.text();
      // Virtuoso gives what it has found when its time is up, and calls that a success.
      if (response.status === 206 || response.headers.get('x-sql-state') === 'S1TAT')
        throw new PassingError('the endpoint ran out of time and gave only part of an answer');
      let rows: SparqlRow[] | undefined;
      try {
        rows = (JSON.parse(text) as { results?: { bindings?: SparqlRow[] } } | null)?.results?.bindings;
      } catch {
        if (/^\s*(?:\{|$)/.test(text)) throw new PassingError('the answer was cut off');
      }
      if (!Array.isArray(rows))
        throw new AdelError(
          `${this.name}: this is not a SPARQL endpoint that answers in JSON. If it is a file, download it first.`,
        );
      return { rows, isCapped: rows.length >= Number(response.headers.get('x-sparql-maxrows') ?? Infinity) };
    });
  }
}
