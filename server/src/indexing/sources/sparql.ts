import { AdelError } from '../../../../shared/src/errors';
import { expandIri } from '../../knowledge/prefixes';
import { publicUrl } from '../http';
import { isWritableIri, SparqlClient, sparqlIri, type SparqlOptions, sparqlString } from '../sparql-client';
import type { Source } from '../statements';
import type { Mapping } from './mapping';
import { RdfMapping } from './rdf-mapping';
import { meaningsOf, TEXT_OF_NODE } from './rdf-vocabulary';

const SUBJECTS_AT_ONCE = 400;
// An endpoint has no size in bytes. This one stands for it in the progress of a build.
const NOMINAL_SIZE = 10_000_000;

const inAnyGraph = (pattern: string): string => `{ ${pattern}\n} UNION { GRAPH ?adelGraph { ${pattern}\n} }`;

/** Whatever has a name, and what is needed to read it: redirects, classes and label nodes. */
function subjectsPattern(mapping: Mapping): string {
  const naming = [...meaningsOf(mapping)]
    .filter(([, { use }]) => use === 'label' || use === 'redirect')
    .map(([name]) => name);
  const properties = [...naming, ...TEXT_OF_NODE, 'rdfs:subClassOf'].map((name) => sparqlIri(expandIri(name)));
  return `${inAnyGraph(mapping.subjects ?? `VALUES ?p { ${properties.join(' ')} } ?s ?p ?o`)} FILTER(isIRI(?s))`;
}

function statementsPattern(subjects: readonly string[], { languages = ['en'] }: Mapping): string {
  const chosen = languages.map((language) => `LANGMATCHES(LANG(?o), ${sparqlString(language)})`).join(' || ');
  const described = `VALUES ?s { ${subjects.map(sparqlIri).join(' ')} } ?s ?p ?o`;
  return `${inAnyGraph(described)} FILTER(isIRI(?o) || (isLiteral(?o) && (LANG(?o) = "" || ${chosen})))`;
}

/** Lists an endpoint's named subjects, and asks for their statements a few hundred at a time. */
export function sparqlSource(url: string, mapping: Mapping = {}, options: SparqlOptions = {}): Source {
  const name = publicUrl(url);
  const read: Source['read'] = async (sink, context) => {
    const client = new SparqlClient(url, { ...options, prefixes: mapping.prefixes, signal: context.signal });
    const rdf = new RdfMapping(sink, mapping);
    let total = 0;
    for await (const page of client.selectAll(['s'], subjectsPattern(mapping), (count) => (total = count))) {
      const subjects = page
        .flatMap(({ s }) => s?.value ?? [])
        .filter((subject) => {
          if (!isWritableIri(subject)) context.notice?.(`${name}: "${subject}" is left out, as it is not a valid IRI.`);
          return isWritableIri(subject);
        });
      for (let from = 0; from < subjects.length; from += SUBJECTS_AT_ONCE) {
        const batch = subjects.slice(from, from + SUBJECTS_AT_ONCE);
        for await (const rows of client.selectAll(['s', 'p', 'o'], statementsPattern(batch, mapping))) {
          for (const { s, p, o } of rows) {
            if (!s || !p || !o) throw new AdelError(`${name}: the endpoint gave an incomplete statement.`);
            const language = o.type === 'uri' ? undefined : (o['xml:lang'] ?? '');
            rdf.add({ subject: s.value, predicate: p.value, object: o.value, language });
          }
        }
        context.advance((NOMINAL_SIZE * batch.length) / total);
      }
    }
    return mapping.kind ?? rdf.finish(name, context);
  };
  return { name, size: NOMINAL_SIZE, read };
}
