import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { beforeEach, describe, expect, it } from 'vitest';
import { buildNamedIndex } from '../../server/src/app/index-admin';
import { catalogue } from '../../server/src/app/indexes';
import { packagePath } from '../../shared/src/package-root';
import { contentsOf, labelledThings } from '../support/building';
import { adel, CLI, folderWith, startAdel } from '../support/files';
import { serveLocally } from '../support/local-server';

const sources = folderWith({
  'old.csv': 'Term\nnight owl\n',
  'things.nt': labelledThings(1000),
  'escape.ttl': labelledThings(1000).replace('Thing 500', String.raw`Thing \u12`),
  'cut.nt.gz': gzipSync(labelledThings(1000)).subarray(0, 3000),
  'large.nt': labelledThings(20_000),
  'notes.md': '# Notes\n',
});
const source = (name: string) => join(sources, name);
const folder = catalogue().ownFolder('mine');
const filesOfIndex = () => readdirSync(folder, { recursive: true }).sort();
const isWindows = process.platform === 'win32';

let before: unknown;
beforeEach(async () => {
  await buildNamedIndex('mine', [source('old.csv')]);
  before = filesOfIndex();
});

async function expectUntouched() {
  expect(await contentsOf(folder)).toMatchObject([{ label: 'night owl' }]);
  expect(filesOfIndex()).toEqual(before);
}

/** A build that has read one source and waits for the next. */
async function buildHalfway() {
  let arrive = () => {};
  const arrived = new Promise<void>((resolve) => (arrive = resolve));
  const build = startAdel(['index', 'build', 'mine', source('things.nt'), await serveLocally(() => arrive())]);
  await arrived;
  return build;
}

describe('adel index build', () => {
  it('skips a line with a broken escape, and reports its file and line', () => {
    const { status, stdout, stderr } = adel(['index', 'build', 'mine', source('escape.ttl')]);
    expect(stderr).toContain(`${source('escape.ttl')}:500: skipped: `);
    expect([status, stdout]).toEqual([0, 'Built "mine": 999 entities, 999 names. Lines skipped: 1.\n']);
  });

  it('leaves the previous index whole when an archive is cut short', async () => {
    const { status, stderr } = adel(['index', 'build', 'mine', source('cut.nt.gz')]);
    expect(status).toBe(1);
    expect(stderr).toContain(`adel: ${source('cut.nt.gz')}: the archive is cut short or damaged.\n`);
    await expectUntouched();
  });

  it.each(['Reading', 'Ranking', 'Grouping', 'Writing entities', 'Writing names'])(
    'leaves it whole when cancelled at "%s"',
    async (last) => {
      const controller = new AbortController();
      const onProgress = ({ stage }: { stage: string }) => stage === last && controller.abort();
      const build = buildNamedIndex('mine', [source('things.nt')], { signal: controller.signal, onProgress });
      await expect(build).rejects.toMatchObject({ name: 'AbortError' });
      await expectUntouched();
    },
  );

  // Windows has neither signals nor a limit on the size of a file.
  it.skipIf(isWindows)('leaves it whole after Ctrl-C', async () => {
    const { child, ended } = await buildHalfway();
    child.kill('SIGINT');
    expect(await ended).toMatchObject({ status: 1, stderr: 'Reading…\nadel: Cancelled. Nothing was changed.\n' });
    await expectUntouched();
  });

  it.skipIf(isWindows)('leaves it whole when the disk is full', async () => {
    const command = [process.execPath, CLI, 'index', 'build', 'mine', source('large.nt')];
    const { status, stderr } = spawnSync('sh', ['-c', 'ulimit -f 100; exec "$@"', 'sh', ...command]);
    expect([status, stderr.toString()]).toEqual([1, expect.stringContaining('adel: The disk has no room left')]);
    await expectUntouched();
  });

  it('leaves it whole after kill -9, and the next command clears up', async () => {
    const { child, ended } = await buildHalfway();
    child.kill('SIGKILL');
    await ended;
    expect(filesOfIndex()).not.toEqual(before);
    expect(adel(['index', 'list']).stdout).toMatch(/^mine +1 entity /m);
    await expectUntouched();
  });

  it('refuses to build or remove an index that is being built', async () => {
    const { child, ended } = await buildHalfway();
    for (const args of [
      ['build', 'mine', source('things.nt')],
      ['remove', 'mine'],
    ])
      expect(adel(['index', ...args]).stderr).toContain(`adel: Another ADEL (process ${child.pid}) is changing`);
    expect(await contentsOf(folder)).toHaveLength(1);
    child.kill();
    await ended;
  });

  it('ends with one whole index when several builds start together', async () => {
    const builds = [1, 2, 3].map(() => buildNamedIndex('mine', [source('things.nt')]));
    const failures = (await Promise.allSettled(builds)).filter((result) => result.status === 'rejected');
    for (const { reason } of failures) expect(String(reason)).toContain('Another ADEL');
    expect(await contentsOf(folder)).toHaveLength(1000);
    expect(readdirSync(folder)).toHaveLength(2);
  });

  it.each([
    [['other', source('missing.ttl')], 'no such file or folder'],
    [['other', source('notes.md')], 'not a knowledge base that ADEL can read'],
    [['other', source('old.csv'), '--language', 'Deutsch'], 'is not a language tag'],
    [['../other', source('old.csv')], 'cannot name an index'],
    [['terms.csv', source('old.csv')], 'The name comes first'],
    [['starter', source('old.csv')], 'cannot be changed'],
  ])('refuses bad arguments in one line (%#)', (args, message) => {
    const { status, stderr } = adel(['index', 'build', ...args]);
    expect([status, stderr]).toEqual([1, expect.stringMatching(new RegExp(`^adel: .*${message}.*\n$`))]);
    expect(catalogue().folders()).toEqual([folder]);
  });
});

describe('adel index info and remove', () => {
  it('describe, verify and delete an index', () => {
    expect(adel(['index', 'info', 'mine', '--verify']).stdout).toMatch(/^Entities +1\n[^]*^Checksums all correct/m);
    expect(adel(['index', 'remove', 'mine']).stdout).toBe('Removed "mine".\n');
    expect(catalogue().folders()).toEqual([]);
    expect(adel(['index', 'info', 'mine']).stderr).toContain('There is no index "mine"');
  });
});

describe('the examples', () => {
  it.each([
    ['handbook.md', 'glossary.csv', /night owl[^]*services\/mercury[^]*resource\/Lisbon[^]*SLAs[^]*projects\/phoenix/],
    ['cafe.md', 'thesaurus.ttl', /coffee\/burr-grinder[^]*resource\/Melbourne[^]*flat whites[^]*coffee\/java/],
  ])('link %s with %s and the starter', (text, terms, links) => {
    const cwd = packagePath('examples');
    expect(adel(['annotate', text, '--index', terms, '--index', 'starter'], { cwd })).toMatchObject({
      stdout: expect.stringMatching(links) as unknown,
      stderr: '',
    });
  });
});
