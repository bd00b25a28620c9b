import { Role } from '../../knowledge/entity';
import { PREFIXES, shortenIri } from '../../knowledge/prefixes';
import { type Mapping, type Meaning, type Use, USES } from './mapping';

const SKOS_XL = 'http://www.w3.org/2008/05/skos-xl#';
const OBO = 'http://www.geneontology.org/formats/oboInOwl#';

/** The properties that need no mapping. Of several labels or descriptions, the earliest is shown. */
const STANDARD: Partial<Record<Use, string>> = {
  label: `skos:prefLabel ${SKOS_XL}prefLabel rdfs:label schema:name foaf:name dct:title dc:title`,
  alias: `skos:altLabel skos:hiddenLabel ${SKOS_XL}altLabel ${SKOS_XL}hiddenLabel schema:alternateName schema:legalName
    foaf:nick dct:alternative dbo:alias dbo:birthName ${OBO}hasExactSynonym`,
  description: `skos:definition http://purl.obolibrary.org/obo/IAO_0000115 schema:description dct:description dc:description
    rdfs:comment dbo:abstract dct:abstract schema:disambiguatingDescription skos:scopeNote`,
  type: 'rdf:type',
  sameAs: 'owl:sameAs skos:exactMatch schema:sameAs',
  redirect: 'dbo:wikiPageRedirects',
  // These join everything to one hub, and so tell nothing of what belongs together.
  ignore: 'skos:inScheme skos:topConceptOf skos:hasTopConcept rdfs:isDefinedBy',
};

/** In DBpedia only the article's title is a label. */
export const DBPEDIA_ROLES: ReadonlyMap<string, Role> = new Map([
  ['rdfs:label', Role.Label],
  ['foaf:name', Role.Alias],
  ['dbo:alias', Role.Alias],
  ['dbo:birthName', Role.Alias],
  ['dbo:demonym', Role.Anchor],
  ['dbo:wikiPageWikiLinkText', Role.Anchor],
  ['rdfs:comment', Role.Description],
  ['dbo:abstract', Role.Description],
]);

/** The properties that give the text of a label or definition that is a node of its own. */
export const TEXT_OF_NODE: readonly string[] = [`${SKOS_XL}literalForm`, 'rdf:value'];

/** Their members describe the data, and are not things that a text names. */
export const SCHEMA_CLASSES =
  /^(?:rdf:Property|rdfs:Datatype|owl:(?:\w*Property|Ontology)|skos:(?:ConceptScheme|(?:Ordered)?Collection)|schema:DefinedTermSet|http:\/\/www\.w3\.org\/2008\/05\/skos-xl#Label)$/;

/** A name in a mapping, in the form that `shortenIri` gives. */
export function mappedName(name: string, { prefixes }: Mapping): string {
  const [prefix] = name.split(':', 1);
  const known = { ...PREFIXES, ...prefixes };
  return shortenIri(Object.hasOwn(known, prefix) ? known[prefix] + name.slice(prefix.length + 1) : name);
}

/** What each property is for, by its short name. */
export function meaningsOf(mapping: Mapping): Map<string, Meaning> {
  const meanings = new Map<string, Meaning>();
  for (const use of USES) STANDARD[use]?.split(/\s+/).forEach((name, rank) => meanings.set(name, { use, rank }));
  for (const use of USES)
    mapping[use]?.forEach((name, i, all) => meanings.set(mappedName(name, mapping), { use, rank: i - all.length }));
  return meanings;
}
