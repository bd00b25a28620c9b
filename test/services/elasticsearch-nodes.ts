import { execFileSync } from 'node:child_process';
import { pbkdf2Sync, randomBytes } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client } from '@elastic/elasticsearch';
import { freePorts, JavaServer, toolPath } from './java-server';

const SERVER = toolPath('elasticsearch/server');
const USER = 'tester';
const PRIVILEGES = ['read', 'all'];
const NOBODY = 65534;
const JVM_OPTIONS = ['-Djava.io.tmpdir=${ES_TMPDIR}', '-Xms512m', '-Xmx512m'];

export interface Nodes {
  readonly urls: string[];
  readonly servers: JavaServer[];
  readonly client: Client;
  /** The folder of the certificates. */
  readonly config: string;
  /** The variables with which ADEL can use the cluster. */
  readonly env: Record<string, string>;
  stop(): Promise<void>;
}

function javaHome(): string | undefined {
  const installed = existsSync('/usr/lib/jvm') ? readdirSync('/usr/lib/jvm') : [];
  const recent = installed.find((name) => /-2[1-9]-/.test(name));
  return process.env.ES_JAVA_HOME ?? (recent ? `/usr/lib/jvm/${recent}` : process.env.JAVA_HOME);
}

/** A private CA, a certificate from it, and users: one who may do anything, and one for each of two privileges. */
function writeSecurity(config: string, password: string): void {
  const newKey = 'req -x509 -newkey rsa:2048 -nodes -days 2';
  const openssl = (args: string): unknown => execFileSync('openssl', args.split(' '), { cwd: config, stdio: 'pipe' });
  openssl(`${newKey} -subj /CN=authority -keyout ca.key -out ca.crt`);
  openssl(
    `${newKey} -subj /CN=node -keyout node.key -out node.crt -CA ca.crt -CAkey ca.key -addext subjectAltName=IP:127.0.0.1`,
  );
  const salt = randomBytes(32);
  const hash = pbkdf2Sync(password, salt, 10_000, 32, 'sha512');
  const stored = `{PBKDF2}10000$${salt.toString('base64')}$${hash.toString('base64')}`;
  const write = (name: string, lines: string[]): void => writeFileSync(join(config, name), `${lines.join('\n')}\n`);
  write(
    'users',
    [USER, ...PRIVILEGES].map((user) => `${user}:${stored}`),
  );
  write('users_roles', [`superuser:${USER}`, ...PRIVILEGES.map((name) => `${name}:${name}`)]);
  write(
    'roles.yml',
    PRIVILEGES.map((name) => `${name}:\n  indices: [{ names: ['adel-*'], privileges: [${name}] }]`),
  );
}

/** Starts a real cluster on this machine, with HTTPS and a password. */
export async function startNodes(count: number, jvmOptions: readonly string[] = []): Promise<Nodes> {
  if (!existsSync(SERVER)) throw new Error('Run .ci/elasticsearch --install first.');
  const folder = mkdtempSync(join(tmpdir(), 'adel-elasticsearch-'));
  const password = randomBytes(12).toString('hex');
  // The user that it runs as may not be able to read where it is installed.
  const server = join(folder, 'server');
  cpSync(SERVER, server, { recursive: true });
  const shared = join(server, 'config');
  writeSecurity(shared, password);
  writeFileSync(join(shared, 'jvm.options'), [...JVM_OPTIONS, ...jvmOptions].join('\n'));
  const ports = await freePorts(2 * count);
  const names = Array.from({ length: count }, (_, i) => `node${i}`);
  // Elasticsearch refuses to run as root.
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
  const servers = names.map((name, i) => {
    const own = (part: string): string => join(folder, name, part);
    cpSync(shared, own('config'), { recursive: true });
    for (const part of ['logs', 'tmp']) mkdirSync(own(part));
    const settings = {
      'node.name': name,
      'path.data': own('data'),
      'path.logs': own('logs'),
      'network.host': '127.0.0.1',
      'http.port': ports[i],
      'transport.port': ports[count + i],
      'discovery.seed_hosts': ports.slice(count).map((port) => `127.0.0.1:${port}`),
      'cluster.initial_master_nodes': names,
      'cluster.routing.allocation.disk.threshold_enabled': false,
      'xpack.security.enabled': true,
      'xpack.security.http.ssl': { enabled: true, key: 'node.key', certificate: 'node.crt' },
    };
    writeFileSync(own('config/elasticsearch.yml'), JSON.stringify(settings, null, 1));
    if (user) execFileSync('chown', ['-R', `${NOBODY}:${NOBODY}`, folder]);
    const env = {
      PATH: process.env.PATH,
      ES_JAVA_HOME: javaHome(),
      ES_PATH_CONF: own('config'),
      ES_TMPDIR: own('tmp'),
    };
    return new JavaServer(join(server, 'bin/elasticsearch'), [], { ...user, env, cwd: folder });
  });
  const urls = ports.slice(0, count).map((port) => `https://127.0.0.1:${port}`);
  const ca = join(shared, 'ca.crt');
  const client = new Client({
    nodes: urls,
    auth: { username: USER, password },
    tls: { ca: readFileSync(ca) },
    resurrectStrategy: 'optimistic',
  });
  const stop = async (): Promise<void> => {
    await Promise.all([client.close(), ...servers.map((server) => server.kill())]);
    rmSync(folder, { recursive: true, force: true });
  };
  try {
    await servers[0].until(async () => (await client.cluster.health({}, { maxRetries: 0 })).number_of_nodes === count);
  } catch (error) {
    await stop();
    throw error;
  }
  const env = { ADEL_ELASTICSEARCH_USERNAME: USER, ADEL_ELASTICSEARCH_PASSWORD: password, ADEL_ELASTICSEARCH_CA: ca };
  return { urls, servers, client, config: shared, env, stop };
}
