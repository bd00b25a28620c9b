import { AdelError } from '../../../shared/src/errors';
import { DBPEDIA } from '../../../shared/src/uris';
import { type Column, Role } from '../knowledge/entity';
import { TypeHierarchy } from '../knowledge/types';
import { detach } from '../text/cache';
import { NodeNumbers, NumberList } from './nodes';
import { type Scratch, Spool } from './spool';
import { type RankedColumn, REDIRECT, type StatementSink } from './statements';

/** What a spooled fact is. A literal's kind is `Fact.Literal` plus the number of its column. */
export enum Fact {
  Uri,
  Type,
  SameAs,
  LinksTo,
  LinkedFrom,
  Literal,
}

/** What a node's status can be, beside 0 for unknown and a positive number for a redirect to that node less one. */
export const NAMED = -1;
const EXCLUDED = -2;

const MOST_COLUMNS = 30_000;
const LONGEST_VALUE = 5000;

/** The first pass of a build: numbers the nodes and spools what is said of them. */
export class Collector implements StatementSink {
  readonly nodes = new NodeNumbers();
  readonly status = new NumberList(Int32Array);
  /** Evidence of popularity, in incoming links. */
  readonly weight = new NumberList(Float32Array);
  readonly columns: Column[] = [];
  readonly ranks: number[] = [];
  readonly classes: string[] = [];
  readonly hierarchy = new TypeHierarchy();
  hasOntology = false;
  /** Node, kind, count and text. */
  readonly facts: Spool;
  /** Pairs of nodes. */
  readonly edges: Spool;
  /** Name, times linked, times seen. */
  readonly frequencies: Spool;
  /** By role, since a property may be a label in one source and another name in the next. */
  readonly #columnIds: Map<string, number>[] = [];
  readonly #classIds = new Map<string, number>();

  constructor(scratch: Scratch) {
    this.facts = new Spool(scratch);
    this.edges = new Spool(scratch);
    this.frequencies = new Spool(scratch);
    this.columnId(REDIRECT);
  }

  columnId(column: RankedColumn): number {
    const ids = (this.#columnIds[column.role] ??= new Map<string, number>());
    let id = ids.get(column.name);
    if (id === undefined) {
      if (this.columns.length === MOST_COLUMNS)
        throw new AdelError(`The sources have more than ${MOST_COLUMNS} properties.`);
      id = this.columns.push({ name: detach(column.name), role: column.role }) - 1;
      this.ranks.push(column.rank ?? 0);
      ids.set(this.columns[id].name, id);
    }
    return id;
  }

  literal(subject: string, column: RankedColumn, value: string, count = 0): void {
    const text = value.slice(0, LONGEST_VALUE).trim();
    if (text === '') return;
    const node = this.nodes.subject(subject);
    // A DBpedia article's title is in its URI, so an abstract is proof enough that it exists.
    const isNamed = column.role === Role.Label || (column.role === Role.Description && subject.startsWith(DBPEDIA));
    if (isNamed && this.status.get(node) === 0) {
      this.status.set(node, NAMED);
      this.#fact(node, Fact.Uri, 0, subject);
    }
    const weight = count + (column.role === Role.Description || column.role === Role.Redirect ? 0.5 : 0);
    if (weight > 0) this.weight.add(node, weight);
    this.#fact(node, Fact.Literal + this.columnId(column), count, text);
  }

  type(subject: string, name: string): void {
    let id = this.#classIds.get(name);
    if (id === undefined) {
      id = this.classes.push(detach(name)) - 1;
      this.#classIds.set(this.classes[id], id);
    }
    this.#fact(this.nodes.subject(subject), Fact.Type, id, '');
  }

  subclass(name: string, parent: string): void {
    this.hasOntology = true;
    this.hierarchy.add(detach(name), detach(parent));
  }

  link(subject: string, object: string): void {
    this.edges.next().uint32(this.nodes.subject(subject)).uint32(this.nodes.of(object));
  }

  redirect(subject: string, target: string): void {
    if (subject !== target) this.status.set(this.nodes.subject(subject), this.nodes.of(target) + 1);
  }

  exclude(subject: string): void {
    this.status.set(this.nodes.subject(subject), EXCLUDED);
  }

  sameAs(subject: string, other: string): void {
    this.#fact(this.nodes.subject(subject), Fact.SameAs, 0, other);
  }

  fame(subject: string, weight: number): void {
    this.weight.add(this.nodes.subject(subject), weight);
  }

  frequency(name: string, linked: number, seen: number): void {
    this.frequencies.next().text(name).whole(linked).whole(seen);
  }

  #fact(node: number, kind: number, count: number, text: string): void {
    this.facts.next().whole(node).whole(kind).whole(count).text(text);
  }
}
