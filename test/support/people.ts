// A knowledge base whose entities are named in different columns, and gold that needs some of those.

export const PERSON = 'https://example.org/';

export const PEOPLE = `@prefix : <${PERSON}> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
:ada rdfs:label "Ada Thornquist"; skos:altLabel "Sparks"; :motto "Onward" .
:bo rdfs:label "Bo Lindqvist"; :penName "Quibbler" .
:cy rdfs:label "Cy Marchetti"; rdfs:comment "A pilot whom the papers of the day called the Red Héron of Turin." .
`;

export const GOLD = [
  ['Ada Thornquist', 'ada'],
  ['Ada Thornquist', 'ada'],
  ['Bo Lindqvist', 'bo'],
  ['Quibbler', 'bo'],
  ['Red Heron', 'cy'],
  ['Di Okafor', 'di'],
]
  .map(([text, id], i) =>
    JSON.stringify({ id: `${i}`, text, mentions: [{ start: 0, end: text.length, uri: PERSON + id }] }),
  )
  .join('\n');
