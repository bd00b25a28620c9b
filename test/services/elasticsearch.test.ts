import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text as readAll } from 'node:stream/consumers';
import { afterAll, afterEach, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { attachIndex, clusterBuilder, deleteFromCluster } from '../../server/src/app/cluster-index';
import { makeDictionary } from '../../server/src/app/dictionary';
import { openAnnotator, type OpenOptions } from '../../server/src/app/factory';
import { buildNamedIndex, describeIndex } from '../../server/src/app/index-admin';
import { optimizeIndex, setSearchColumns } from '../../server/src/app/optimize';
import { packagePath } from '../../shared/src/package-root';
import { adel, CLI, folderWith } from '../support/files';
import { startEditor } from '../support/lsp';
import { entitiesIn } from '../support/marked';
import { GOLD, PEOPLE, PERSON } from '../support/people';
import { type Nodes, startNodes } from './elasticsearch-nodes';
import { startKeyProxy } from './key-proxy';
import { sampleCorpus, sampleDump } from './sample-dump';

const corpus = sampleCorpus();
let nodes: Nodes;
let cwd: string;

const at = (name: string) => join(cwd, name);
const onCluster = (fullText = false) => clusterBuilder({ elasticsearch: nodes.urls, fullText });
const generations = async (name: string) =>
  Object.keys(await nodes.client.indices.getAlias({ index: `adel-${name}@*` }));
const useAnotherMachine = () => vi.stubEnv('ADEL_HOME', folderWith());

async function open(options: OpenOptions) {
  const annotator = await openAnnotator(options);
  onTestFinished(() => annotator.close());
  return annotator;
}

async function labelsIn(index: string, text: string) {
  return (await entitiesIn(await open({ index: [index] }), text)).flatMap(({ label }) => label ?? []);
}

function output(...args: string[]) {
  const { status, stdout, stderr } = adel(args, { cwd });
  expect(status, stderr).toBe(0);
  return stdout;
}

beforeAll(async () => {
  // Quick to start matters more here than quick to run.
  nodes = await startNodes(3, ['-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC']);
  Object.assign(process.env, nodes.env);
  cwd = folderWith({
    'dump.nt': sampleDump(7),
    'corpus.jsonl': corpus.join(''),
    'some.jsonl': corpus.filter((_, i) => i % 10 === 0).join(''),
    'people.ttl': PEOPLE,
    'gold.jsonl': GOLD,
    ...Object.fromEntries(['one', 'two', 'three'].map((name) => [`${name}.csv`, `Term\nwidget ${name}\n`])),
  });
  output('index', 'build', 'here', 'dump.nt');
  output('index', 'build', 'there', 'dump.nt', '--elasticsearch', nodes.urls.join(','));
});
afterEach(() => vi.unstubAllEnvs());
afterAll(() => nodes?.stop());

describe('an index on a cluster', () => {
  it.each(['default', 'paper'])('gives the same mentions, links and candidates as an embedded one: %s', (method) => {
    const run = (index: string) =>
      output(...`annotate some.jsonl --format jsonl --candidates 5 --method ${method} --index ${index}`.split(' '));
    const expected = run('here');
    expect(expected.match(/"confidence"/g)!.length).toBeGreaterThan(100);
    expect(run('there').split('\n')).toEqual(expected.split('\n'));
  });

  it('gives the same for a glossary beside another index, a search and a dictionary', async () => {
    await buildNamedIndex('terms-here', [packagePath('examples/glossary.csv')]);
    await onCluster()('terms-there', [packagePath('examples/glossary.csv')]);
    const results = async (...index: string[]) => {
      const annotator = await open({ index });
      const mentions = await entitiesIn(annotator, readFileSync(packagePath('examples/handbook.md'), 'utf8'));
      return [mentions, await annotator.search('new york'), await makeDictionary(['Country'], { index })];
    };
    const expected = await results('terms-here', 'here');
    for (const part of expected) expect(part.length).toBeGreaterThan(1);
    expect(await results('terms-there', 'there')).toEqual(expected);
  });

  it('serves the editor', async () => {
    const editor = await startEditor({ index: ['there'] });
    const [found] = await editor.open('a.md', 'We flew to Lisbon.').diagnostics();
    expect(found.codeDescription?.href).toBe('http://dbpedia.org/resource/Lisbon');
  });

  it('has a copy on each node, and can be searched by other tools', async () => {
    const shards = await nodes.client.cat.shards({ index: 'adel-there', format: 'json' });
    expect(shards.map(({ state }) => state)).toEqual(['STARTED', 'STARTED', 'STARTED']);
    const { hits } = await nodes.client.search({ index: 'adel-there', q: 'label:lisbon' });
    expect(hits.hits[0]._source).toMatchObject({ uri: 'http://dbpedia.org/resource/Lisbon' });
  });

  it('is attached by another machine, and removed from that machine alone or from all', async () => {
    await onCluster()('shared', [at('one.csv')]);
    useAnotherMachine();
    expect(output('index', 'attach', 'shared', nodes.urls[1])).toBe('Attached "shared": 1 entity.\n');
    expect(output('index', 'info', 'shared')).toContain(`Cluster   ${nodes.urls[1]}\n`);
    expect(await labelsIn('shared', 'a widget one')).toEqual(['widget one']);
    expect(output('index', 'remove', 'shared')).toContain('It is still on the cluster');
    await attachIndex('shared', nodes.urls);
    output('index', 'remove', 'shared', '--from-cluster');
    expect(await generations('shared')).toEqual([]);
    await expect(attachIndex('shared', nodes.urls)).rejects.toThrow('has no index "shared"');
  });

  it('cannot be reached through a folder that came with a workspace', async () => {
    cpSync((await describeIndex('there')).folder, at('copied'), { recursive: true });
    await expect(openAnnotator({ index: [at('copied')] })).rejects.toThrow('run "adel index attach"');
  });
});

describe('building again', () => {
  const text = 'widget one, widget two or widget three';

  it('switches the alias, and keeps one generation for those who are reading', async () => {
    await onCluster()('team', [at('one.csv')]);
    const reader = await open({ index: ['team'] });
    await onCluster()('team', [at('two.csv')]);
    expect(await labelsIn('team', text)).toEqual(['widget two']);
    expect(await entitiesIn(reader, text)).toMatchObject([{ label: 'widget one' }]);
    await onCluster()('team', [at('three.csv')]);
    expect(await generations('team')).toHaveLength(2);
    expect(Object.keys(await nodes.client.indices.getAlias({ name: 'adel-team' }))).toHaveLength(1);
    await expect(reader.annotate({ text: 'other words' })).rejects.toThrow('it was built again or deleted');
  });

  it('changes nothing when it fails, or is cancelled while it writes', async () => {
    await onCluster()('kept', [at('one.csv')]);
    const before = await generations('kept');
    await expect(onCluster()('kept', [at('missing.csv')])).rejects.toThrow('missing.csv');
    const cancel = new AbortController();
    const onProgress = ({ share }: { share: number }) => void (share > 0.9 && cancel.abort());
    await expect(onCluster()('kept', [at('dump.nt')], { signal: cancel.signal, onProgress })).rejects.toThrow(/abort/i);
    expect(await generations('kept')).toEqual(before);
    expect(await labelsIn('kept', text)).toEqual(['widget one']);
    await deleteFromCluster('kept');
  });
});

describe('full text', () => {
  async function candidates(index: string, method: OpenOptions['method']) {
    const options = { spans: [{ start: 0, end: 9 }], candidates: 5 };
    const [mention] = await entitiesIn(await open({ index: [index], method }), 'Red Heron', options);
    return mention.candidates?.map(({ uri }) => uri);
  }

  beforeAll(async () => {
    await onCluster()('plain', [at('people.ttl')]);
    output('index', 'build', 'full', 'people.ttl', '--elasticsearch', nodes.urls[0], '--full-text');
  });

  it.each(['default', 'paper'] as const)('finds a name that is only in a description: %s', async (method) => {
    expect(await candidates('plain', method)).toEqual([]);
    expect(await candidates('full', method)).toEqual([`${PERSON}cy`]);
  });

  it('takes part in column optimisation, whose result holds for every machine', async () => {
    const elsewhere = async () => {
      useAnotherMachine();
      const { info } = await attachIndex('full', nodes.urls);
      return info.searchColumns?.toSorted();
    };
    const { before, after } = await optimizeIndex('full', [at('gold.jsonl')], {});
    expect([before.covered, after.covered]).toEqual([3, 4]);
    expect(await elsewhere()).toEqual([`${PERSON}penName`, 'rdfs:comment', 'rdfs:label']);
    await setSearchColumns('full', ['rdfs:label']);
    expect(await candidates('full', 'default')).toEqual([]);
    await setSearchColumns('full');
    expect(await elsewhere()).toBeUndefined();
  });
});

describe('secrets', () => {
  const annotate = () => adel(['annotate', '-', '--index', 'there'], { input: 'We flew to Lisbon.' });

  async function useKey(privilege: string) {
    const { url, key, stop } = await startKeyProxy(nodes, privilege);
    onTestFinished(stop);
    vi.stubEnv('ADEL_ELASTICSEARCH_API_KEY', key);
    useAnotherMachine();
    return { url, key, build: clusterBuilder({ elasticsearch: [url], fullText: true }) };
  }

  it('an API key is preferred to a password, and the "read" privilege is enough to link but not to build', async () => {
    const { url, build } = await useKey('read');
    for (const name of ['there', 'full']) await attachIndex(name, [url]);
    expect(await labelsIn('there', 'We flew to Lisbon.')).toEqual(['Lisbon']);
    expect(await labelsIn('full', 'Ada Thornquist met Xavier Unknown.')).toEqual(['Ada Thornquist']);
    await expect(build('keyed', [at('one.csv')])).rejects.toThrow('refused a request (403)');
  });

  it('the "all" privilege is enough to build, optimise and delete, and no manifest holds a secret', async () => {
    const { key, build } = await useKey('all');
    await build('keyed', [at('people.ttl')]);
    await optimizeIndex('keyed', [at('gold.jsonl')], {});
    const { folder } = await describeIndex('keyed');
    expect(readdirSync(folder)).toEqual(['manifest.json']);
    const onCluster = JSON.stringify(await nodes.client.get({ index: 'adel-keyed', id: 'manifest' }));
    for (const manifest of [readFileSync(join(folder, 'manifest.json'), 'utf8'), onCluster]) {
      expect(manifest).toContain('formatVersion');
      for (const secret of [key, nodes.env.ADEL_ELASTICSEARCH_PASSWORD]) expect(manifest).not.toContain(secret);
    }
    await deleteFromCluster('keyed');
    expect(await generations('keyed')).toEqual([]);
  });

  it.each([
    ['ADEL_ELASTICSEARCH_PASSWORD', 'wrong-secret', 'refused the credentials'],
    ['ADEL_ELASTICSEARCH_API_KEY', btoa('wrong:secret'), 'refused the credentials'],
    ['ADEL_ELASTICSEARCH_PASSWORD', '', 'asks for credentials'],
    ['ADEL_ELASTICSEARCH_CA', '', 'has a certificate that is not trusted'],
  ])('%s set to "%s" gives one line, and even a debug log shows no secret', (variable, value, message) => {
    vi.stubEnv(variable, value);
    expect(annotate()).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringMatching(`^adel: .*${message}.*\n$`),
    });
    vi.stubEnv('ADEL_DEBUG', '1');
    const { stderr } = annotate();
    expect(stderr).toContain(message);
    expect(stderr).not.toMatch(/authorization|Basic /i);
    expect(stderr).not.toContain(value || nodes.env.ADEL_ELASTICSEARCH_PASSWORD);
  });
});

// These end the cluster, so they come last.
describe('when nodes fail', () => {
  /** Does something once output has begun. The batch waits meanwhile, since nothing reads its output. */
  async function interruptedBatch(interrupt: () => Promise<unknown>) {
    const child = spawn(process.execPath, [CLI, ...'annotate corpus.jsonl --format jsonl --index there'.split(' ')], {
      cwd,
    });
    const [stderr, ended] = [readAll(child.stderr), once(child, 'exit')];
    await once(child.stdout, 'readable');
    await interrupt();
    expect(child.exitCode).toBeNull();
    return { stdout: await readAll(child.stdout), stderr: await stderr, status: (await ended)[0] };
  }
  let expected: string;
  beforeAll(() => void (expected = output('annotate', 'corpus.jsonl', '--format', 'jsonl', '--index', 'here')));

  it('killing the master during a batch loses no document, and the others share the load', async () => {
    const searches = async () => {
      const stats = Object.values((await nodes.client.nodes.stats({ metric: 'indices' })).nodes);
      return new Map(stats.map(({ name, indices }) => [name, indices!.search!.query_total]));
    };
    const [{ node: master }] = await nodes.client.cat.master({ format: 'json' });
    let atKill = await searches();
    const { stdout, ...end } = await interruptedBatch(async () => {
      atKill = await searches();
      await nodes.servers[Number(master!.at(-1))].kill();
    });
    expect(end.status, end.stderr).toBe(0);
    expect(stdout.trimEnd().split('\n')).toHaveLength(corpus.length);
    expect(stdout.split('\n')).toEqual(expected.split('\n'));
    const gains = [...(await searches())].map(([name, count]) => count - atKill.get(name)!);
    expect(gains).toHaveLength(2);
    for (const gain of gains) expect(gain).toBeGreaterThan(10);
  });

  it('an index can be built while that node is down', async () => {
    await onCluster()('team', [at('one.csv')]);
    expect(await labelsIn('team', 'a widget one')).toEqual(['widget one']);
  });

  it('losing every node is an error, and no document comes out without its links', async () => {
    const { stdout, ...end } = await interruptedBatch(() => Promise.all(nodes.servers.map((server) => server.kill())));
    expect(end).toEqual({
      status: 1,
      stderr: expect.stringMatching(/^adel: Elasticsearch at .* cannot be reached: .*\n$/m),
    });
    expect(stdout.length).toBeLessThan(expected.length);
    expect(expected.startsWith(stdout)).toBe(true);
  });
});
