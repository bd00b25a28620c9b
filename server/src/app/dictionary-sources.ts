import { AdelError } from '../../../shared/src/errors';
import { canonicalUri, DBPEDIA } from '../../../shared/src/uris';
import { SparqlClient, sparqlIri, sparqlString } from '../indexing/sparql-client';
import { type Entity, Role, splitTitle } from '../knowledge/entity';
import type { KnowledgeBase } from '../knowledge/knowledge-base';
import { expandIri, shortenIri } from '../knowledge/prefixes';
import { CoarseType, coarseTypeOf, isKnownClass, TypeHierarchy } from '../knowledge/types';
import { plainType } from './dictionary-file';

const BATCH = 5000;
const NAME_PROPERTIES = 'rdfs:label foaf:name dc:title skos:prefLabel schema:name'.split(' ');

export interface NamedEntity extends Pick<Entity, 'type' | 'types'> {
  readonly name: string;
  readonly uri?: string;
}

/** Nobody writes the qualifier of a Wikipedia title. */
function asWritten(entity: NamedEntity): NamedEntity {
  const isQualified =
    entity.uri?.startsWith(DBPEDIA) && (entity.name.endsWith(')') || entity.type === CoarseType.Place);
  return isQualified ? { ...entity, name: splitTitle(entity.name).name } : entity;
}

/** The paper's generic query: the labels of every entity of a type. */
export async function* namesAtEndpoint(
  url: string,
  wanted: readonly string[],
  language: string,
): AsyncIterable<NamedEntity[]> {
  const client = new SparqlClient(url);
  for (const given of wanted) {
    const name = isKnownClass(`dbo:${given}`) ? `dbo:${given}` : shortenIri(given);
    if (!/^(?:\w+:\/\/|urn:)/.test(expandIri(name)))
      throw new AdelError(`"${given}" is not a class that ADEL knows. Give its whole IRI.`);
    const iri = sparqlIri(expandIri(name));
    const pattern = `{ ?entity a ${iri} } UNION { ?class rdfs:subClassOf+ ${iri} . ?entity a ?class }
      ${NAME_PROPERTIES.map((property) => `{ ?entity ${property} ?name }`).join(' UNION ')}
      FILTER(isIRI(?entity) && isLiteral(?name) && (LANG(?name) = "" || LANGMATCHES(LANG(?name), ${sparqlString(language)})))`;
    const types = new TypeHierarchy().withAncestors([name]);
    let count = 0;
    for await (const rows of client.selectAll(['entity', 'name'], pattern)) {
      count += rows.length;
      yield rows.map((row) =>
        asWritten({
          name: row.name?.value ?? '',
          uri: canonicalUri(row.entity?.value ?? ''),
          type: coarseTypeOf(types),
          types,
        }),
      );
    }
    if (count === 0)
      throw new AdelError(`${client.name} has no entity of the type ${name} with a name in "${language}".`);
  }
}

/** "band" means `dbo:Band`, and every other class of that name. */
function classesMeant(given: string, classes: readonly string[]): string[] {
  const local = (name: string): string => plainType(name.replace(/^.*[:/#]/, ''));
  return classes.filter((name) => plainType(name) === plainType(shortenIri(given)) || local(name) === plainType(given));
}

/** The labels and aliases of the entities of some types. */
export async function* namesInStores(
  stores: readonly KnowledgeBase[],
  wanted: readonly string[],
): AsyncIterable<NamedEntity[]> {
  const known = stores.flatMap(({ info }) => info.classes);
  const unknown = wanted.find((given) => classesMeant(given, known).length === 0);
  if (unknown !== undefined)
    throw new AdelError(
      `The index has no type "${unknown}". It has ${known.slice(0, 12).join(', ') || 'none'}${known.length > 12 ? ' and more' : ''}.`,
    );
  const classes = new Set(wanted.flatMap((given) => classesMeant(given, known)));
  for (const store of stores) {
    const { columns, counts } = store.info;
    const nameColumns = columns.filter(({ role }) => role <= Role.Alias);
    for (let from = 0; from < counts.entities; from += BATCH) {
      const ids = Array.from({ length: Math.min(BATCH, counts.entities - from) }, (_, i) => from + i);
      const entities = await store.entities(ids);
      const kept = ids.filter((id) => entities[id - from].types.some((name) => classes.has(name)));
      yield (await store.columns(kept)).flatMap((values, i) => {
        const { label, uri, type, types } = entities[kept[i] - from];
        const names = [label, ...nameColumns.flatMap(({ name }) => (Object.hasOwn(values, name) ? values[name] : []))];
        return names.map((name) => asWritten({ name, uri, type, types }));
      });
    }
  }
}
