import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { afterAll, afterEach, beforeAll, expect, it, onTestFinished, vi } from 'vitest';
import { openAnnotator, type OpenOptions } from '../../server/src/app/factory';
import { Annotator } from '../../server/src/pipeline/annotator';
import { adel, folderWith } from '../support/files';
import { entitiesIn } from '../support/marked';
import { buildSmallIndex } from '../support/small-index';
import { type CoreNlp, startCoreNlp } from './corenlp-server';

const TEXT = 'Angela Merkel visited Siemens in Berlin with French guests on Monday.';
const NAMES = [
  ['Angela Merkel', 'Person'],
  ['Siemens', 'Organisation'],
  ['Berlin', 'Place'],
];

let server: CoreNlp;
let index: string[];

/** A profile in which CoreNLP is the only extractor, unless `rest` says otherwise. */
function profileWith(corenlp: object = {}, rest: object = { extractors: { default: [], paper: [] } }) {
  const profile = JSON.stringify({ ...rest, corenlp: { url: server.url, ...corenlp } });
  return folderWith({ 'p.json': profile, 'd.tsv': 'night owl\tOther\nSiemens\tWork' });
}

async function open(folder: string, method: OpenOptions['method'] = 'paper') {
  const annotator = await openAnnotator({ index, profile: 'p.json', folder, method });
  onTestFinished(() => annotator.close());
  return annotator;
}

async function namesIn(folder: string, text: string, method?: OpenOptions['method']) {
  const mentions = await entitiesIn(await open(folder, method), text);
  return mentions.map(({ start, end, type }) => [text.slice(start, end), type]);
}

beforeAll(async () => {
  [server, index] = await Promise.all([startCoreNlp(), buildSmallIndex().then((folder) => [folder])]);
  Object.assign(process.env, server.env);
});
afterEach(() => vi.unstubAllEnvs());
afterAll(() => server?.stop());

it('finds people, places and organisations with the three models together', async () => {
  expect(await namesIn(profileWith(), TEXT)).toEqual(NAMES);
});

it.each([
  ['3class', []],
  ['4class', [['French', 'Other']]],
  ['7class', [['Monday', 'Event']]],
])('uses the %s model alone, with the tags that only it has', async (model, own) => {
  const types = { PERSON: 'Person', LOCATION: 'Place', ORGANIZATION: 'Organisation', MISC: 'Other', DATE: 'Event' };
  expect(await namesIn(profileWith({ models: [model], types }), TEXT)).toEqual([...NAMES, ...own]);
});

it.each([
  ['emoji', `🎻👩‍👩‍👧 🇵🇹 ${TEXT.replace('visited', 'visited 🎉🎉')}`],
  ['accents and other scripts', `Cafe\u0301 𝒳 (ναι): ${TEXT}`],
  ['leading space, CRLF and soft hyphens', `\u00a0 \r\nit is a won\u00adder.\r\n\r\n${TEXT}\r\n`],
  ['what a form would decode', `100% of a+b %20 &amp; <i>c</i>. ${TEXT}`],
  ['markup', `# notes\n\n> \`Obama\` and **${TEXT.replace(' visited', '** visited')}\n\n- done`],
])('keeps offsets after %s', async (_, text) => {
  expect(await namesIn(profileWith(), text)).toEqual(NAMES);
});

it('keeps the blocks of a long document apart, across batches', async () => {
  const blocks = Array.from({ length: 300 }, (_, i) => `🎻 ${i}: ${TEXT}\n\n# Barack Obama\n\n`);
  expect(await namesIn(profileWith(), blocks.join(''))).toEqual(
    blocks.flatMap(() => [...NAMES, ['Barack Obama', 'Person']]),
  );
});

it.each(['default', 'paper'] as const)('joins the local extractors, and its names are linked: %s', async (method) => {
  const extractors = ['dictionary', 'date'];
  const folder = profileWith({}, { dictionary: 'd.tsv', extractors: { default: extractors, paper: extractors } });
  const mentions = await (
    await open(folder, method)
  ).annotate({ text: 'Angela Merkel met a night owl in Berlin on 3 May 2021.' });
  expect(mentions).toMatchObject([
    { text: 'Angela Merkel', type: 'Person' },
    { text: 'night owl' },
    { text: 'Berlin', uri: 'http://dbpedia.org/resource/Berlin' },
    { value: '2021-05-03' },
  ]);
});

it('works while the local extractors do', async () => {
  // A relay on another thread notes when the server answers. A local extractor holds this thread until then.
  const hasAnswered = new Int32Array(new SharedArrayBuffer(4));
  const relay = new Worker(
    `const { parentPort, workerData: { port, hasAnswered } } = require('node:worker_threads');
    const net = require('node:net');
    const relay = net.createServer((client) => {
      const server = client.pipe(net.connect(port, '127.0.0.1'));
      server.once('data', () => Atomics.store(hasAnswered, 0, 1) && Atomics.notify(hasAnswered, 0)).pipe(client);
    });
    relay.listen(0, '127.0.0.1', () => parentPort.postMessage(relay.address().port));`,
    { eval: true, workerData: { port: new URL(server.url).port, hasAnswered } },
  );
  onTestFinished(async () => void (await relay.terminate()));
  const [port] = await once(relay, 'message');
  const { indexes, settings } = await open(
    profileWith({ url: `http://127.0.0.1:${port}` }, { extractors: { paper: ['pos'] } }),
  );
  // Had the answer been awaited first, it would have been delivered by now.
  let isDelivered = false;
  const remote = settings.remote!.map((real) => ({
    extract: (...args: Parameters<typeof real.extract>) => real.extract(...args).finally(() => (isDelivered = true)),
  }));
  const extract = vi.fn(() => {
    expect(isDelivered).toBe(false);
    expect(Atomics.wait(hasAnswered, 0, 0, 60_000)).not.toBe('timed-out');
    return [];
  });
  const mentions = await entitiesIn(new Annotator(indexes, { ...settings, remote, pos: { extract } }), TEXT);
  expect(extract).toHaveBeenCalledOnce();
  expect(mentions.map(({ text, type }) => [text, type])).toEqual(NAMES);
});

it('says that a password is wrong, or a model missing', async () => {
  await expect(namesIn(profileWith({ models: ['5class'] }), TEXT)).rejects.toThrow(/answered 500: .*5class/);
  vi.stubEnv('ADEL_CORENLP_PASSWORD', 'wrong-secret');
  expect(
    adel(['annotate', '-', '--profile', 'p.json', '--index', index[0]], { cwd: profileWith(), input: TEXT }),
  ).toMatchObject({
    status: 1,
    stdout: '',
    stderr: `adel: CoreNLP at ${server.url} needs the right ADEL_CORENLP_USERNAME and ADEL_CORENLP_PASSWORD.\n`,
  });
});
