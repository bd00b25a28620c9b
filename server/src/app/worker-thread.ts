import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { messageOf } from '../../../shared/src/errors';
import { type Annotator, openAnnotator, type OpenOptions } from './factory';
import type { Answer, Question } from './worker-pool';

/** The body of a pool's worker. It opens an annotator of its own, says that it is ready, and answers jobs. */
export async function answerJobs<Job, Result>(
  work: (job: Job, annotator: Annotator) => Promise<Result>,
): Promise<void> {
  const port = parentPort as MessagePort;
  const answer = (message: Answer<Result>): void => port.postMessage(message);
  const annotator = await openAnnotator(workerData as OpenOptions);
  port.on('message', ({ id, job }: Question<Job>) => {
    work(job, annotator).then(
      (result) => answer({ id, result }),
      (error) => answer({ id, error: messageOf(error) }),
    );
  });
  answer('ready');
}
