import { setFlagsFromString } from 'node:v8';
import { Worker } from 'node:worker_threads';
import { AdelError } from '../../../shared/src/errors';
import { packagePath } from '../../../shared/src/package-root';
import { STARTER } from '../stores/catalogue';
import type { OpenOptions } from './factory';
import { locateIndex } from './indexes';

export interface Question<Job> {
  readonly id: number;
  readonly job: Job;
}

export type Answer<Result> = 'ready' | { id: number; result: Result } | { id: number; error: string };

export interface PoolSettings {
  /** The name of a bundle in dist that calls `answerJobs`. */
  readonly script: string;
  readonly size: number;
  /** How many jobs a worker holds. With two it never waits for the next, but a short job may wait behind a long one. */
  readonly depth: number;
}

interface Ticket<Job, Result> extends Question<Job> {
  readonly signal?: AbortSignal;
  resolve(result: Result): void;
  reject(error: unknown): void;
}

interface Member<Job, Result> {
  readonly worker: Worker;
  readonly tickets: Map<number, Ticket<Job, Result>>;
  isReady: boolean;
}

/** A document's objects die young. With more room than V8's default, fewer are copied first. */
const YOUNG_GENERATION_MB = 48;

/**
 * Node 20 has no mid-tier compiler, and spends seconds on optimising code that it then throws away. These make it
 * compile less, and later. Other versions have other flags.
 */
const NODE_20_FLAGS =
  '--no-turbo-inline-array-builtins --max-inlined-bytecode-size-cumulative=300 --no-turbo-loop-peeling --interrupt-budget=300000';

/** Threads with an annotator each. One that dies fails only the jobs that it held, and is replaced. */
export class WorkerPool<Job, Result> {
  readonly #settings: PoolSettings;
  readonly #options: OpenOptions;
  readonly #members = new Set<Member<Job, Result>>();
  readonly #waiting: Ticket<Job, Result>[] = [];
  #nextId = 0;
  /** Why no worker is left. */
  #failure: unknown;

  private constructor(settings: PoolSettings, options: OpenOptions) {
    this.#settings = settings;
    this.#options = options;
  }

  /** Resolves when every worker has opened its indexes. */
  static async start<Job, Result>(settings: PoolSettings, options: OpenOptions): Promise<WorkerPool<Job, Result>> {
    // A source file is indexed here, once, so that the workers do not race to build it.
    for (const index of options.index ?? [STARTER]) await locateIndex(index, options.folder ?? process.cwd());
    if (process.versions.node.startsWith('20.')) setFlagsFromString(NODE_20_FLAGS);
    const pool = new WorkerPool<Job, Result>(settings, options);
    try {
      await Promise.all(Array.from({ length: settings.size }, () => pool.#addWorker()));
    } catch (error) {
      await pool.close();
      throw error;
    }
    return pool;
  }

  get isWorking(): boolean {
    return this.#members.size > 0;
  }

  /** A job whose signal is aborted while it waits is never started. */
  run(job: Job, signal?: AbortSignal): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ id: this.#nextId++, job, signal, resolve, reject });
      this.#dispatch();
    });
  }

  /** Jobs that are not finished stay unanswered. */
  async close(): Promise<void> {
    const members = [...this.#members];
    this.#members.clear();
    await Promise.all(members.map(({ worker }) => worker.terminate()));
  }

  #dispatch(): void {
    if (this.#failure && !this.isWorking) for (const ticket of this.#waiting.splice(0)) ticket.reject(this.#failure);
    // The first workers are asked first, so that a lone client keeps meeting warm caches.
    for (let held = 0; held < this.#settings.depth; held++) {
      for (const { worker, tickets, isReady } of this.#members) {
        if (!isReady || tickets.size > held) continue;
        let ticket = this.#waiting.shift();
        for (; ticket?.signal?.aborted; ticket = this.#waiting.shift()) ticket.reject(ticket.signal.reason);
        if (!ticket) return;
        tickets.set(ticket.id, ticket);
        worker.postMessage({ id: ticket.id, job: ticket.job } satisfies Question<Job>);
      }
    }
  }

  #addWorker(): Promise<void> {
    const worker = new Worker(packagePath('dist', `${this.#settings.script}.mjs`), {
      workerData: this.#options,
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_GENERATION_MB },
    });
    const member: Member<Job, Result> = { worker, tickets: new Map(), isReady: false };
    this.#members.add(member);
    return new Promise((resolve, reject) => {
      worker.on('message', (answer: Answer<Result>) => {
        if (answer === 'ready') {
          member.isReady = true;
          resolve();
        } else {
          const ticket = member.tickets.get(answer.id);
          member.tickets.delete(answer.id);
          if ('error' in answer) ticket?.reject(new AdelError(answer.error));
          else ticket?.resolve(answer.result);
        }
        this.#dispatch();
      });
      worker.on('error', (error) => {
        if (!this.#members.delete(member)) return;
        reject(error);
        this.#failure = error;
        for (const ticket of member.tickets.values()) ticket.reject(error);
        // A replacement that cannot start comes here too, and is not tried again.
        if (member.isReady) this.#addWorker().catch(() => {});
        this.#dispatch();
      });
    });
  }
}
