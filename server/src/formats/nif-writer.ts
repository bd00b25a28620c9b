import type { AnnotatedDocument, EntityMention } from '../../../shared/src/annotation';
import { expandIri } from '../knowledge/prefixes';
import { CodePoints } from './code-points';
import { entitiesOf } from './mentions';
import { contextIri, NIL_NAMESPACE, phraseIri } from './nif-iris';

export const header = `@prefix nif: <http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#> .
@prefix itsrdf: <http://www.w3.org/2005/11/its/rdf#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
`;

const iri = (value: string): string => `<${value.replace(/[\0- <>"{}|^`\\]/g, encodeURIComponent)}>`;
// JSON's escapes are all Turtle's too, but half a surrogate pair is no character in RDF.
const literal = (text: string): string => JSON.stringify(text.replace(/\p{Cs}/gu, '\ufffd'));

function resource(subject: string, kind: string, start: number, end: number, statements: readonly string[]): string {
  return `
${iri(subject)}
  a nif:RFC5147String, nif:String, nif:${kind} ;
  nif:beginIndex "${start}"^^xsd:nonNegativeInteger ;
  nif:endIndex "${end}"^^xsd:nonNegativeInteger ;
  ${statements.join(' ;\n  ')} .
`;
}

function identity({ uri, nil, types, confidence }: EntityMention): string[] {
  const reference = uri ?? (nil && NIL_NAMESPACE + nil);
  const classes = types.map(expandIri).filter((name) => /^(?:https?|urn):/.test(name));
  return [
    ...(classes.length > 0 ? [`itsrdf:taClassRef ${classes.map(iri).join(', ')}`] : []),
    ...(reference ? [`itsrdf:taIdentRef ${iri(reference)}`] : []),
    ...(confidence === undefined ? [] : [`itsrdf:taConfidence "${confidence}"^^xsd:double`]),
  ];
}

/** Dates and numbers are left out, since a scorer would count them as wrong names. */
export function write(document: AnnotatedDocument): string {
  const offsets = new CodePoints(document.text);
  const length = offsets.fromUnits(document.text.length);
  const context = contextIri(document, length);
  let output = resource(context, 'Context', 0, length, [`nif:isString ${literal(document.text)}`]);
  for (const mention of entitiesOf(document.mentions)) {
    const [start, end] = [offsets.fromUnits(mention.start), offsets.fromUnits(mention.end)];
    output += resource(phraseIri(context, start, end), 'Phrase', start, end, [
      `nif:anchorOf ${literal(mention.text)}`,
      `nif:referenceContext ${iri(context)}`,
      ...identity(mention),
    ]);
  }
  return output;
}
