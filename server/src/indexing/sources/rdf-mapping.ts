import { canonicalUri, DBPEDIA, isMusicBrainzUri, titleOfUri } from '../../../../shared/src/uris';
import { type Column, Role } from '../../knowledge/entity';
import type { IndexKind } from '../../knowledge/knowledge-base';
import { shortenIri } from '../../knowledge/prefixes';
import { Cache } from '../../text/cache';
import { DISAMBIGUATION, REDIRECT, type StatementSink } from '../statements';
import type { Triple } from './n-triples';

const ROLES = new Map<string, Role>([
  ['rdfs:label', Role.Label],
  ['foaf:name', Role.Alias],
  ['dbo:alias', Role.Alias],
  ['dbo:birthName', Role.Alias],
  ['dbo:demonym', Role.Anchor],
  ['dbo:wikiPageWikiLinkText', Role.Anchor],
  ['rdfs:comment', Role.Description],
  ['dbo:abstract', Role.Description],
]);

// Categories, files, templates, and the intermediate nodes of infoboxes.
const NOT_AN_ARTICLE = /^(?:Category|File|Image|Template|Wikipedia|Portal|Help|Draft|Module):|__\w*\d+$/;

function isArticle(uri: string): boolean {
  return uri.startsWith(DBPEDIA) && !NOT_AN_ARTICLE.test(uri.slice(DBPEDIA.length));
}

/** Turns RDF triples into the builder's statements. */
export class RdfMapping {
  /** What the subjects show the source to be. */
  kind: IndexKind | undefined;
  readonly #sink: StatementSink;
  readonly #columns = new Cache<string, Column>(10_000);

  constructor(sink: StatementSink) {
    this.#sink = sink;
  }

  add(triple: Triple): void {
    const subject = canonicalUri(triple.subject);
    const column = this.#column(triple.predicate);
    if (column.name === 'rdfs:subClassOf') return this.#sink.subclass(shortenIri(subject), shortenIri(triple.object));
    if (!isArticle(subject)) return;
    this.kind = 'dbpedia';
    if (triple.language === undefined) this.#relation(subject, column.name, canonicalUri(triple.object));
    else if (/^(?:en(?:-|$)|$)/i.test(triple.language)) {
      this.#sink.literal(subject, column, triple.object, column.name === 'dbo:wikiPageWikiLinkText' ? 1 : 0);
    }
  }

  #relation(subject: string, property: string, object: string): void {
    if (property === 'rdf:type') {
      const name = shortenIri(object);
      if (name.startsWith('dbo:')) this.#sink.type(subject, name);
    } else if (property === REDIRECT.name) {
      this.#sink.redirect(subject, object);
      this.#sink.literal(subject, REDIRECT, titleOfUri(subject) ?? '');
    } else if (property === DISAMBIGUATION.name) {
      this.#sink.exclude(subject);
      this.#sink.literal(object, DISAMBIGUATION, (titleOfUri(subject) ?? '').replace(/ \(disambiguation\)$/, ''));
    } else if (property === 'owl:sameAs') {
      if (isMusicBrainzUri(object)) this.#sink.sameAs(subject, object);
    } else if (isArticle(object)) this.#sink.link(subject, object);
  }

  #column(predicate: string): Column {
    const known = this.#columns.get(predicate);
    if (known) return known;
    const name = shortenIri(predicate);
    return this.#columns.set(predicate, { name, role: ROLES.get(name) ?? Role.Other });
  }
}
