import { join, relative } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { WorkerPool } from '../../server/src/app/worker-pool';
import { packagePath } from '../../shared/src/package-root';
import { folderWith } from '../support/files';

// It answers with the number of jobs that it has had.
const WORKER = `import { parentPort } from 'node:worker_threads';
let count = 0;
parentPort.on('message', ({ id, job }) => {
  if (job === 'die') throw new Error('Out of memory');
  parentPort.postMessage({ id, result: ++count });
});
parentPort.postMessage('ready');`;

async function start() {
  const script = relative(packagePath('dist'), join(folderWith({ 'worker.mjs': WORKER }), 'worker'));
  const pool = await WorkerPool.start<string, number>({ script, size: 1, depth: 1 }, { index: [] });
  onTestFinished(() => pool.close());
  return pool;
}

test('a worker that dies fails only its own job, and is replaced', async () => {
  const pool = await start();
  const results = await Promise.allSettled(['a', 'die', 'b'].map((job) => pool.run(job)));
  expect(results).toMatchObject([{ value: 1 }, { reason: { message: 'Out of memory' } }, { value: 1 }]);
  expect(pool.isWorking).toBe(true);
});

test('a job that is given up while it waits is never started', async () => {
  const pool = await start();
  const controller = new AbortController();
  const results = Promise.allSettled([pool.run('a'), pool.run('b', controller.signal), pool.run('c')]);
  controller.abort();
  expect(await results).toMatchObject([{ value: 1 }, { status: 'rejected' }, { value: 2 }]);
});
