// What a real cluster cannot be made to do on demand. The rest is in test/services.
import type { ServerResponse } from 'node:http';
import { afterEach, expect, it, vi } from 'vitest';
import { attachIndex, clusterBuilder } from '../../server/src/app/cluster-index';
import { listIndexes } from '../../server/src/app/index-admin';
import { packagePath } from '../../shared/src/package-root';
import { isPrivateChannel } from '../../shared/src/servers';
import { adel } from '../support/files';
import { serveLocally } from '../support/local-server';

afterEach(() => vi.unstubAllEnvs());

function reply(response: ServerResponse, status: number, body: object = {}) {
  response.writeHead(status, { 'X-Elastic-Product': 'Elasticsearch', 'Content-Type': 'application/json' });
  response.end(JSON.stringify(body));
}

/** Builds on a stand-in that fails an item of each bulk request with the next of `statuses`, and loses some documents. */
async function buildWith(statuses: number[], lost = 0) {
  const calls: string[] = [];
  let count = 1;
  const url = await serveLocally(({ method, url = '' }, response, body) => {
    const call = `${method} ${/\/(_[a-z]+)/.exec(url)?.[1] ?? 'index'}`;
    calls.push(call);
    if (call === 'GET _doc') return reply(response, 404);
    if (call !== 'POST _bulk') return reply(response, 200, call.endsWith('_count') ? { count: count - lost } : {});
    const status = statuses.shift();
    if (!status) count += body.trim().split('\n').length / 2;
    reply(response, 200, { errors: !!status, items: [{ create: { status, error: { reason: 'no room' } } }] });
  });
  const build = clusterBuilder({ elasticsearch: [url] });
  const error = await build('team', [packagePath('examples/glossary.csv')]).then(() => undefined, String);
  return {
    error,
    bulks: calls.filter((call) => call === 'POST _bulk').length,
    isSwitched: calls.includes('POST _aliases'),
  };
}

it('waits and sends again when the cluster is busy', async () => {
  expect(await buildWith([429, 503])).toEqual({ error: undefined, bulks: 3, isSwitched: true });
});

it('does not switch the alias when a document is refused or lost', async () => {
  expect(await buildWith([400])).toEqual({
    error: expect.stringContaining('(400): no room'),
    bulks: 1,
    isSwitched: false,
  });
  expect(await buildWith([], 1)).toMatchObject({ error: expect.stringMatching(/holds \d+ of \d+/), isSwitched: false });
});

it.each<[string, (response: ServerResponse) => unknown, string]>([
  ['hangs up', (response) => response.destroy(), 'cannot be reached'],
  ['never answers', () => {}, 'cannot be reached: Request timed out'],
  ['is something else', (response) => response.end('<html>'), 'did not answer as Elasticsearch does'],
  [
    'is something else without that page',
    (response) => response.writeHead(404).end('<html>'),
    'did not answer as Elasticsearch does',
  ],
  ['lacks the index', (response) => reply(response, 404), 'has no index "absent"'],
])('a server that %s gives a message, and no index', async (_, answer, message) => {
  const url = await serveLocally((_, response) => answer(response));
  await expect(attachIndex('absent', [url])).rejects.toThrow(`Elasticsearch at ${url} ${message}`);
  expect(listIndexes().map(({ name }) => name)).not.toContain('absent');
});

it('neither follows a redirect with its secrets nor takes it for an empty answer', async () => {
  vi.stubEnv('ADEL_ELASTICSEARCH_PASSWORD', 'secret');
  const elsewhere = vi.fn((_, response: ServerResponse) => reply(response, 404));
  const Location = await serveLocally(elsewhere);
  const url = await serveLocally((_, response) => response.writeHead(307, { Location }).end());
  await expect(attachIndex('moved', [url])).rejects.toThrow('did not answer as Elasticsearch does');
  expect(elsewhere).not.toHaveBeenCalled();
});

it('refuses a URL that holds a password, and does not repeat it', async () => {
  const url = (await serveLocally((_, response) => response.destroy())).replace('//', '//ada:hunter2@');
  const { status, stderr } = adel(['index', 'attach', 'team', url]);
  expect([status, stderr]).toEqual([1, expect.stringContaining('Set ADEL_ELASTICSEARCH_PASSWORD')]);
  expect(stderr).not.toContain('hunter2');
});

it('takes only HTTPS and this machine for private', () => {
  const urls = [
    'https://a.example',
    'http://localhost',
    'http://[::1]',
    'http://a.example',
    'http://127.0.0.1.example',
  ];
  expect(urls.map(isPrivateChannel)).toEqual([true, true, true, false, false]);
});
