import { DBPEDIA, titleOfUri } from '../../../shared/src/uris';
import { type Column, type Columns, type Entity, isNameRole, Role } from '../knowledge/entity';
import { coarseTypeOf } from '../knowledge/types';
import type { ByteReader } from '../stores/bytes';
import { Cache } from '../text/cache';
import { wordsOf } from '../text/tokens';
import { topicsOf } from '../text/words';
import { type Collector, Fact } from './collector';
import { classFromTitle } from './qualifiers';
import type { Ranking } from './ranking';
import { LABEL } from './statements';

const MOST_NEIGHBOURS = 48;
const MOST_TOPICS = 24;
const MOST_VALUES = 200;
const LONGEST_DESCRIPTION = 240;

/** One distinct value of one column. */
export interface Value {
  readonly column: number;
  readonly role: Role;
  readonly text: string;
  count: number;
  /** Whether the builder made it from another value. */
  readonly isDerived?: boolean;
}

export interface AssembledEntity {
  readonly id: number;
  readonly entity: Entity;
  readonly columns: Columns;
  /** The label first. */
  readonly values: readonly Value[];
}

/** The first sentence or so. */
function shorten(text: string): string {
  const line = text.slice(0, 1000).replace(/\s+/g, ' ');
  const end = /^.{40,}?[\p{Ll}\d)]{3}[.!?](?= \p{Lu})/u.exec(line)?.[0] ?? line;
  if (end.length <= LONGEST_DESCRIPTION) return end;
  return `${end.slice(0, LONGEST_DESCRIPTION).replace(/[\s,;]+\S*$/, '')}…`;
}

/** Mutual links first, then outgoing ones, then the best known of the incoming ones. */
function closest(directions: Map<number, number>): number[] {
  const ids = [...directions.keys()];
  if (ids.length > MOST_NEIGHBOURS) ids.sort((a, b) => (directions.get(b) ?? 0) - (directions.get(a) ?? 0) || a - b);
  return ids.slice(0, MOST_NEIGHBOURS).sort((a, b) => a - b);
}

/** Makes an entity of all that was said about it. */
export class Assembler {
  readonly #collector: Collector;
  readonly #ranking: Ranking;
  readonly #labelColumn: number;
  readonly #ancestors = new Cache<string, string[]>(5000);

  constructor(collector: Collector, ranking: Ranking) {
    this.#collector = collector;
    this.#ranking = ranking;
    this.#labelColumn = collector.columnId(LABEL);
  }

  assemble(id: number, facts: readonly ByteReader[]): AssembledEntity {
    let uri = '';
    let directions: Map<number, number> | undefined;
    const classes: string[] = [];
    const sameAs: string[] = [];
    const literals: Value[] = [];
    for (const fact of facts) {
      const kind: Fact = fact.whole();
      const count = fact.whole();
      if (kind === Fact.Uri) uri = fact.text();
      else if (kind === Fact.Type) classes.push(this.#collector.classes[count]);
      else if (kind === Fact.SameAs) sameAs.push(fact.text());
      else if (kind < Fact.Literal)
        (directions ??= new Map()).set(count, (directions.get(count) ?? 0) | (kind === Fact.LinksTo ? 2 : 1));
      else {
        const column = kind - Fact.Literal;
        literals.push({ column, role: this.#collector.columns[column].role, text: fact.text(), count });
      }
    }
    const values = this.#distinct(literals, uri);
    const label = values[0].text;
    const implied = classes.length === 0 && uri.startsWith(DBPEDIA) ? classFromTitle(label) : undefined;
    const types = this.#withAncestors(implied ? [implied] : classes);
    const texts = values.filter(({ role }) => role === Role.Description || role === Role.Context);
    const entity: Entity = {
      uri,
      label,
      description: texts[0]?.role === Role.Description ? shorten(texts[0].text) : '',
      type: coarseTypeOf(types),
      types,
      popularity: this.#ranking.popularity[id],
      pageRank: Math.round(this.#ranking.pageRanks[id] * 100) / 100,
      neighbours: directions ? closest(directions) : [],
      topics: texts.length > 0 ? topicsBeyondName(label, texts) : [],
      sameAs: [...new Set(sameAs)].filter((other) => other !== uri),
    };
    return { id, entity, values, columns: columnsOf(values, this.#collector.columns) };
  }

  /** Sums repeats, and puts the label first. */
  #distinct(literals: Value[], uri: string): Value[] {
    if (!literals.some(({ role }) => role === Role.Label)) {
      literals.push({ column: this.#labelColumn, role: Role.Label, text: titleOfUri(uri) ?? uri, count: 0 });
    }
    if (literals.length === 1) return literals;
    const values = new Map<string, Value>();
    for (const literal of literals) {
      const key = `${literal.column} ${literal.text}`;
      const known = values.get(key);
      if (known) known.count += literal.count;
      else values.set(key, literal);
    }
    const { ranks } = this.#collector;
    return [...values.values()].sort(
      (a, b) => a.role - b.role || ranks[a.column] - ranks[b.column] || b.count - a.count,
    );
  }

  #withAncestors(classes: readonly string[]): string[] {
    const key = classes.join(' ');
    return this.#ancestors.get(key) ?? this.#ancestors.set(key, this.#collector.hierarchy.withAncestors(classes));
  }
}

/** The words of the name say nothing about which of its bearers is meant. */
function topicsBeyondName(label: string, texts: readonly Value[]): number[] {
  const own = topicsOf(wordsOf(label));
  const words = wordsOf(
    texts
      .map(({ text }) => text.slice(0, 400))
      .join(' ')
      .slice(0, 800),
  );
  return topicsOf(
    words.filter(({ topic }) => !own.includes(topic)),
    MOST_TOPICS,
  );
}

function columnsOf(values: readonly Value[], known: readonly Column[]): Columns {
  const columns = Object.create(null) as Columns;
  for (const { column, role, text } of values.slice(1)) {
    if (role === Role.Context) continue;
    const list = (columns[known[column].name] ??= []);
    if (list.length < (isNameRole(role) ? MOST_VALUES : MOST_VALUES / 10)) list.push(text);
  }
  return columns;
}
