// Times `adel serve` beside a server that only echoes each request. Run `npm run build` first.
//   tsx bench/service.ts oke2017-scenario-b.ttl [--index NAME] [--profile NAME]
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Agent, type IncomingMessage, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { readGold } from '../server/src/app/gold-files';
import { readNif } from '../server/src/formats/nif-reader';
import { writeDocuments } from '../server/src/formats/writers';
import type { GoldDocument } from '../server/src/knowledge/gold';
import { Identity } from '../server/src/learning/identity';
import { scoreAll } from '../server/src/learning/scoring';
import { packagePath } from '../shared/src/package-root';
import { median } from './median';

interface Load {
  readonly name: string;
  readonly path: string;
  readonly type: string;
  readonly bodies: readonly string[];
  readonly clients: number;
}

interface Result {
  readonly answers: string[];
  readonly milliseconds: number[];
  readonly perSecond: number;
  readonly errors: number;
}

const ECHO = `const server = http.createServer((request, response) => request.pipe(response));
server.listen(0, '127.0.0.1', () => console.log('http://127.0.0.1:' + server.address().port));`;

async function send(url: string, { path, type, bodies, clients }: Load): Promise<Result> {
  const agent = new Agent({ keepAlive: true });
  const [answers, milliseconds]: [string[], number[]] = [[], []];
  let [next, errors] = [0, 0];
  const client = async (): Promise<void> => {
    for (let i = next++; i < bodies.length; i = next++) {
      const start = performance.now();
      const sent = request(url + path, { agent, method: 'POST', headers: { 'content-type': type } }).end(bodies[i]);
      const [response] = (await once(sent, 'response')) as [IncomingMessage];
      answers[i] = await text(response);
      milliseconds[i] = performance.now() - start;
      if (response.statusCode !== 200) errors++;
    }
  };
  const start = performance.now();
  await Promise.all(Array.from({ length: clients }, client));
  agent.destroy();
  return { answers, milliseconds, errors, perSecond: (bodies.length / (performance.now() - start)) * 1000 };
}

/** Starts a server, and sends it each load in turn. */
async function measure(args: readonly string[], loads: readonly Load[]): Promise<Result[]> {
  const child = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] });
  try {
    const url = /http:\S+/.exec(String(await once(child.stdout, 'data')))?.[0] ?? '';
    const results: Result[] = [];
    for (const load of loads) results.push(await send(url, load));
    return results;
  } finally {
    child.kill();
  }
}

async function loadsOf(gold: readonly GoldDocument[]): Promise<Load[]> {
  const texts = gold.map(({ text }) => text);
  const turtle = await Promise.all(gold.map(({ id, text }) => writeDocuments('nif', [{ id, text, mentions: [] }])));
  const nif = { path: '/v1/nerd', type: 'application/x-turtle' };
  const plain = { path: '/v1/nerd', type: 'text/plain', clients: 1 };
  const tenTimes = Array.from({ length: 10 }, () => turtle).flat();
  const all = texts.join('\n\n');
  return [
    { name: 'NIF, 1 client, new service', ...nif, bodies: turtle, clients: 1 },
    { name: 'NIF, 1 client, ten times more', ...nif, bodies: tenTimes, clients: 1 },
    { name: 'NIF, 64 clients, ten times more', ...nif, bodies: tenTimes, clients: 64 },
    {
      name: 'Spotlight form, 1 client',
      path: '/rest/annotate',
      type: 'application/x-www-form-urlencoded',
      bodies: texts.map((text) => new URLSearchParams({ text }).toString()),
      clients: 1,
    },
    { name: 'Text of 100 characters', ...plain, bodies: texts.map((text) => text.slice(0, 100)) },
    ...[10_000, 100_000].map((size) => ({
      name: `Text of ${size.toLocaleString('en')} characters`,
      ...plain,
      bodies: Array<string>(5).fill(all.slice(0, size)),
    })),
  ];
}

/** OKE 2017's β: the sum of the documents' F1 scores, over the seconds that they took. */
async function reportBeta(gold: readonly GoldDocument[], { answers, milliseconds }: Result): Promise<void> {
  const identity = await Identity.of([], [], undefined);
  const points = gold.reduce((sum, { mentions }, i) => {
    const predicted = readNif(answers[i], 'answer')[0].mentions;
    return sum + (scoreAll([{ gold: mentions, predicted }], identity).A2KB?.f1 ?? 0);
  }, 0);
  const seconds = milliseconds.reduce((sum, time) => sum + time, 0) / 1000;
  console.log(`β = ${(points / seconds).toFixed(1)}: ${points.toFixed(1)} F1 points in ${seconds.toFixed(2)} s`);
}

async function main([path, ...options]: string[]): Promise<void> {
  if (!path) throw new Error('Give a file of gold documents, such as scenario B of OKE 2017.');
  const gold = readGold([path]);
  const loads = await loadsOf(gold);
  const ours = await measure([packagePath('dist/cli.mjs'), 'serve', '--port', '0', ...options], loads);
  const echo = await measure(['--eval', ECHO], loads);
  const rounded = (value: number): number => Number(value.toFixed(2));
  const rows = loads.map(({ name }, i) => {
    const [time, baseline] = [ours, echo].map((results) => median(results[i].milliseconds));
    const { perSecond, errors } = ours[i];
    const figures = { 'median ms': rounded(time), 'echo ms': rounded(baseline), ratio: rounded(time / baseline) };
    return [name, { ...figures, 'per second': Math.round(perSecond), errors }];
  });
  console.table(Object.fromEntries(rows));
  await reportBeta(gold, ours[0]);
}

void main(process.argv.slice(2));
