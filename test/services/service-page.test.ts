import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Browser, chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { DBPEDIA } from '../../shared/src/uris';
import { adel, folderWith } from '../support/files';
import { serve } from '../support/service';

const TEXT = 'We flew to Lisbon. <img src=x onerror="document.title=1"> <script>document.title=1</script>';

let browser: Browser;
beforeAll(async () => {
  browser = await chromium.launch({ executablePath: '/usr/bin/chromium', args: ['--disable-background-networking'] });
});
afterAll(() => browser.close());

async function start(args: string[] = [], env = {}) {
  const service = await serve(['--jobs', '1', ...args], env);
  onTestFinished(async () => void (await service.stop()));
  return service;
}

async function open(url: string) {
  const page = await browser.newPage();
  const requests: string[] = [];
  page.on('request', (request) => requests.push(request.url()));
  await page.goto(url);
  return { page, requests };
}

test('pasted text is marked and linked, stays text, and goes nowhere else', async () => {
  const service = await start(['--max-body', '0.001']);
  const { page, requests } = await open(service.url);
  await page.getByLabel('Text', { exact: true }).fill(TEXT);
  await page.getByRole('button').click();
  expect(await page.locator('.text').textContent()).toBe(TEXT);
  expect(await page.locator('.text a').first().getAttribute('href')).toBe(`${DBPEDIA}Lisbon`);
  expect(await page.locator('main img, main script').count()).toBe(0);
  expect(requests).toEqual([`${service.url}/`, `${service.url}/v1/nerd?format=html`]);

  await page.getByLabel('Text', { exact: true }).fill(TEXT.repeat(20));
  await page.keyboard.press('Control+Enter');
  await page.getByText('The body is over').waitFor();
  await service.stop();
  await page.getByRole('button').click();
  await page.getByText('did not answer').waitFor();
});

test('the page asks for a token only when one is needed', async () => {
  const { page } = await open((await start([], { ADEL_TOKEN: 'sesame' })).url);
  expect(await page.getByLabel('Token').isVisible()).toBe(false);
  await page.getByRole('button').click();
  await page.getByLabel('Token').fill('sesame');
  await page.getByRole('button').click();
  expect(await page.locator('mark').first().textContent()).toBe('Ada Lovelace');
});

test("another site's page gets no work done, unless it is allowed", async () => {
  const site = createServer((_, response) => response.end('Another site')).listen(0, '127.0.0.1');
  onTestFinished(() => void site.close());
  await once(site, 'listening');
  const origin = `http://localhost:${(site.address() as AddressInfo).port}`;
  const { page } = await open(origin);

  const closed = `${(await start()).url}/rest/annotate?text=Lisbon`;
  const [answer] = await Promise.all([
    page.waitForResponse(closed),
    page.evaluate((url) => location.assign(url), closed),
  ]);
  expect(answer.status()).toBe(403);

  const allowed = `${(await start(['--allow-origin', origin])).url}/v1/nerd`;
  const request = {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: '{"text":"We flew to Lisbon."}',
  };
  const result = await (
    await open(origin)
  ).page.evaluate(async ([url, init]) => (await fetch(url, init)).text(), [allowed, request] as const);
  expect(result).toContain(`${DBPEDIA}Lisbon`);
});

test("the HTML writer's page needs no other file", async () => {
  const cwd = folderWith({ 'a.txt': TEXT });
  adel(['annotate', 'a.txt', '--format', 'html', '--out', 'out'], { cwd });
  const { page, requests } = await open(pathToFileURL(join(cwd, 'out/a.html')).href);
  expect(await page.locator('.text').textContent()).toBe(TEXT);
  expect(await page.locator('td').first().textContent()).toBe('Lisbon');
  expect([await page.title(), requests.length]).toEqual(['Names found by ADEL', 1]);
});
