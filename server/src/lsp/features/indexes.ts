import { fork } from 'node:child_process';
import { counted } from '../../../../shared/src/counted';
import { AdelError } from '../../../../shared/src/errors';
import { packagePath } from '../../../../shared/src/package-root';
import type { BuildMessage } from '../build-process';
import type { Feature } from '../server';

/** How long a cancelled build has to clear up before it is ended. The next build sweeps what it leaves. */
const GRACE = 3000;

export const indexes: Feature = ({ connection, client, documents }) => {
  client.onRequest('adel/indexes', async () =>
    (await import('../../app/index-admin')).listIndexes().map(({ name, manifest, problem = '' }) => ({
      name,
      summary: manifest ? counted(manifest.info.counts.entities, 'entity', 'entities') : problem,
    })),
  );

  client.onRequest('adel/downloadSize', async ({ dump, mirror }) => {
    const { planDownload } = await import('../../app/download');
    return (await planDownload(dump, { mirror })).missing;
  });

  client.onRequest('adel/buildIndex', async (build, token) => {
    const child = fork(packagePath('dist/build-process.mjs'), {
      execArgv: [],
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
    child.send(build);
    token.onCancellationRequested(() => {
      if (child.connected) child.disconnect();
      setTimeout(() => child.kill('SIGKILL'), GRACE).unref();
    });
    const last = await new Promise<BuildMessage | undefined>((resolve, reject) => {
      child.on('message', (message: BuildMessage) => {
        if ('progress' in message) client.notify('adel/buildProgress', { ...message.progress, name: build.name });
        else if ('note' in message) connection.console.warn(message.note);
        else resolve(message);
      });
      // The last message may arrive just after the exit.
      child.once('error', reject).once('exit', () => setTimeout(resolve, 200, undefined));
    });
    await documents.refresh();
    if (last && 'result' in last) return last.result;
    if (token.isCancellationRequested) throw new AdelError('The build was cancelled.');
    throw new AdelError(last && 'error' in last ? last.error : 'The build stopped early. The ADEL output says why.');
  });
};
