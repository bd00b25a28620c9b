import type { ServerResponse } from 'node:http';
import { describe, expect, it } from 'vitest';
import type { Mapping } from '../../../server/src/indexing/sources/mapping';
import { sparqlSource } from '../../../server/src/indexing/sources/sparql';
import { readManifest } from '../../../server/src/stores/manifest';
import { indexFiles, indexSources, labelledThings } from '../../support/building';
import { serveLocally, type SparqlAnswer, sparqlEngine } from '../../support/local-server';

const DATA = `@prefix : <https://example.org/> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> .
${labelledThings(25)}
:graph {
  :owl a :Bird ; skos:prefLabel "owl"@en-GB, "Eule"@de ; skos:altLabel "hooter", "hooter"@en ; skos:related :1 .
}
`;
const engine = sparqlEngine(DATA);
const index = (url: string, mapping: Mapping = {}) => indexSources([sparqlSource(url, mapping, { retryDelay: 1 })]);
const isCount = (body: string) => body.includes('COUNT');
const whole = (answer: SparqlAnswer) => JSON.stringify(answer);
const cut = ({ results }: SparqlAnswer, rows: number) =>
  whole({ results: { bindings: results.bindings.slice(0, rows) } });

async function expectWhole(url: string) {
  expect((await index(url)).entities).toEqual((await indexFiles({ 'a.trig': DATA })).entities);
}

// The ways in which Virtuoso and others fail.
const FAULTS: Record<string, (response: ServerResponse, answer: SparqlAnswer) => unknown> = {
  'a time-out sent as 200': (response, answer) => response.setHeader('X-SQL-State', 'S1TAT').end(cut(answer, 3)),
  'a time-out sent as 206': (response, answer) => response.writeHead(206).end(cut(answer, 3)),
  'JSON that stops halfway': (response, answer) => response.end(whole(answer).slice(0, 40)),
  'a lost connection': (response) => response.destroy(),
  'too many requests': (response) => response.writeHead(429).end(),
  'an unavailable server': (response) => response.writeHead(503).end(),
};

describe('a SPARQL endpoint', () => {
  it('gives the same index as a file of its data, in all its graphs', async () => {
    await expectWhole(await serveLocally((_, response, body) => response.end(whole(engine(body)))));
  });

  it.each([true, false])('is read whole when it caps its rows and refuses offsets (saying so: %s)', async (says) => {
    const url = await serveLocally((_, response, body) => {
      if (body.includes('OFFSET')) return response.writeHead(500).end('Virtuoso 22023 Error SR353');
      return response.writeHead(200, says ? { 'X-SPARQL-MaxRows': 7 } : {}).end(cut(engine(body), 7));
    });
    await expectWhole(url);
  });

  describe.each(Object.entries(FAULTS))('with %s', (_, fail) => {
    it('is asked again', async () => {
      let asked = 0;
      const url = await serveLocally((_, response, body) =>
        asked++ % 2 === 0 ? fail(response, engine(body)) : response.end(whole(engine(body))),
      );
      await expectWhole(url);
    });

    it('gives an error and no partial index if that lasts', async () => {
      const url = await serveLocally((_, response, body) =>
        isCount(body) ? response.end(whole(engine(body))) : fail(response, engine(body)),
      );
      await expect(index(url)).rejects.toThrow('after 5 attempts');
    });
  });

  it.each([
    ['gives fewer rows than it counted', (body: string) => cut(engine(body), isCount(body) ? 1 : 0), 'but gave 0'],
    ['counts fewer rows than it gives', (body: string) => whole(engine(body)).replace('"26"', '"9"'), 'counted 9'],
    ['gives no count', (body: string) => cut(engine(body), 0), 'no count'],
    ['is a web page', () => '<html></html>', 'not a SPARQL endpoint'],
  ])('is an error if it %s', async (_, answer, message) => {
    const url = await serveLocally((_, response, body) => response.end(answer(body)));
    await expect(index(url)).rejects.toThrow(message);
  });

  it('gives only the subjects that a mapping chooses', async () => {
    const url = await serveLocally((_, response, body) => response.end(whole(engine(body))));
    const mapping = { prefixes: { ex: 'https://example.org/' }, subjects: '?s a ex:Bird', languages: ['de'] };
    expect((await index(url, mapping)).labels).toEqual(['Eule']);
  });

  it('gets its password, which is not stored, shown or sent on to another server', async () => {
    const logins = new Set<string | undefined>();
    const other = await serveLocally((request, response, body) => {
      logins.add(request.headers.authorization);
      response.end(whole(engine(body)));
    });
    const url = await serveLocally((request, response) => {
      const isKnown = request.headers.authorization === `Basic ${btoa('ada:s3cret')}`;
      response.writeHead(isKnown ? 307 : 401, isKnown ? { Location: other } : {}).end();
    });
    const { folder } = await index(`${url.replace('//', '//ada:s3cret@')}/?key=s3cret`);
    expect(readManifest(folder).sources).toEqual([`${url}/`]);
    expect([...logins]).toEqual([undefined]);
    await expect(index(url.replace('//', '//ada:wrong@'))).rejects.toThrow(`${url}/: the server answered 401.`);
  });
});
