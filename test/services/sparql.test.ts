import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { catalogue } from '../../server/src/app/indexes';
import { contentsOf, indexFiles, labelledThings } from '../support/building';
import { folderWith, startAdel } from '../support/files';
import { freePorts, JavaServer, toolPath } from './java-server';

// More subjects than one page holds, and one subject with more statements than that.
const DATA = `@prefix : <https://example.org/> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix xl: <http://www.w3.org/2008/05/skos-xl#> . @prefix foaf: <http://xmlns.com/foaf/0.1/> .
${labelledThings(10_500)}
:hub skos:prefLabel "hub" ; skos:related ${Array.from({ length: 10_500 }, (_, i) => `:${i + 1}`).join(', ')} .
:staff {
  :zoë a foaf:Person ; foaf:name "Zoë \\"Zed\\" Müller 🎻" ; foaf:age 41 ; foaf:knows [] .
  :owl xl:prefLabel :owl-label ; skos:definition "Works late."@en-GB, "Arbeitet spät."@de .
  :owl-label a xl:Label ; xl:literalForm "night owl"@en .
}
`;
const cwd = folderWith({
  'data.trig': DATA,
  'people.json': '{"subjects": "?s a foaf:Person"}',
  'broken.json': '{"subjects": "?s a"}',
});

let server: JavaServer;
let url: string;
beforeAll(async () => {
  const [port] = await freePorts(1);
  const jar = join(toolPath('fuseki'), 'jena-fuseki-server.jar');
  const args = ['-Xmx512m', '-jar', jar, '--localhost', '--quiet', `--port=${port}`, '--file=data.trig', '/kb'];
  server = new JavaServer('java', args, { cwd });
  url = `http://localhost:${port}/kb/sparql`;
  await server.until(async () => (await fetch(`${url}?query=ASK{}`)).ok);
});
afterAll(() => server.kill());

// The server's log is read by this process, so it must not be blocked while the command runs.
const build = (...args: string[]) => startAdel(['index', 'build', 'kb', ...args]).ended;

describe('Fuseki', () => {
  it('gives the same index as the file that it serves', async () => {
    expect((await build(url)).stdout).toContain('10,503 entities');
    // Which of a hub's equal neighbours are kept depends on the order of the statements.
    const comparable = (entities: Awaited<ReturnType<typeof contentsOf>>) =>
      entities.map((entity) => ({ ...entity, neighbours: entity.neighbours.length }));
    const { entities } = await indexFiles({ 'data.trig': DATA });
    expect(comparable(await contentsOf(catalogue().find('kb')))).toEqual(comparable(entities));
  });

  it('gives the subjects that a mapping chooses', async () => {
    expect((await build(url, '--mapping', join(cwd, 'people.json'))).status).toBe(0);
    expect(await contentsOf(catalogue().find('kb'))).toMatchObject([{ label: 'Zoë "Zed" Müller 🎻' }]);
  });

  it('has its complaints passed on', async () => {
    expect((await build(url, '--mapping', join(cwd, 'broken.json'))).stderr).toContain(
      'the server answered 400 (Parse error',
    );
    expect((await build(url.replace('/kb/', '/nothing/'))).stderr).toMatch(/the server answered 40[45]/);
  });
});
