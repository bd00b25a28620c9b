import { canonicalUri, DBPEDIA, isMusicBrainzUri, titleOfUri } from '../../../../shared/src/uris';
import { Role } from '../../knowledge/entity';
import type { IndexKind } from '../../knowledge/knowledge-base';
import { shortenIri } from '../../knowledge/prefixes';
import { Cache, detach } from '../../text/cache';
import {
  ANCHOR,
  DISAMBIGUATION,
  type RankedColumn,
  type ReadContext,
  REDIRECT,
  type StatementSink,
} from '../statements';
import { classOfName } from './class-names';
import { LinkedBrainz } from './linked-brainz';
import { type Mapping, type Meaning, ROLE_OF_USE, type Use } from './mapping';
import type { Triple } from './n-triples';
import { DBPEDIA_ROLES, mappedName, meaningsOf, SCHEMA_CLASSES, TEXT_OF_NODE } from './rdf-vocabulary';

// Categories, files, templates, and the intermediate nodes of infoboxes.
const NOT_AN_ARTICLE = /^(?:Category|File|Image|Template|Wikipedia|Portal|Help|Draft|Module):|__\w*\d+$/;
const OTHER_DBPEDIA = /^https?:\/\/[a-z-]+\.dbpedia\.org\/resource\//;
// Blank nodes, which cannot be linked to, and the rest of what DBpedia's dumps say things about.
const NOT_A_THING =
  /^(?:_:|https?:\/\/(?:(?:mappings\.)?dbpedia\.org|(?:commons\.|upload\.)wikimedia\.org|en\.wikipedia\.org)\/)/;
const RANKS_IN_LANGUAGE = 1000;

function isArticle(uri: string): boolean {
  return uri.startsWith(DBPEDIA) && !NOT_AN_ARTICLE.test(uri.slice(DBPEDIA.length));
}

interface Property {
  readonly iri: string;
  readonly name: string;
  readonly use: Use | undefined;
  /** Its column in each chosen language, for DBpedia's entities and for others. */
  readonly dbpediaColumns: readonly RankedColumn[];
  readonly columns: readonly RankedColumn[];
}

/** Turns RDF triples into the builder's statements. */
export class RdfMapping {
  readonly #sink: StatementSink;
  readonly #languages: readonly string[];
  readonly #meanings: ReadonlyMap<string, Meaning>;
  readonly #classes: ReadonlyMap<string, string>;
  readonly #properties = new Cache<string, Property>(10_000);
  readonly #languageRanks = new Cache<string, number>(1000);
  /** How many statements were about each kind of knowledge base. */
  readonly #counts: Record<IndexKind, number> = { vocabulary: 0, dbpedia: 0, musicbrainz: 0 };
  /** The languages of the labels that were left out, until one is kept. */
  #otherLanguages: Set<string> | undefined = new Set();
  /** A label or definition may be a node. Whichever is read first, its owner or its text, waits for the other. */
  readonly #owners = new Map<string, { subject: string; property: Property }>();
  readonly #texts = new Map<string, { text: string; language: string }>();
  /** Dumps repeat a subject and a predicate on consecutive lines. */
  #last: { written: string; subject: string; kind?: IndexKind } = { written: '', subject: '', kind: kindOf('') };
  #lastProperty?: Property;
  #blankNames = 0;

  constructor(sink: StatementSink, mapping: Mapping = {}) {
    this.#sink = sink;
    this.#languages = (mapping.languages ?? ['en']).map((language) => language.toLowerCase());
    this.#meanings = meaningsOf(mapping);
    this.#classes = new Map(
      Object.entries(mapping.classes ?? {}).map(([name, type]) => [mappedName(name, mapping), classOfName(type)]),
    );
    for (const [name, type] of this.#classes) sink.subclass(name, type);
  }

  add({ subject: written, predicate, object, language }: Triple): void {
    if (written !== this.#last.written) {
      const subject = canonicalUri(written);
      this.#last = { written, subject, kind: kindOf(subject) };
    }
    const { subject, kind } = this.#last;
    if (predicate !== this.#lastProperty?.iri) this.#lastProperty = this.#property(predicate);
    const property = this.#lastProperty;
    if (property.use === 'ignore') return;
    if (property.name === 'rdfs:subClassOf' && !object.startsWith('_:'))
      this.#sink.subclass(shortenIri(subject), shortenIri(object));
    if (language !== undefined && TEXT_OF_NODE.includes(property.name)) this.#nodeText(subject, object, language);
    if (property.use === 'label' && subject.startsWith('_:')) this.#blankNames++;
    if (!kind) return;
    this.#counts[kind]++;
    const isLabel = language !== undefined && property.use === 'label';
    if (kind === 'musicbrainz' && LinkedBrainz.of(this.#sink).take(subject, property.name, object, isLabel)) return;
    if (language !== undefined) this.#literal(subject, property, object, language, kind);
    else if (kind === 'dbpedia') this.#dbpediaRelation(subject, property, canonicalUri(object));
    else this.#relation(subject, property, canonicalUri(object));
  }

  /** Returns what most of the statements were about. */
  finish(source: string, context: ReadContext): IndexKind | undefined {
    if (this.#otherLanguages?.size) {
      const found = [...this.#otherLanguages].sort().slice(0, 10).join(', ');
      context.notice?.(
        `${source} has no names in ${this.#languages.join(' or ')}, only in: ${found}. Choose with --language or a mapping file.`,
      );
    }
    if (this.#blankNames > 0)
      context.notice?.(
        `${source}: things without an IRI (in JSON-LD, an "@id") cannot be linked to. Names left out: ${this.#blankNames}.`,
      );
    const [[kind, count]] = Object.entries(this.#counts).sort((a, b) => b[1] - a[1]);
    return count > 0 ? (kind as IndexKind) : undefined;
  }

  #literal(subject: string, property: Property, text: string, language: string, kind?: IndexKind): void {
    const rank = this.#languageRank(language);
    if (property.use === 'label') {
      if (rank >= 0) this.#otherLanguages = undefined;
      else this.#otherLanguages?.add(detach(language));
    }
    if (rank < 0) return;
    if (property.use === 'type') this.#sink.type(subject, this.#classes.get(text) ?? classOfName(text));
    else if (property.use === 'sameAs') this.#sink.sameAs(subject, canonicalUri(text));
    else {
      const column = (kind === 'dbpedia' ? property.dbpediaColumns : property.columns)[rank];
      this.#sink.literal(subject, column, text, property.name === ANCHOR.name ? 1 : 0);
    }
  }

  #dbpediaRelation(subject: string, { name, use }: Property, object: string): void {
    if (use === 'type') {
      const type = shortenIri(object);
      if (type.startsWith('dbo:') || this.#classes.has(type)) this.#sink.type(subject, type);
    } else if (use === 'redirect') {
      this.#sink.redirect(subject, object);
      this.#sink.literal(subject, REDIRECT, titleOfUri(subject) ?? '');
    } else if (name === DISAMBIGUATION.name) {
      this.#sink.exclude(subject);
      this.#sink.literal(object, DISAMBIGUATION, (titleOfUri(subject) ?? '').replace(/ \(disambiguation\)$/, ''));
    } else if (use === 'sameAs') {
      if (isMusicBrainzUri(object)) this.#sink.sameAs(subject, object);
    } else if (kindOf(object) === 'dbpedia') this.#sink.link(subject, object);
  }

  #relation(subject: string, property: Property, object: string): void {
    const { use } = property;
    if (use && ROLE_OF_USE[use] !== undefined) return this.#nodeOwner(object, subject, property);
    if (object.startsWith('_:')) return;
    if (use === 'type') {
      const type = shortenIri(object);
      if (SCHEMA_CLASSES.test(type)) return this.#sink.exclude(subject);
      // A class with members is the graph's schema. One without, as in an ontology of diseases, is a term.
      if (property.name === 'rdf:type' && !isArticle(object)) this.#sink.exclude(object);
      this.#sink.type(subject, type);
    } else if (use === 'redirect') this.#sink.redirect(subject, object);
    else if (use === 'sameAs') this.#sink.sameAs(subject, object);
    else this.#sink.link(subject, object);
  }

  #nodeOwner(node: string, subject: string, property: Property): void {
    const waiting = this.#texts.get(node);
    if (!waiting) this.#owners.set(detach(node), { subject: detach(subject), property });
    else this.#literal(subject, property, waiting.text, waiting.language);
  }

  #nodeText(node: string, text: string, language: string): void {
    const owner = this.#owners.get(node);
    if (owner) this.#literal(owner.subject, owner.property, text, language);
    else if (this.#languageRank(language) >= 0) this.#texts.set(detach(node), { text: detach(text), language });
  }

  /** The place of a tag among the chosen languages, or -1. `en-GB` is English, and text without a tag is always kept. */
  #languageRank(tag: string): number {
    if (tag === '' || tag === this.#languages[0]) return 0;
    const fits = (language: string): boolean => `${tag.toLowerCase()}-`.startsWith(`${language}-`);
    return this.#languageRanks.get(tag) ?? this.#languageRanks.set(tag, this.#languages.findIndex(fits));
  }

  #property(predicate: string): Property {
    const known = this.#properties.get(predicate);
    if (known) return known;
    const name = shortenIri(predicate);
    const { use, rank = 0 } = this.#meanings.get(name) ?? {};
    const role = (use && ROLE_OF_USE[use]) ?? Role.Other;
    const columnsAs = (role: Role, rank: number): RankedColumn[] =>
      this.#languages.map((language, i) => ({
        name: i === 0 ? name : `${name}@${language}`,
        role,
        rank: rank + i * RANKS_IN_LANGUAGE,
      }));
    const columns = columnsAs(role, rank);
    const dbpediaColumns = rank < 0 ? columns : columnsAs(DBPEDIA_ROLES.get(name) ?? Role.Other, 0);
    return this.#properties.set(predicate, { iri: predicate, name, use, columns, dbpediaColumns });
  }
}

/** The knowledge base that a subject belongs to, or undefined if it cannot be an entity. */
function kindOf(uri: string): IndexKind | undefined {
  if (uri.startsWith(DBPEDIA)) return isArticle(uri) ? 'dbpedia' : undefined;
  if (NOT_A_THING.test(uri) || shortenIri(uri) !== uri) return undefined;
  if (OTHER_DBPEDIA.test(uri)) return NOT_AN_ARTICLE.test(uri.replace(OTHER_DBPEDIA, '')) ? undefined : 'dbpedia';
  return isMusicBrainzUri(uri) ? 'musicbrainz' : 'vocabulary';
}
