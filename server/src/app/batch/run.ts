import { availableParallelism } from 'node:os';
import { Readable } from 'node:stream';
import { readerNamed } from '../../formats/readers';
import { formatNamed } from '../../formats/writers';
import type { OpenOptions } from '../factory';
import type { Input } from './inputs';
import { type Output, StandardOutput } from './output';
import { JOB_SIZE, jobsOf, type Piece } from './pieces';
import type { Job, Outcome, WorkOptions } from './work';

export { type Input, listInputs } from './inputs';

export interface BatchOptions extends OpenOptions, WorkOptions {
  /** A folder. By default, results go to standard output. */
  readonly out?: string;
  readonly overwrite?: boolean;
  /** The most threads to use. By default, one for each core. */
  readonly jobs?: number;
}

export interface BatchListener {
  onError(message: string): void;
  /** Called only for a large batch. The share is unknown when an input is a pipe. */
  onProgress(documents: number, share: number | undefined): void;
}

interface Runner {
  /** How many jobs to keep under way. */
  readonly width: number;
  run(job: Job): Promise<Outcome[]>;
  close(): Promise<void>;
}

/** In bytes. Less than this is done before a thread would have started and warmed up. */
const SMALL_BATCH = 200_000;

async function inThisThread(options: OpenOptions): Promise<Runner> {
  const [{ openAnnotator }, { work }] = await Promise.all([import('../factory'), import('./work')]);
  const annotator = await openAnnotator(options);
  return { width: 1, run: (job) => work(job, annotator), close: () => annotator.close() };
}

async function inWorkers(options: OpenOptions, size: number): Promise<Runner> {
  const { WorkerPool } = await import('../worker-pool');
  const pool = await WorkerPool.start<Job, Outcome[]>({ script: 'batch-worker', size, depth: 2 }, options);
  // Results wait for those before them, so the others need room to go on while one worker has a long document.
  return { width: size * 8, run: (job) => pool.run(job), close: () => pool.close() };
}

async function openOutput(inputs: readonly Input[], { format, out, overwrite = false }: BatchOptions): Promise<Output> {
  const writer = await formatNamed(format).load();
  if (out === undefined) return new StandardOutput(writer);
  return new (await import('./folder-output')).FolderOutput(inputs, out, formatNamed(format), writer, overwrite);
}

/** Annotates the inputs and writes the results in their order, in flat memory. Gives the number of documents done. */
export async function runBatch(
  inputs: readonly Input[],
  options: BatchOptions,
  listener: BatchListener,
): Promise<number> {
  const { format, givenSpans = false, candidates, explain, colour, links, jobs = availableParallelism() } = options;
  const sizes = inputs.map(({ size, reader }) => size ?? (readerNamed(reader).isCorpus ? Infinity : 0));
  const total = sizes.reduce((sum, size) => sum + size, 0);
  const mostJobs = inputs.some(({ reader }) => readerNamed(reader).isCorpus) ? total / JOB_SIZE : inputs.length;
  const isLarge = total > SMALL_BATCH;

  const output = await openOutput(inputs, options);
  const runner = await (isLarge ? inWorkers(options, Math.ceil(Math.min(jobs, mostJobs))) : inThisThread(options));
  const run = async (pieces: Piece[]): Promise<[Piece[], Outcome[]]> => {
    const folders = pieces.map(({ input }) => output.folderOf(input));
    const job = { pieces, folders, options: { format, givenSpans, candidates, explain, colour, links } };
    return [pieces, await runner.run(job)];
  };
  const results = Readable.from(jobsOf(inputs, givenSpans)).map(run, { concurrency: runner.width });

  const abandon = (): void => output.abandon();
  process.once('exit', abandon);
  let [documents, done] = [0, 0];
  try {
    for await (const [pieces, outcomes] of results as AsyncIterable<[Piece[], Outcome[]]>) {
      for (const [i, outcome] of outcomes.entries()) {
        for (const message of outcome.errors) listener.onError(message);
        await output.add(pieces[i].input, outcome);
        documents += outcome.documents;
        done += pieces[i].size;
      }
      if (isLarge) listener.onProgress(documents, total === Infinity ? undefined : done / total);
    }
    output.finish();
    return documents;
  } finally {
    process.off('exit', abandon);
    abandon();
    await runner.close();
  }
}
