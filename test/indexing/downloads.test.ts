import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { beforeEach, describe, expect, it } from 'vitest';
import { downloadIndex, type DownloadOptions, type Dump, planDownload } from '../../server/src/app/download';
import { catalogue } from '../../server/src/app/indexes';
import { contentsOf, nTriples } from '../support/building';
import { startAdel } from '../support/files';
import { serveLocally, sparqlEngine } from '../support/local-server';
import { musicBrainz, type Send, sendRange, sha256 } from '../support/musicbrainz-mirror';

const downloads = (dump: Dump) => join(process.env.ADEL_HOME!, 'downloads', dump);
const labelsIn = async (name: string) => (await contentsOf(catalogue().find(name))).map(({ label }) => label).sort();

const MUSIC = ['Harbour Lights', 'Low Tide', 'The Tin Herons'];

/** The Databus's layout, with two versions of the labels, and redirects that the collection leaves out. */
async function databus() {
  const files = new Map(
    Object.entries({
      'labels/2021.01.01/labels_lang=en.ttl.gz': 'Old rdfs:label "Old"@en',
      'labels/2022.12.01/labels_lang=en.ttl.gz': 'Oslo rdfs:label "Oslo"@en',
      'labels/2022.12.01/labels_lang=de.ttl.gz': 'Wien rdfs:label "Wien"',
      'redirects/2022.12.01/redirects_transitive_lang=en.ttl.gz': 'Kristiania dbo:wikiPageRedirects Oslo',
    }).map(([path, statement]) => [`/dbpedia/generic/${path}`, gzipSync(nTriples(statement))]),
  );
  const url = await serveLocally((request, response, body) => {
    const path = request.url!;
    if (path === '/sparql') return response.end(JSON.stringify(engine(body)));
    if (path === '/dbpedia/collections/latest-core' && request.headers.accept === 'text/sparql')
      return response.end(
        'SELECT ?file { ?part <https://dataid.dbpedia.org/databus#file> ?file FILTER(CONTAINS(STR(?file), "labels")) }',
      );
    if (files.has(path)) return response.writeHead(307, { Location: `/store${path}` }).end();
    return sendRange(files.get(path.slice('/store'.length))!, request, response);
  });
  const described = Array.from(files, ([path, bytes]) => {
    return `[] :artifact <${url}${path.split('/').slice(0, 4).join('/')}> ;
      <http://www.w3.org/ns/dcat#distribution> [ :file <${url}${path}> ; :sha256sum "${sha256(bytes)}" ] .`;
  });
  const engine = sparqlEngine(`@prefix : <https://dataid.dbpedia.org/databus#> . ${described.join('\n')}`);
  return url;
}

async function download(dump: Dump, mirror: string, more: DownloadOptions = {}) {
  const options = { mirror, retryDelay: 1, ...more };
  return downloadIndex(dump, await planDownload(dump, options), options);
}

beforeEach(() => {
  for (const name of ['downloads', 'indexes'])
    rmSync(join(process.env.ADEL_HOME!, name), { recursive: true, force: true });
});

describe('a download', () => {
  it('says its size first, builds, and removes its files', async () => {
    const { status, stdout, stderr } = await startAdel([
      'index',
      'download',
      'musicbrainz',
      '--mirror',
      await musicBrainz(),
    ]).ended;
    expect(stderr).toMatch(/kB {2}artist\.tar\.xz\n[^]*The download is \d\.\d kB\.[^]*Downloading…/);
    expect([status, stdout]).toEqual([0, expect.stringContaining('Built "musicbrainz": 3 entities')]);
    expect(await labelsIn('musicbrainz')).toEqual(MUSIC);
    expect(existsSync(downloads('musicbrainz'))).toBe(false);
  });

  it("takes DBpedia's newest English files, and says which parts are missing", async () => {
    const notices: string[] = [];
    await download('dbpedia', await databus(), { onNotice: (message) => notices.push(message) });
    expect(await contentsOf(catalogue().find('dbpedia'))).toMatchObject([
      { label: 'Oslo', columns: { 'dbo:wikiPageRedirects': ['Kristiania'] } },
    ]);
    expect(notices).toContain('The Databus has no wikilinks in English, so the index will do without.');
    expect(notices.join()).not.toContain('checksum');
  });

  /** Sends this many bytes of what was asked for, and hangs up. */
  const sendOnly =
    (count: number): Send =>
    (bytes, request, response) => {
      const from = Number(/\d+/.exec(request.headers.range ?? '')?.[0] ?? 0);
      response.writeHead(from > 0 ? 206 : 200, { 'Content-Length': bytes.length - from });
      response.write(bytes.subarray(from, from + count), () => setTimeout(() => response.destroy(), 10));
    };

  it('goes on for as long as each lost connection brings something', async () => {
    await download('musicbrainz', await musicBrainz(sendOnly(40)));
    expect(await labelsIn('musicbrainz')).toEqual(MUSIC);
  });

  it.each([true, false])('resumes in the next run (the server knows ranges: %s)', async (knowsRanges) => {
    let send: Send = (bytes, request, response) =>
      request.headers.range ? response.writeHead(503).end() : sendOnly(100)(bytes, request, response);
    const mirror = await musicBrainz((...all) => send(...all));
    await expect(download('musicbrainz', mirror)).rejects.toThrow('503');
    const { size, missing } = await planDownload('musicbrainz', { mirror });
    expect(size - missing).toBe(100);
    const ranges: unknown[] = [];
    send = (bytes, request, response) => {
      ranges.push(request.headers.range);
      return knowsRanges ? sendRange(bytes, request, response) : response.end(bytes);
    };
    await download('musicbrainz', mirror);
    expect(ranges).toEqual(['bytes=100-', undefined, undefined]);
    expect(await labelsIn('musicbrainz')).toEqual(MUSIC);
  });

  it('fetches nothing again that was kept', async () => {
    let fetched = 0;
    const mirror = await musicBrainz((...all) => ++fetched && sendRange(...all));
    await download('musicbrainz', mirror, { keep: true });
    await download('musicbrainz', mirror);
    expect(fetched).toBe(3);
  });

  it('deletes a file that fails its checksum, and builds nothing', async () => {
    const mirror = await musicBrainz((bytes, _, response) => response.end(bytes.with(50, bytes[50] ^ 1)));
    await expect(download('musicbrainz', mirror)).rejects.toThrow('artist.tar.xz: the download fails its checksum');
    const { size, missing } = await planDownload('musicbrainz', { mirror });
    expect([missing, catalogue().has('musicbrainz')]).toEqual([size, false]);
  });

  it('is refused if it cannot fit on the disk', async () => {
    const plan = await planDownload('musicbrainz', { mirror: await musicBrainz() });
    await expect(downloadIndex('big', { ...plan, missing: 1e18 })).rejects.toThrow('does not fit on the disk');
  });
});
