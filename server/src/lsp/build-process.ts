// Builds one index in a process of its own, so that the server keeps answering and the build's memory is given back.
import { messageOf } from '../../../shared/src/errors';
import type { BuildProgress, Requests } from '../../../shared/src/messages';
import { buildNamedIndex } from '../app/index-admin';

export type BuildMessage =
  | { progress: BuildProgress }
  | { skip: string }
  | { result: Requests['adel/buildIndex']['result'] }
  | { error: string };

const MOST_SKIPS_SHOWN = 20;

function send(message: BuildMessage, then: () => void = () => undefined): void {
  if (process.connected) process.send?.(message, undefined, undefined, then);
  else then();
}

// Closing the channel is how the server cancels, and is also what happens when it dies.
const controller = new AbortController();
process.once('disconnect', () => controller.abort());

const [name, ...sources] = process.argv.slice(2);
let [skipped, last] = [0, ''];
void buildNamedIndex(name, sources, {
  signal: controller.signal,
  onProgress: (progress) => {
    const step = `${progress.stage} ${Math.round(progress.share * 200)}`;
    if (step !== last) send({ progress });
    last = step;
  },
  onSkip: (place, line, cause) => {
    if (++skipped <= MOST_SKIPS_SHOWN) send({ skip: `${place}:${line}: skipped: ${cause}` });
  },
})
  .then(
    ({ info }): BuildMessage => ({ result: { entities: info.counts.entities, skipped } }),
    (error): BuildMessage => ({ error: messageOf(error) }),
  )
  .then((message) => send(message, () => process.exit()));
