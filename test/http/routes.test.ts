import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { readNif } from '../../server/src/formats/nif-reader';
import { header } from '../../server/src/formats/nif-writer';
import { FORMAT_NAMES, FORMATS } from '../../server/src/formats/writers';
import { DBPEDIA } from '../../shared/src/uris';
import { adel } from '../support/files';
import { type RunningService, serve } from '../support/service';
import { buildSmallIndex } from '../support/small-index';

const TEXT = '😀 Jean Sibelius met Ottoline Varga in Helsinki.';
let index: string;
let service: RunningService;
beforeAll(async () => {
  index = await buildSmallIndex();
  service = await serve(['--index', index, '--jobs', '2']);
});
afterAll(() => service.stop());

const post = (path: string, type: string, body: string | Uint8Array, headers = {}) =>
  fetch(service.url + path, { method: 'POST', body, headers: { 'content-type': type, ...headers } });
const links = async (response: Response) => (await response.json()).mentions.map(({ text, uri }) => [text, uri]);
const context = (iri: string) => `<${iri}#char=0,47> a nif:Context; nif:isString "${TEXT}" .`;
const DOCUMENT = 'http://example.org/request_0';
const SPAN = `<${DOCUMENT}#char=7,15> nif:anchorOf "Sibelius"; nif:beginIndex 7; nif:endIndex 15;
  nif:referenceContext <${DOCUMENT}#char=0,47> .`;

describe("ADEL's routes", () => {
  test('nerd gives what the command line does', async () => {
    const expected = JSON.parse(adel(['annotate', '-', '--index', index, '--format', 'jsonl'], { input: TEXT }).stdout);
    const response = await post('/v1/nerd', 'Text/Plain; charset=UTF-8', TEXT);
    expect(response.headers.get('content-type')).toBe('application/json; charset=utf-8');
    expect(await response.json()).toEqual({ ...expected, id: 'request' });
    expect(expected.mentions).toHaveLength(3);
  });

  test('Markdown is read as Markdown, by its type or inside JSON', async () => {
    const text = 'We flew to Oslo.\n\n```\nWe flew to Lisbon.\n```';
    const expected = [['Oslo', `${DBPEDIA}Oslo`]];
    expect(await links(await post('/v1/nerd', 'text/markdown', text))).toEqual(expected);
    const json = JSON.stringify({ text, language: 'markdown' }, null, 2);
    expect(await links(await post('/v1/nerd', 'application/json', json))).toEqual(expected);
  });

  test('extract types names and links none', async () => {
    const { mentions } = await (await post('/v1/extract', 'text/plain', TEXT)).json();
    expect(mentions.map(({ type, uri, label }) => [type, uri, label])).toEqual(
      ['Person', 'Person', 'Place'].map((type) => [type, null, undefined]),
    );
  });

  test('link takes exactly the spans of JSON, which nerd ignores', async () => {
    const json = JSON.stringify({ text: TEXT, mentions: [{ start: 8, end: 16 }] });
    expect(await links(await post('/v1/link', 'application/json', json))).toEqual([
      ['Sibelius', `${DBPEDIA}Jean_Sibelius`],
    ]);
    expect(await links(await post('/v1/nerd', 'application/json', json))).toHaveLength(3);
    expect(await links(await post('/v1/link', 'text/plain', TEXT))).toHaveLength(3);
  });

  test.each(['application/x-turtle', 'text/turtle'])('%s gets NIF back, under the same IRI', async (type) => {
    const response = await post('/v1/nerd', type, header + context(DOCUMENT));
    expect(response.headers.get('content-type')).toContain(type);
    const [document] = readNif(await response.text(), 'answer');
    expect(document).toMatchObject({ id: `${DOCUMENT}#char=0,47`, text: TEXT });
    expect(document.mentions.map(({ uri }) => uri)).toEqual([`${DBPEDIA}Jean_Sibelius`, null, `${DBPEDIA}Helsinki`]);
  });

  test.each(['link', 'nerd'])('%s keeps the spans of NIF', async (route) => {
    const response = await post(`/v1/${route}`, 'application/x-turtle', header + context(DOCUMENT) + SPAN);
    expect(readNif(await response.text(), 'answer')[0].mentions).toMatchObject([
      { start: 8, end: 16, uri: `${DBPEDIA}Jean_Sibelius` },
    ]);
  });

  test('no address in a request is fetched', async () => {
    let visits = 0;
    const other = createServer((_, response) => response.end(String(++visits))).listen(0, '127.0.0.1');
    await once(other, 'listening');
    const url = `http://127.0.0.1:${(other.address() as AddressInfo).port}/`;
    const turtle = `@base <${url}> . ${header} ${context(url)} <> <http://www.w3.org/2002/07/owl#imports> <more.ttl> .
      <#char=0,47> nif:sourceUrl <source>; nif:contextStringRef <string> .`;
    expect((await post('/v1/nerd', 'text/turtle', turtle)).status).toBe(200);
    expect(await (await fetch(`${service.url}/rest/annotate?url=${url}`)).text()).toContain('fetches no');
    other.close();
    expect(visits).toBe(0);
  });

  test('Accept chooses between JSON and NIF', async () => {
    expect(await (await post('/v1/nerd', 'text/plain', TEXT, { accept: 'text/turtle' })).text()).toContain(
      'nif:Phrase',
    );
    const accept = 'application/json';
    expect(await links(await post('/v1/nerd', 'text/turtle', header + context(DOCUMENT), { accept }))).toHaveLength(3);
  });

  test.each(FORMAT_NAMES)('format=%s is served', async (format) => {
    const response = await post(`/v1/nerd?format=${format}`, 'text/plain', TEXT);
    expect(response.headers.get('content-type')).toContain(FORMATS[format].mediaType);
    expect(await response.text()).toContain('Jean_Sibelius');
  });

  test('candidates and reasons are added on request', async () => {
    const { mentions } = await (
      await post('/v1/nerd?candidates=2&explain=true', 'text/plain', 'I like Georgia.')
    ).json();
    expect(mentions[0].candidates).toHaveLength(2);
    expect(mentions[0].reasons).not.toHaveLength(0);
  });

  test('an empty text has no mentions', async () =>
    expect(await links(await post('/v1/nerd', 'text/plain', ''))).toEqual([]));

  test('64 clients at once each get their own answer', async () => {
    const texts = Array.from({ length: 64 }, (_, i) => `${'So. '.repeat(i)}We flew to Oslo.`);
    const answers = await Promise.all(texts.map(async (text) => (await post('/v1/nerd', 'text/plain', text)).json()));
    expect(answers.map(({ text, mentions }) => [text, mentions.at(-1).start])).toEqual(
      texts.map((text) => [text, text.indexOf('Oslo')]),
    );
  });
});

describe("Spotlight's routes", () => {
  const get = async (route: string, parameters = {}) =>
    (await fetch(`${service.url}/rest/${route}?${new URLSearchParams({ text: TEXT, ...parameters })}`)).json();
  const forms = async (parameters: object) =>
    (await get('annotate', parameters)).Resources?.map((found) => found['@surfaceForm']);

  test('annotate answers GET and a form alike, in strings', async () => {
    const answer = await get('annotate');
    const body = new URLSearchParams({ text: TEXT });
    expect(await (await fetch(`${service.url}/rest/annotate/`, { method: 'POST', body })).json()).toEqual(answer);
    expect(answer['@text']).toBe(TEXT);
    expect(answer.Resources[0]).toEqual({
      '@URI': `${DBPEDIA}Jean_Sibelius`,
      '@surfaceForm': 'Jean Sibelius',
      '@offset': '3',
      '@types': expect.stringContaining('DBpedia:Person,Schema:Person'),
      '@support': expect.stringMatching(/^[1-9]\d+$/),
      '@similarityScore': expect.stringMatching(/^[\d.]+$/),
      '@percentageOfSecondRank': expect.stringMatching(/^[\d.]+$/),
    });
  });

  test.each([
    [{ confidence: '0.5', support: '20', types: '' }, ['Jean Sibelius', 'Helsinki']],
    [{ types: 'DBpedia:Place,DBpedia:Work' }, ['Helsinki']],
    [{ types: 'Person' }, ['Jean Sibelius']],
    [{ types: 'Schema:Person', policy: 'blacklist' }, ['Helsinki']],
    [{ support: '99999999' }, undefined],
  ])('%j filters', async (parameters, expected) => expect(await forms(parameters)).toEqual(expected));

  test('confidence filters', async () => {
    const text = 'We flew to Paris, and then to Helsinki.';
    const scores = (await get('annotate', { text })).Resources.map((found) => Number(found['@similarityScore']));
    expect(await forms({ text, confidence: Math.max(...scores) })).toHaveLength(1);
  });

  test('spot gives unlinked names too, and a list of one as its item', async () => {
    expect((await get('spot')).annotation.surfaceForm[1]).toEqual({ '@name': 'Ottoline Varga', '@offset': '21' });
    expect((await get('spot', { text: 'We flew to Oslo.' })).annotation.surfaceForm['@name']).toBe('Oslo');
  });

  test('candidates lists the senses, with titles for URIs', async () => {
    const { resource } = (await get('candidates', { text: 'I like Georgia.' })).annotation.surfaceForm;
    expect(resource.map((sense) => sense['@uri']).sort()).toEqual(['Georgia_(U.S._state)', 'Georgia_(country)']);
    expect(resource.map((sense) => sense['@types'])).toEqual(Array(2).fill(expect.stringContaining('DBpedia:Place')));
  });

  test('a client that wants only XML is told so', async () =>
    expect((await fetch(`${service.url}/rest/spot?text=a`, { headers: { accept: 'text/xml' } })).status).toBe(406));
});

const FORM = 'application/x-www-form-urlencoded';

test.each([
  [400, 'not valid JSON', '/v1/nerd', 'application/json', '{"text":'],
  [400, 'not valid Turtle', '/v1/nerd', 'text/turtle', 'oops'],
  [400, 'not UTF-8', '/v1/nerd', 'text/plain', Buffer.from('José', 'latin1')],
  [400, 'no "mentions"', '/v1/link', 'application/json', '{"text":"Oslo"}'],
  [400, 'outside the text', '/v1/link', 'application/json', '{"text":"Oslo","mentions":[{"start":0,"end":9}]}'],
  [400, 'is empty', '/v1/link', 'application/json', '{"text":"a b","mentions":[{"start":1,"end":2}]}'],
  [400, '"format" must be', '/v1/nerd?format=pdf', 'text/plain', 'a'],
  [400, '"candidates" must be', '/v1/nerd?candidates=1.5', 'text/plain', 'a'],
  [400, 'no parameter "index"', '/v1/nerd?index=other', 'text/plain', 'a'],
  [400, 'holds one document', '/v1/nerd?format=brat', 'text/turtle', header + context('urn:a') + context('urn:b')],
  [400, '"text" is missing', '/rest/annotate', FORM, 'confidence=0.5'],
  [400, '"confidence" must be', '/rest/annotate', FORM, 'text=a&confidence=0,5'],
  [400, '"sparql" is not supported', '/rest/annotate', FORM, 'text=a&sparql=SELECT'],
  [400, 'not UTF-8', '/rest/annotate', FORM, 'text=Jos%E9'],
  [404, 'no route POST /v2', '/v2', 'text/plain', 'a'],
  [413, 'With 30 candidates', '/v1/nerd?candidates=30', 'text/plain', 'a '.repeat(100_000)],
  [415, 'must be one of: text/plain', '/v1/nerd', FORM, 'a'],
  [415, FORM, '/rest/annotate', 'application/json', '{}'],
])('%i: %s', async (status, cause, path, type, body) => {
  const response = await post(path, type, body);
  expect([response.status, await response.json()]).toEqual([status, { error: expect.stringContaining(cause) }]);
  expect(service.log()).toBe('');
});

test('every operation of the OpenAPI document answers', async () => {
  const { paths } = await (await fetch(`${service.url}/openapi.json`)).json();
  expect(Object.keys(paths)).toHaveLength(7);
  for (const path in paths) {
    if (paths[path].get) expect((await fetch(`${service.url}${path}?text=Oslo`)).status).toBe(200);
    const [type] = Object.keys(paths[path].post?.requestBody.content ?? {});
    const body = type === FORM ? 'text=Oslo' : '{"text":"Oslo","mentions":[]}';
    if (type) expect((await post(path, type, body)).status).toBe(200);
  }
});
