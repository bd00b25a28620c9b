import { Store, defaultGraph } from 'oxigraph';
import { describe, expect, it } from 'vitest';
import { PREFIXES } from '../../../server/src/knowledge/prefixes';
import { CoarseType } from '../../../server/src/knowledge/types';
import { indexFiles, labelledThings } from '../../support/building';
import { serveLocally } from '../../support/local-server';

const HEAD = `${Object.entries({ ...PREFIXES, '': 'https://example.org/' })
  .map(([prefix, iri]) => `@prefix ${prefix}: <${iri}> .`)
  .join(' ')}\n`;

const GRAPH = `${HEAD}
:owl a skos:Concept ; skos:prefLabel "night owl"@en-GB, "Nachteule"@de ;
  skos:altLabel "late bird" ; skos:broader :zoe ;
  skos:definition """Up late. # All "night".
Every night."""@en .
:zoe a foaf:Person ; foaf:name "Zoë Müller" ; :room "B12" ; owl:sameAs <https://example.com/zoe> .
:report dct:title "Annual Report"@en ; dc:description "The figures." .
:acme a schema:Organization ; schema:name "Acme" ; schema:alternateName "Acme Works" .
:Flu a owl:Class ; rdfs:label "influenza" .
:room a owl:DatatypeProperty ; rdfs:label "room" .
`;

function written(format: string) {
  const store = new Store();
  store.load(GRAPH, { format: 'text/turtle' });
  return store.dump({ format, from_graph_name: defaultGraph() });
}

const turtle = (text: string, options = {}) => indexFiles({ 'a.ttl': HEAD + text }, options);
const xml = (body: string, doctype = '') =>
  `${doctype}<rdf:RDF xmlns:rdf="${PREFIXES.rdf}" xmlns:rdfs="${PREFIXES.rdfs}">\n${body}\n</rdf:RDF>`;
const described = (label: string) =>
  `<rdf:Description rdf:about="https://example.org/a"><rdfs:label>${label}</rdfs:label></rdf:Description>`;

describe('RDF', () => {
  it('needs no mapping for the common vocabularies, and makes a column of every literal property', async () => {
    const { info, entities, messages } = await indexFiles({ 'a.ttl': GRAPH });
    expect(info.kind).toBe('vocabulary');
    expect(messages).toEqual([]);
    expect(entities).toMatchObject([
      { label: 'influenza' },
      { label: 'Acme', type: CoarseType.Organisation, columns: { 'schema:alternateName': ['Acme Works'] } },
      { label: 'night owl', description: 'Up late. # All "night". Every night.', neighbours: ['Zoë Müller'] },
      { label: 'Annual Report', description: 'The figures.' },
      {
        label: 'Zoë Müller',
        type: CoarseType.Person,
        sameAs: ['https://example.com/zoe'],
        columns: { 'https://example.org/room': ['B12'] },
      },
    ]);
  });

  const triples = written('application/n-triples');
  it.each([
    ['a.nt', triples],
    ['a.nq', triples.replaceAll(' .\n', ' <https://example.org/graph> .\n')],
    ['a.trig', `${HEAD}:graph {${GRAPH.slice(HEAD.length)}}\n`],
    ['a.rdf', written('application/rdf+xml')],
    ['a.owl', written('application/rdf+xml')],
    ['a.jsonld', written('application/ld+json')],
    ['a.json', written('application/ld+json')],
    ['no-ending', GRAPH],
    ['WINDOWS.TTL', `\ufeff${GRAPH.replaceAll(/(?<=[.;] ?)\n(?!Every)/g, '\r\n')}`],
  ])('gives the same index from %s', async (name, text) => {
    expect((await indexFiles({ [name]: text })).entities).toEqual((await indexFiles({ 'a.ttl': GRAPH })).entities);
  });

  it('keeps the chosen languages, and shows the first', async () => {
    const { entities } = await indexFiles({ 'a.ttl': GRAPH }, { languages: ['de', 'en'] });
    expect(entities[2]).toMatchObject({ label: 'Nachteule', columns: { 'skos:prefLabel@en': ['night owl'] } });
  });

  it('says which names it left out', async () => {
    const { messages } = await indexFiles({
      'a.ttl': `${HEAD}:a rdfs:label "Eule"@de, "hibou"@fr .`,
      'b.ttl': `${HEAD}:b rdfs:label "owl" . [] foaf:name "Nobody" .`,
    });
    expect(messages).toEqual([
      expect.stringContaining('a.ttl has no names in en, only in: de, fr.'),
      expect.stringMatching(/^b.ttl: things without an IRI .* left out: 1/),
    ]);
  });

  it('reads labels that are nodes of their own', async () => {
    const { labels } = await turtle(`@prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
      :a xl:prefLabel :l . :l a xl:Label ; xl:literalForm "first"@en .
      :b xl:prefLabel [ xl:literalForm "second"@en ] .`);
    expect(labels).toEqual(['first', 'second']);
  });

  it('suggests a mapping when nothing has a name, and follows one', async () => {
    const data = `${HEAD}:a a :Staff ; :called "Ada" ; :bio "Keeps the books." ; :salary "9" .`;
    await expect(indexFiles({ 'a.ttl': data })).rejects.toThrow('If the names are in https://example.org/called');
    const mapping = {
      prefixes: { ex: 'https://example.org/' },
      ...{ label: 'ex:called', description: 'ex:bio', ignore: 'ex:salary' },
      classes: { 'ex:Staff': 'Person' },
    };
    const { entities } = await indexFiles({ 'a.ttl': data, 'a.mapping.json': JSON.stringify(mapping) });
    expect(entities).toMatchObject([{ label: 'Ada', description: 'Keeps the books.', type: CoarseType.Person }]);
    expect(entities[0].columns).not.toHaveProperty(['https://example.org/salary']);
  });

  it.each([
    ['{"lable": "x"}', /a\.mapping\.json.*lable/],
    ['{"formatVersion": 2}', /newer ADEL/],
    ['{"fetchContexts": true}', /fetchContexts/],
  ])('refuses the mapping %s', async (mapping, message) => {
    await expect(indexFiles({ 'a.ttl': GRAPH, 'a.mapping.json': mapping })).rejects.toThrow(message);
  });

  it('refuses a class hierarchy without end', async () => {
    const chain = Array.from({ length: 300 }, (_, i) => `:c${i} rdfs:subClassOf :c${i + 1} .`).join('\n');
    await expect(turtle(`:a a :c0 ; rdfs:label "A" .\n${chain}`)).rejects.toThrow('nested over 200 deep');
  });
});

describe('Turtle', () => {
  it('skips a bad statement alone, and names its first line', async () => {
    const { labels, messages } = await turtle(`:a rdfs:label "A" .
:b rdfs:label "B" ;
   nope:x 1 .
:c rdfs:label "C" .
:d rdfs:label "D" .
:e rdfs:label "E" .
:f rdfs:label`);
    expect(labels).toEqual(['A', 'C', 'D', 'E']);
    expect(messages).toEqual([
      'a.ttl:3: Undefined prefix "nope:" (a statement of 2 lines)',
      'a.ttl:8: the statement is unfinished',
    ]);
  });

  it('reads on after a name that ends in an escaped dot, and points out a no-break space', async () => {
    const { labels, messages } = await turtle(':Inc\\.\n rdfs:label "A" .\n:b\u00a0rdfs:label "B" .');
    expect(labels).toEqual(['A']);
    expect(messages).toEqual(['a.ttl:4: a no-break space stands for a space']);
  });

  it('remembers prefixes and the base across a long file, and lets them change', async () => {
    const { entities } = await turtle(`@base <https://example.com/> . PREFIX é.x-1: <https://example.net/>
      ${labelledThings(1).trim()}\n${labelledThings(1)}<a> rdfs:label "A".é.x-1:b rdfs:label "B" .
      ${':pad :pad 1 .\n'.repeat(9000)}@prefix : <https://example.edu/> .\n${labelledThings(1)}:c rdfs:label "C" .`);
    expect(entities.map(({ uri }) => uri.slice('https://example.'.length))).toEqual([
      'com/a',
      'edu/c',
      'net/b',
      'org/1',
    ]);
  });

  it('is an error when most of it is unreadable, or it ends inside a graph', async () => {
    await expect(indexFiles({ 'a.ttl': 'Dear Sir.\nThis is a letter.\n' })).rejects.toThrow('2 of 2 lines cannot be');
    await expect(indexFiles({ 'a.trig': `${HEAD}:g {\n${labelledThings(3)}` })).rejects.toThrow('cut short');
  });
});

describe('RDF/XML', () => {
  it('is read in the encoding that it declares, and in no other', async () => {
    const latin1 = (head: string) => ({ 'a.rdf': Buffer.from(xml(described('Zoë'), head), 'latin1') });
    expect((await indexFiles(latin1('<?xml version="1.0" encoding="ISO-8859-1"?>'))).labels).toEqual(['Zoë']);
    await expect(indexFiles(latin1(''))).rejects.toThrow('Save it as UTF-8');
  });

  it.each([
    ['cut short', xml(described('A')).slice(0, -10), /a\.rdf:3: not valid RDF\/XML/],
    ['nested deeply', xml('<rdf:Description><rdfs:x>'.repeat(300)), /nested over 500 deep/],
    ['with a huge entity', xml(described('&a;'), `<!DOCTYPE r [<!ENTITY a "${'x'.repeat(2000)}">]>`), /is longer/],
  ])('is refused when %s', async (_, text, message) => {
    await expect(indexFiles({ 'a.rdf': text })).rejects.toThrow(message);
  });

  it('fetches no external entity', async () => {
    let asked = 0;
    const url = await serveLocally((_, response) => response.end(String(++asked)));
    const text = xml(described('&a;'), `<!DOCTYPE r [<!ENTITY a SYSTEM "${url}/a">]>`);
    await expect(indexFiles({ 'a.rdf': text })).rejects.toThrow('undefined entity');
    expect(asked).toBe(0);
  });
});

describe('JSON-LD', () => {
  const document = (context: string) => JSON.stringify({ name: 'Ada', '@id': 'urn:ada', '@context': context });
  const context = JSON.stringify({ '@context': { name: `${PREFIXES.foaf}name` } });

  it("needs no network for schema.org's context, or for one beside it", async () => {
    expect((await indexFiles({ 'a.jsonld': document('https://schema.org') })).labels).toEqual(['Ada']);
    expect((await indexFiles({ 'a.jsonld': document('c.json'), 'c.json': context })).labels).toEqual(['Ada']);
  });

  it('fetches another context only when asked to', async () => {
    let asked = 0;
    const url = await serveLocally((_, response) => ++asked && response.end(context));
    await expect(indexFiles({ 'a.jsonld': document(url) })).rejects.toThrow('--fetch-contexts');
    expect(asked).toBe(0);
    expect((await indexFiles({ 'a.jsonld': document(url) }, { fetchContexts: true })).labels).toEqual(['Ada']);
  });

  it('is refused when it is broken or nested deeply', async () => {
    await expect(indexFiles({ 'a.jsonld': '{\n"a": 1,\n}' })).rejects.toThrow('a.jsonld:3: not valid JSON');
    await expect(indexFiles({ 'a.jsonld': '['.repeat(9000) + ']'.repeat(9000) })).rejects.toThrow('over 200 deep');
  });
});
