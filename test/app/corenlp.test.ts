// What needs no real server. The rest is in test/services.
import type { ServerResponse } from 'node:http';
import { expect, it, onTestFinished } from 'vitest';
import { openAnnotator } from '../../server/src/app/factory';
import { folderWith } from '../support/files';
import { serveLocally } from '../support/local-server';
import { startEditor } from '../support/lsp';

/** A folder whose profile names a stand-in, and the texts that the stand-in is sent. */
async function withServer(answer = (response: ServerResponse): unknown => response.end('{"sentences": []}')) {
  const texts: string[] = [];
  const url = await serveLocally((_, response, body) => {
    texts.push(body);
    answer(response);
  });
  const profile = JSON.stringify({ corenlp: { url } });
  const local = '{"extends": "p.json", "corenlp": null}';
  return { url, texts, folder: folderWith({ 'p.json': profile, default: profile, 'local.json': local }) };
}

async function annotate(folder: string, profile: string, text: string) {
  const annotator = await openAnnotator({ folder, profile });
  onTestFinished(() => annotator.close());
  return annotator.annotate({ text, language: 'markdown' });
}

it('is sent prose and no code, and nothing once a profile drops it', async () => {
  const { folder, texts } = await withServer();
  await annotate(folder, 'p.json', 'Ask Ada for `token`.\n\n```\npassword\n```\n');
  await annotate(folder, 'p.json', '```\npassword\n```\n');
  await annotate(folder, 'local.json', 'Ask Bo.');
  expect(texts).toEqual([expect.stringContaining('Ask Ada for')]);
  expect(texts[0]).not.toMatch(/token|password/);
});

it.each<[string, (response: ServerResponse) => unknown, string]>([
  ['hangs up', (response) => response.destroy(), 'cannot be reached'],
  ['stops halfway', (response) => response.write('{"sentences": [', () => response.destroy()), 'cannot be reached'],
  ['fails', (response) => response.writeHead(500).end('Out of\nmemory'), 'answered 500: Out of memory.'],
  ['is something else', (response) => response.end('{}'), 'did not answer as CoreNLP does'],
])('a server that %s gives a message, and no partial result', async (_, answer, message) => {
  const { folder, url } = await withServer(answer);
  await expect(annotate(folder, 'p.json', 'We flew to Lisbon.')).rejects.toThrow(`CoreNLP at ${url} ${message}`);
});

it('can be named by a trusted workspace only', async () => {
  const { folder, texts } = await withServer();
  const namesWith = async (settings: object) =>
    (await startEditor(settings, folder)).open('a.md', 'We flew to Lisbon.').names();
  for (const profile of ['p.json', 'default']) expect(await namesWith({ profile, untrusted: {} })).toEqual(['Lisbon']);
  expect(texts).toEqual([]);
  expect(await namesWith({ profile: 'p.json' })).toEqual(['Lisbon']);
  expect(texts.join()).toContain('We flew to Lisbon.');
});
