import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { adel } from '../support/files';
import { type RunningService, serve } from '../support/service';
import { buildSmallIndex } from '../support/small-index';

let index: string;
let service: RunningService;
beforeAll(async () => void (index = await buildSmallIndex()));

function useService(args: string[], env = {}) {
  beforeAll(async () => void (service = await serve(['--index', index, '--jobs', '1', ...args], env)));
  afterAll(() => service.stop());
}

/** Unlike `fetch`, this lets a test say what a browser would. */
function begin(headers: Record<string, string> = {}, path = '/v1/nerd', method = 'POST') {
  const sent = request(service.url + path, { method, headers: { 'content-type': 'text/plain', ...headers } });
  const finish = async (body = method === 'POST' ? 'We flew to Oslo.' : '') => {
    const [response] = (await once(sent.end(body), 'response')) as [IncomingMessage];
    return { status: response.statusCode, headers: response.headers, body: await text(response) };
  };
  return { sent, finish };
}

const send = (...args: Parameters<typeof begin>) => begin(...args).finish();

/** A request whose headers have been taken, and whose body is still to come. */
async function hold() {
  const held = begin({ expect: '100-continue' });
  await once(held.sent, 'continue');
  return held;
}

describe('by default', () => {
  useService([]);

  test('it listens on 127.0.0.1, and is healthy', async () => {
    expect(service.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
    expect(JSON.parse((await send({}, '/health', 'GET')).body).status).toBe('ok');
  });

  test.each([
    [200, { host: 'LocalHost:2222' }],
    [200, { host: '[::1]:2222' }],
    [403, { host: 'rebound.example' }],
    [403, { host: 'localhost.rebound.example:2222' }],
    [403, { host: '127.0.0.1.rebound.example', 'sec-fetch-site': 'same-origin' }],
    [200, { host: 'localhost:2222', origin: 'http://localhost:2222' }],
    [403, { host: 'localhost:2222', origin: 'http://localhost:3000' }],
    [403, { origin: 'null' }],
    [403, { 'sec-fetch-site': 'cross-site' }],
    [403, { 'sec-fetch-site': 'same-site' }],
  ])('%i for %j', async (status, headers) => {
    for (const answer of [await send(headers), await send(headers, '/rest/annotate?text=Oslo', 'GET')]) {
      expect(answer.status).toBe(status);
      expect(answer.headers).not.toHaveProperty('access-control-allow-origin');
    }
  });

  test('another site may link to the page', async () =>
    expect((await send({ 'sec-fetch-site': 'cross-site' }, '/', 'GET')).status).toBe(200));

  test('a body of over 2 MB gets 413, with a length or without', async () => {
    const body = ' '.repeat(2_000_001);
    expect(await begin().finish(body)).toMatchObject({ status: 413, body: expect.stringContaining('over 2 MB') });
    expect((await begin({ 'transfer-encoding': 'chunked' }).finish(body)).status).toBe(413);
    expect((await begin().finish(body.slice(1))).status).toBe(200);
  });

  test('a client that reads only when it has sent everything still gets its 413', async () => {
    const socket = connect(Number(new URL(service.url).port), '127.0.0.1');
    socket.write(
      'POST /v1/nerd HTTP/1.1\r\nHost: localhost\r\nContent-Type: text/plain\r\nContent-Length: 30000000\r\n\r\n',
    );
    expect(await new Promise((resolve) => socket.write(Buffer.alloc(30_000_000), resolve))).toBeFalsy();
    expect(await text(socket)).toMatch(/^HTTP\/1.1 413/);
  });

  test('a port that is in use gives one line', () => {
    const { status, stderr } = adel(['serve', '--index', index, '--jobs', '1', '--port', new URL(service.url).port]);
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^adel: Cannot listen .* in use.*\n$/)]);
  });
});

describe('with other names and sites allowed', () => {
  useService(['--allow-host', 'adel.example', '--allow-origin', 'https://app.example/']);

  test('only those get through', async () => {
    expect((await send({ host: 'adel.example:80' })).status).toBe(200);
    const asked = { origin: 'https://app.example', 'sec-fetch-site': 'cross-site' };
    for (const answer of [await send(asked, '/v1/nerd', 'OPTIONS'), await send(asked)])
      expect(answer.headers['access-control-allow-origin']).toBe('https://app.example');
    expect((await send({ ...asked, origin: 'https://other.example' }, '/v1/nerd', 'OPTIONS')).status).toBe(403);
  });
});

describe('with a token', () => {
  useService([], { ADEL_TOKEN: 'sesame' });

  test('work needs it, and the page and the health route do not', async () => {
    expect(await send()).toMatchObject({ status: 401, headers: { 'www-authenticate': 'Bearer' } });
    expect((await send({ authorization: 'Bearer sesam' }, '/rest/spot?text=a', 'GET')).status).toBe(401);
    expect((await send({ authorization: 'bearer sesame', host: 'any.example' })).status).toBe(200);
    for (const path of ['/', '/health']) expect((await send({}, path, 'GET')).status).toBe(200);
  });

  test('an empty one is refused', () => expect(serve([], { ADEL_TOKEN: '' })).rejects.toThrow('ADEL_TOKEN must be'));
});

describe('with room for one request', () => {
  useService(['--max-requests', '1']);

  test('a second gets 503 until the first is answered', async () => {
    const first = await hold();
    expect(await send()).toMatchObject({ status: 503, headers: { 'retry-after': '1' } });
    expect((await send({}, '/health', 'GET')).status).toBe(200);
    expect((await first.finish()).status).toBe(200);
    expect((await send()).status).toBe(200);
  });

  test('a client that leaves frees its place', async () => {
    (await hold()).sent.on('error', () => {}).destroy();
    await vi.waitFor(async () => expect((await send()).status).toBe(200), 30_000);
    expect(service.log()).toBe('');
  });

  test('shutdown finishes the request in hand, takes no other, and waits for no silent connection', async () => {
    const silent = connect(Number(new URL(service.url).port), '127.0.0.1').on('error', () => {});
    const first = await hold();
    const stopped = service.stop();
    await vi.waitFor(() => expect(service.log()).toContain('Finishing'), 30_000);
    expect(await send()).toMatchObject({ status: 503, body: expect.stringContaining('shutting down') });
    expect(await first.finish()).toMatchObject({ status: 200, body: expect.stringContaining('resource/Oslo') });
    expect(await stopped).toBe(0);
    silent.destroy();
  });
});

describe('with room for two requests', () => {
  useService(['--max-requests', '2']);

  test('a client that sends two at once and leaves frees both places', async () => {
    const text = 'We flew to Oslo. '.repeat(5000);
    const raw = `POST /v1/nerd HTTP/1.1\r\nHost: localhost\r\nContent-Type: text/plain\r\nContent-Length: ${text.length}\r\n\r\n`;
    const socket = connect(Number(new URL(service.url).port), '127.0.0.1').resume();
    await once(socket.end((raw + text).repeat(2)), 'close');
    await vi.waitFor(async () => expect((await send()).status).toBe(200), 30_000);
    const first = await hold();
    expect([(await send()).status, (await first.finish()).status]).toEqual([200, 200]);
  });
});

test.each(['--index', '--profile'])('an unknown %s stops it before it listens', (option) =>
  expect(serve([option, 'nowhere'])).rejects.toThrow(/^adel: There is no \w+ "nowhere".*\n$/),
);
