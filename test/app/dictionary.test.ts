import { join } from 'node:path';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { type DictionaryOptions, makeDictionary } from '../../server/src/app/dictionary';
import { openAnnotator } from '../../server/src/app/factory';
import { adel, folderWith } from '../support/files';
import { serveLocally, sparqlEngine } from '../support/local-server';
import { entitiesIn } from '../support/marked';

const EX = 'https://example.org/';
const THINGS = {
  Band: ['AC/DC', 'R.E.M.', 'The Beatles', 'The Who', 'Yes', 'Simon & Garfunkel', '=Zed Nine', 'Zorblat'],
  Person: ['John Winston Lennon', 'Jane Quill', 'John Quill', 'Henry VIII', 'Zorblat'],
  Company: ["Quimby's", 'Northern Lantern Works Ltd'],
};
const uriOf = (type: string, name: string) => `${EX}${type}/${encodeURIComponent(name).replace(/\W/g, '_')}`;

let index: string[];
beforeAll(() => {
  const triples = Object.entries(THINGS).flatMap(([type, names]) =>
    names.map(
      (name) =>
        `<${uriOf(type, name)}> a <http://dbpedia.org/ontology/${type}>; <http://www.w3.org/2000/01/rdf-schema#label> "${name}"@en .`,
    ),
  );
  index = [join(folderWith({ 'things.ttl': triples.join('\n') }), 'things.ttl')];
});

/** The mentions that a dictionary alone finds, beside an index that has none of its names. */
async function found(lines: string[], text: string) {
  const folder = folderWith({
    'p.json': '{"dictionary": "d.tsv", "extractors": {"default": ["dictionary"]}}',
    'd.tsv': lines.join('\n'),
    'other.csv': 'name\nkumquat',
  });
  const annotator = await openAnnotator({ profile: 'p.json', index: ['other.csv'], folder });
  onTestFinished(() => annotator.close());
  return entitiesIn(annotator, text);
}

describe('a dictionary from an index', () => {
  const make = (types: string[], options: DictionaryOptions = {}) => makeDictionary(types, { index, ...options });

  it('keeps names with punctuation, and sets ordinary words aside', async () => {
    expect(await make(['band'])).toEqual([
      '# ADEL dictionary, format 1',
      '/=Zed Nine/\tOrganisation',
      'AC/DC\tOrganisation',
      'R.E.M.\tOrganisation',
      'Simon & Garfunkel\tOrganisation',
      'The Beatles\tOrganisation',
      'The Who\tOrganisation',
      'Zorblat\tOrganisation',
      expect.stringMatching(/^# These names are also ordinary words/),
      '# Yes\tOrganisation',
    ]);
  });

  it('takes in subclasses, and gives a link or a type only where the bearers of a name agree', async () => {
    const lines = await make(['dbo:Organisation', 'http://dbpedia.org/ontology/Person'], { links: true });
    expect(lines).toContain(`Quimby's\tOrganisation\t${uriOf('Company', "Quimby's")}`);
    expect(lines).toContain('Zorblat');
  });

  it('uses the types of a profile', async () => {
    expect(await make(['Band'], { profile: 'oke3' })).toContain('AC/DC\tMusicArtist');
  });

  it('finds variants only when asked', async () => {
    const variants = ['ACDC', 'Beatles', 'Simon and Garfunkel', 'J. Lennon', 'John W. Lennon', 'Quimbys', 'N.L.W.'];
    const text = `We met ${variants.join(' and then ')} today.`;
    const types = ['Band', 'Person', 'Company'];
    expect((await found(await make(types, { variants: true }), text)).map(({ text }) => text)).toEqual(variants);
    expect((await found(await make(types), text)).map(({ text }) => text)).not.toContain('J. Lennon');
  });

  it('finds a name before a possessive, and no ordinary word or part of a word', async () => {
    const lines = await make(['Band', 'Person'], { variants: true });
    const mentions = await found(lines, "Yes. Who took J. Lennon's hat to H. VIII, amid Beatlesque noise?");
    expect(mentions).toMatchObject([{ text: 'J. Lennon', type: 'Person' }]);
  });

  it('links a variant of the spelling, and leaves initials to the linker', async () => {
    const lines = await make(['Band', 'Person'], { variants: true, links: true });
    expect(await found(lines, 'ACDC met Jane Quill and J. Lennon.')).toMatchObject([
      { text: 'ACDC', uri: uriOf('Band', 'AC/DC') },
      { text: 'Jane Quill', uri: uriOf('Person', 'Jane Quill') },
      { text: 'J. Lennon', uri: null },
    ]);
  });

  it('is written by the command, which names the types that there are', () => {
    expect(adel(['dictionary', 'Company', '--index', index[0]])).toMatchObject({
      status: 0,
      stdout: "# ADEL dictionary, format 1\nNorthern Lantern Works Ltd\tOrganisation\nQuimby's\tOrganisation\n",
    });
    expect(adel(['dictionary', 'Bnad', '--index', index[0]])).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringMatching(/^adel: The index has no type "Bnad"\. It has .*dbo:Band/),
    });
  });
});

describe('a dictionary from an endpoint', () => {
  const answer = sparqlEngine(`@prefix : <${EX}> . @prefix dbo: <http://dbpedia.org/ontology/> .
    @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix foaf: <http://xmlns.com/foaf/0.1/> .
    :Duo rdfs:subClassOf dbo:Band .
    :acdc a dbo:Band; rdfs:label "AC/DC"@en-GB, "Acca Dacca"@de .
    :floyd a dbo:Band; foaf:name "Pink\\tFloyd\\n" .
    :punk a :Duo; <http://purl.org/dc/elements/1.1/title> "Daft Punk" .
    <http://dbpedia.org/resource/Nirvana_(band)> a dbo:Band; rdfs:label "Nirvana (band)"@en .
    :oslo a dbo:City; rdfs:label "Oslo" .`);
  const names = async (type: string, options: DictionaryOptions = {}) => {
    const endpoint =
      options.endpoint ?? (await serveLocally((_, response, body) => response.end(JSON.stringify(answer(body)))));
    return (await makeDictionary([type], { ...options, endpoint })).slice(1);
  };

  it("has the paper's three properties, for the type and its subclasses, without qualifiers", async () => {
    expect(await names('Band')).toEqual(
      ['AC/DC', 'Daft Punk', 'Nirvana', 'Pink Floyd'].map((name) => `${name}\tOrganisation`),
    );
    expect(await names(`${EX}Duo`, { links: true })).toEqual([`Daft Punk\tOther\t${EX}punk`]);
  });

  it('keeps to one language', async () => {
    expect((await names('Band', { language: 'de' })).join()).toMatch(/^Acca Dacca.*Daft Punk\t\w+,Pink Floyd\t\w+$/);
  });

  it('is never silently partial or empty', async () => {
    const endpoint = await serveLocally((_, response, body) => {
      const { bindings } = answer(body).results;
      response.end(
        JSON.stringify({ results: { bindings: bindings.filter((row) => !JSON.stringify(row).includes('Daft')) } }),
      );
    });
    await expect(names('Band', { endpoint })).rejects.toThrow('counted 4 rows but gave 3');
    await expect(names('Album')).rejects.toThrow('no entity of the type dbo:Album');
  });

  it('refuses a type that would change the query', () =>
    expect(names(`${EX}a> . ?s ?p <b`)).rejects.toThrow('not a valid IRI'));
});
