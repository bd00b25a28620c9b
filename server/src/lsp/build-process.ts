// Builds one index in a process of its own, so that the server keeps answering and the build's memory is given back.
import { messageOf } from '../../../shared/src/errors';
import type { Build, BuildProgress, Requests } from '../../../shared/src/messages';
import { SkipReport } from '../app/skip-report';
import { downloadIndex, planDownload } from '../app/download';
import { buildNamedIndex } from '../app/index-admin';

export type BuildMessage =
  | { progress: BuildProgress }
  | { note: string }
  | { result: Requests['adel/buildIndex']['result'] }
  | { error: string };

function send(message: BuildMessage, then: () => void = () => undefined): void {
  if (process.connected) process.send?.(message, undefined, undefined, then);
  else then();
}

// Closing the channel is how the server cancels, and is also what happens when it dies.
const controller = new AbortController();
process.once('disconnect', () => controller.abort());

async function run(build: Build): Promise<BuildMessage> {
  let [notes, last] = [0, ''];
  const report = new SkipReport((note) => {
    notes++;
    send({ note });
  });
  const onProgress = (progress: BuildProgress): void => {
    const step = `${progress.stage} ${Math.round(progress.share * 200)}`;
    if (step !== last) send({ progress });
    last = step;
  };
  const options = { signal: controller.signal, onSkip: report.onSkip, onNotice: report.onNotice, onProgress };
  const { info } = await ('sources' in build
    ? buildNamedIndex(build.name, build.sources, options)
    : downloadIndex(build.name, await planDownload(build.dump, { ...options, mirror: build.mirror }), options));
  report.finish();
  return { result: { entities: info.counts.entities, skipped: report.skipped, notes } };
}

process.once('message', (build: Build) => {
  void run(build)
    .catch((error): BuildMessage => ({ error: messageOf(error) }))
    .then((message) => send(message, () => process.exit()));
});
