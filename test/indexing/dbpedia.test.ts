import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { openIndexes } from '../../server/src/app/indexes';
import { nameKey } from '../../server/src/knowledge/keys';
import { CoarseType } from '../../server/src/knowledge/types';
import { openStore } from '../../server/src/stores/open';
import { wordsOf } from '../../server/src/text/tokens';
import { DBPEDIA } from '../../shared/src/uris';
import { indexFiles, nTriples } from '../support/building';

const labels = (...titles: string[]) => titles.map((title) => `${title} rdfs:label "${title.replaceAll('_', ' ')}"@en`);
const dump = (...statements: string[]) => indexFiles({ 'dump_en.ttl': nTriples(...statements) });

describe("DBpedia's dumps", () => {
  it('give an entity its label, first sentence, classes and other names', async () => {
    const { info, entities } = await dump(
      'Oslo rdfs:label "Oslo"@en',
      'Oslo rdfs:label "Осло"@ru',
      'Oslo rdfs:comment "Oslo is the capital and the most populous city of Norway. It lies on a fjord."@en',
      'Oslo rdf:type dbo:City',
      'Oslo rdf:type <http://www.wikidata.org/entity/Q515>',
      'Oslo foaf:name "Tigerstaden"@en',
    );
    expect(info.kind).toBe('dbpedia');
    expect(entities).toMatchObject([
      {
        uri: `${DBPEDIA}Oslo`,
        label: 'Oslo',
        description: 'Oslo is the capital and the most populous city of Norway.',
        type: CoarseType.Place,
        columns: { 'foaf:name': ['Tigerstaden'] },
      },
    ]);
    expect(entities[0].types.join(' ')).toMatch(/^dbo:City( dbo:\w+)* dbo:Place$/);
  });

  it('follow chains of redirects, and drop loops', async () => {
    const { entities } = await dump(
      ...labels('Oslo', 'Kristiania', 'Christiania', 'Ping', 'Pong'),
      'Christiania dbo:wikiPageRedirects Kristiania',
      'Kristiania dbo:wikiPageRedirects Oslo',
      'Ping dbo:wikiPageRedirects Pong',
      'Pong dbo:wikiPageRedirects Ping',
    );
    expect(entities).toMatchObject([
      { label: 'Oslo', columns: { 'dbo:wikiPageRedirects': ['Christiania', 'Kristiania'] } },
    ]);
  });

  it('make no entity of a disambiguation page, a category, a file or an intermediate node', async () => {
    const { entities } = await dump(
      ...labels('Mercury_(planet)', 'Hg_(disambiguation)', 'Category:Planets', 'File:Sun.png', 'Mercury__1'),
      'Hg_(disambiguation) dbo:wikiPageDisambiguates Mercury_(planet)',
    );
    expect(entities).toMatchObject([{ label: 'Mercury (planet)', columns: { 'dbo:wikiPageDisambiguates': ['Hg'] } }]);
  });

  it('count all spellings of an IRI as one entity', async () => {
    const { entities } = await dump(
      'São_Paulo_(city) rdfs:label "São Paulo (city)"@en',
      'S%C3%A3o_Paulo_%28city%29 foaf:name "Sampa"@en',
      String.raw`S\u00E3o_Paulo_(city) dbo:alias "SP"@en`,
    );
    expect(entities).toMatchObject([
      { uri: `${DBPEDIA}São_Paulo_(city)`, columns: { 'foaf:name': ['Sampa'], 'dbo:alias': ['SP'] } },
    ]);
  });

  it('are read with the faults of real releases', async () => {
    const label = '<http://www.w3.org/2000/01/rdf-schema#label>';
    const { labels, messages } = await indexFiles({
      'labels_en.ttl': Buffer.concat([
        Buffer.from(`# <BAD URI: Illegal character> ${label} "Bad"@en .
<${DBPEDIA}\\"Heroes\\"> ${label} "\\"Heroes\\""@en .
<${DBPEDIA}BA> ${label} "BA".
<${DBPEDIA}Lang> ${label} "Lang"^^<http://www.w3.org/1999/02/22-rdf-syntax-ns#langString> .
<${DBPEDIA}Replacement> ${label} "\ufffd sign"@en .\n`),
        Buffer.from(`<${DBPEDIA}Zürich> ${label} "Zürich"@en .\n`, 'latin1'),
      ]),
      'empty_en.ttl': '',
    });
    expect(labels).toEqual(['"Heroes"', 'BA', 'Lang', '\ufffd sign']);
    expect(messages).toEqual(['empty_en.ttl is empty.', 'labels_en.ttl:6: it is not valid UTF-8']);
  });

  it('give PageRank and neighbours over page links, through redirects', async () => {
    const { entities } = await dump(
      ...labels('A', 'B', 'C'),
      'Old_C dbo:wikiPageRedirects C',
      ...['A B', 'A Old_C', 'B C', 'C A', 'A Category:Letters'].map((ends) =>
        ends.replace(' ', ' dbo:wikiPageWikiLink '),
      ),
    );
    // The solution of A = 0.15 + 0.85 C, B = 0.15 + 0.425 A and C = 0.15 + 0.425 A + 0.85 B.
    [1.163, 0.644, 1.192].forEach((rank, i) => expect(Math.abs(entities[i].pageRank - rank)).toBeLessThan(0.03));
    expect(entities[0].neighbours).toEqual(['B', 'C']);
  });

  it('add repeated anchor text to the link counts, and keep how often a name is a link', async () => {
    const { folder } = await indexFiles({
      'labels_en.ttl': nTriples(...labels('Oslo'), 'Kristiania dbo:wikiPageRedirects Oslo'),
      'anchor_text_en.ttl': nTriples('Oslo dbo:wikiPageWikiLinkText "Tiger City"@en').repeat(3),
      'spotlight-wikistats_type=pairCounts_lang=en.tsv': 'Tiger City\thttp://en.dbpedia.org/resource/Kristiania\t40\n',
      'spotlight-wikistats_type=sfAndTotalCounts_lang=en.tsv': 'Tiger City\t43\t90\ntiger city\t-1\t7\nOslo\t5\t\n',
    });
    const store = await openStore(folder);
    const [record] = await store.lookUp([nameKey(wordsOf('Tiger City'))]);
    await store.close();
    expect(record).toMatchObject({ postings: [0, 43, expect.any(Number)], linked: 43, seen: 90 });
  });

  it("take a class's ancestors from the ontology", async () => {
    const { entities } = await dump(
      ...labels('Snø'),
      'Snø rdf:type dbo:PolarBand',
      'dbo:PolarBand rdfs:subClassOf dbo:Band',
    );
    expect(entities).toMatchObject([{ type: CoarseType.Organisation }]);
  });

  it('give the same entities in any order of statements', async () => {
    const statements = [
      ...labels('Oslo', 'Norway', 'Kristiania', 'Bergen'),
      'Kristiania dbo:wikiPageRedirects Oslo',
      'Norway dbo:wikiPageWikiLink Kristiania',
      'Bergen dbo:wikiPageWikiLink Norway',
      'Oslo rdf:type dbo:City',
      'Norway rdfs:comment "A country."@en',
    ];
    const { entities, folder } = await dump(...statements);
    await fc.assert(
      fc.asyncProperty(fc.shuffledSubarray(statements, { minLength: statements.length }), async (shuffled) => {
        expect((await dump(...shuffled)).entities).toEqual(entities);
      }),
      { seed: 1, numRuns: 10 },
    );
    const indexes = await openIndexes([folder], '.');
    const found = await indexes.findByUri([`${DBPEDIA}Kristiania`]);
    await indexes.close();
    expect([...found.values()]).toMatchObject([{ label: 'Oslo' }]);
  });
});
