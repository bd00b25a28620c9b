export const PREFIXES: Readonly<Record<string, string>> = {
  rdf: 'http://www.w3.org/1999/02/22-rdf-syntax-ns#',
  rdfs: 'http://www.w3.org/2000/01/rdf-schema#',
  owl: 'http://www.w3.org/2002/07/owl#',
  skos: 'http://www.w3.org/2004/02/skos/core#',
  foaf: 'http://xmlns.com/foaf/0.1/',
  dc: 'http://purl.org/dc/elements/1.1/',
  dct: 'http://purl.org/dc/terms/',
  schema: 'http://schema.org/',
  dbo: 'http://dbpedia.org/ontology/',
  dbp: 'http://dbpedia.org/property/',
  mo: 'http://purl.org/ontology/mo/',
};

const NAMESPACES = [...Object.entries(PREFIXES), ['schema', 'https://schema.org/']];

/** `dbo:City` for its IRI. An IRI in another namespace stays whole. */
export function shortenIri(iri: string): string {
  const found = NAMESPACES.find(([, namespace]) => iri.startsWith(namespace));
  return found ? `${found[0]}:${iri.slice(found[1].length)}` : iri;
}

export function expandIri(name: string): string {
  const prefix = name.slice(0, name.indexOf(':'));
  return Object.hasOwn(PREFIXES, prefix) ? PREFIXES[prefix] + name.slice(prefix.length + 1) : name;
}
