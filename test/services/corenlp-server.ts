import { randomBytes } from 'node:crypto';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePorts, JavaServer, toolPath } from './java-server';

const JARS = toolPath('corenlp/jars');

export interface CoreNlp {
  readonly url: string;
  /** The variables with which ADEL can use the server. */
  readonly env: Record<string, string>;
  stop(): Promise<void>;
}

/** Starts the real server. It listens on every interface, so it gets a password. */
export async function startCoreNlp(): Promise<CoreNlp> {
  if (!existsSync(JARS)) throw new Error('Run .ci/corenlp --install first.');
  const [port] = await freePorts(1);
  const [url, password] = [`http://127.0.0.1:${port}`, randomBytes(12).toString('hex')];
  const folder = mkdtempSync(join(tmpdir(), 'adel-corenlp-'));
  const server = new JavaServer('java', [
    ...['-Xmx3g', '-XX:+UseSerialGC', `-Djava.io.tmpdir=${folder}`, '-cp', join(JARS, '*')],
    'edu.stanford.nlp.pipeline.StanfordCoreNLPServer',
    ...`-port ${port} -timeout 120000 -quiet -username tester -password ${password}`.split(' '),
  ]);
  const stop = async (): Promise<void> => {
    await server.kill();
    rmSync(folder, { recursive: true });
  };
  await server.until(async () => (await fetch(`${url}/ready`)).ok);
  return { url, env: { ADEL_CORENLP_USERNAME: 'tester', ADEL_CORENLP_PASSWORD: password }, stop };
}
