import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { header } from '../../server/src/formats/nif-writer';
import { DBPEDIA } from '../../shared/src/uris';
import { adel, folderWith } from '../support/files';
import { type RunningService, serve } from '../support/service';
import { freePorts, JavaServer } from './java-server';

const TEXT = 'José Saramago lived in Lisbon, the capital of Portugal.';
const tool = (path: string) => join(process.env.ADEL_TOOLS!, path);

let service: RunningService;
beforeAll(async () => void (service = await serve([])));
afterAll(() => service.stop());

function pyspotlight(route: 'annotate' | 'candidates', options: object) {
  const program = `import json, sys, spotlight
print(json.dumps(spotlight.${route}(sys.argv[1], sys.argv[2], **json.loads(sys.argv[3]))))`;
  const args = ['-c', program, `${service.url}/rest/${route}`, TEXT, JSON.stringify(options)];
  return JSON.parse(execFileSync(tool('clients/bin/python'), args, { encoding: 'utf8' }));
}

test('pyspotlight annotates and filters', () => {
  expect(pyspotlight('annotate', { confidence: 0.4, support: 20 })).toMatchObject([
    { URI: `${DBPEDIA}José_Saramago`, surfaceForm: 'José Saramago', offset: 0, support: expect.any(Number) },
    { URI: `${DBPEDIA}Lisbon`, offset: 23, similarityScore: expect.any(Number) },
    { URI: `${DBPEDIA}Portugal` },
  ]);
  const filters = { policy: 'whitelist', types: 'DBpedia:Person', coreferenceResolution: false };
  expect(pyspotlight('annotate', { filters })).toMatchObject([{ surfaceForm: 'José Saramago' }]);
});

test('pyspotlight lists candidates', () => {
  const { name, offset, resource } = pyspotlight('candidates', {})[1];
  expect([name, offset, resource[0].uri]).toEqual(['Lisbon', 23, 'Lisbon']);
});

test('the OpenAPI document is valid', async () => {
  const cwd = folderWith({ 'openapi.json': await (await fetch(`${service.url}/openapi.json`)).text() });
  const verdict = execFileSync(tool('clients/bin/openapi-spec-validator'), ['openapi.json'], { cwd, encoding: 'utf8' });
  expect(verdict).toContain('OK');
});

test('Jena reads the NIF of the service and of the command line, and its offsets cut out the anchors', async () => {
  const text = `😀 "Quoted" \\ and\r\n\ttabbed. ${TEXT}`;
  const body = `${header} <http://example.org/1#char=0,82> nif:isString ${JSON.stringify(text)} .`;
  const served = await fetch(`${service.url}/v1/nerd`, {
    method: 'POST',
    body,
    headers: { 'content-type': 'text/turtle' },
  });
  const input = JSON.stringify({ id: 'my <notes> 100% #1', text });
  const written = adel(['annotate', '--input-format', 'jsonl', '--format', 'nif'], { input }).stdout;
  const cwd = folderWith({ 'all.ttl': (await served.text()) + written });

  const [port] = await freePorts(1);
  const jar = tool('fuseki/jena-fuseki-server.jar');
  const jena = new JavaServer('java', ['-jar', jar, '--localhost', '--port', `${port}`, '--file', 'all.ttl', '/nif'], {
    cwd,
  });
  try {
    const query = `PREFIX nif: <http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#>
      SELECT ?anchor (SUBSTR(?string, ?begin + 1, ?end - ?begin) AS ?cut) {
        ?phrase nif:anchorOf ?anchor; nif:beginIndex ?begin; nif:endIndex ?end; nif:referenceContext ?context;
          <http://www.w3.org/2005/11/its/rdf#taIdentRef> <${DBPEDIA}José_Saramago> .
        ?context nif:isString ?string; nif:endIndex ?length FILTER (?length = STRLEN(?string)) }`;
    const ask = () => fetch(`http://localhost:${port}/nif/sparql?${new URLSearchParams({ query, output: 'csv' })}`);
    await jena.until(async () => (await ask()).ok);
    expect(await (await ask()).text()).toBe(`anchor,cut\r\n${'José Saramago,José Saramago\r\n'.repeat(2)}`);
  } finally {
    await jena.kill();
  }
});
