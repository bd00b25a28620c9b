import { mkdirSync, readdirSync, rmSync, statfsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { AdelError } from '../../../shared/src/errors';
import { DATABUS, dbpediaFiles } from '../indexing/downloads/dbpedia';
import { MUSICBRAINZ_DUMPS, musicBrainzFiles } from '../indexing/downloads/musicbrainz';
import { bytesAtHand, download, measure, type SizedFile } from '../indexing/downloads/remote-file';
import { type NetworkOptions, publicUrl } from '../indexing/http';
import { adelHome } from '../stores/catalogue';
import { explainFullDisk } from '../stores/index-folder';
import { lock } from '../stores/lock';
import type { Manifest } from '../stores/manifest';
import { buildNamedIndex, type BuildOptions } from './index-admin';
import { catalogue } from './indexes';

const PUBLISHERS = {
  dbpedia: { base: DATABUS, list: dbpediaFiles },
  musicbrainz: { base: MUSICBRAINZ_DUMPS, list: musicBrainzFiles },
};

export type Dump = keyof typeof PUBLISHERS;

export interface DownloadPlan {
  readonly folder: string;
  readonly files: readonly SizedFile[];
  readonly size: number;
  /** The bytes that an earlier run has not fetched. */
  readonly missing: number;
}

export interface DownloadOptions extends BuildOptions, NetworkOptions {
  /** A server that stands in for the publisher's. */
  readonly mirror?: string;
  /** Whether the files stay once the index is built. */
  readonly keep?: boolean;
}

/** Asks the publisher which files there are and how large, and fetches none of them. */
export async function planDownload(dump: Dump, options: DownloadOptions = {}): Promise<DownloadPlan> {
  const { base, list } = PUBLISHERS[dump];
  const { mirror = base, onNotice = (): void => {} } = options;
  if (!/^https?:/.test(publicUrl(mirror))) throw new AdelError('A mirror must be an http or https URL.');
  const folder = join(adelHome(), 'downloads', dump);
  const files: SizedFile[] = [];
  for (const file of await list(mirror.replace(/\/$/, ''), options, onNotice)) {
    files.push(await measure(file, folder, options));
    if (!file.sha256)
      onNotice(`${publicUrl(file.url)} has no published checksum. Only the archive's own will be checked.`);
  }
  const size = files.reduce((sum, file) => sum + file.size, 0);
  return {
    folder,
    files,
    size,
    missing: Math.max(
      0,
      files.reduce((rest, file) => rest - bytesAtHand(file), size),
    ),
  };
}

/** Removes the folders of files, except those of some. */
function removeAllBut(folder: string, kept: readonly SizedFile[]): void {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.isDirectory() && !kept.some((file) => dirname(file.path) === path)) rmSync(path, { recursive: true });
  }
}

/** Fetches what a plan lacks, and builds an index. After a failure the files stay, so that the next run resumes. */
export async function downloadIndex(
  name: string,
  { folder, files, size, missing }: DownloadPlan,
  options: DownloadOptions = {},
): Promise<Manifest> {
  catalogue().ownFolder(name);
  const unlock = await lock(folder);
  try {
    removeAllBut(folder, files);
    const { bavail, bsize } = statfsSync(folder);
    if (bavail * bsize < missing)
      throw new AdelError(
        `The download does not fit on the disk of ${folder}. Free some space, or set ADEL_HOME to a folder on another disk.`,
      );
    let done = 0;
    for (const file of files) {
      mkdirSync(dirname(file.path), { recursive: true });
      await download(file, options, (bytes) =>
        options.onProgress?.({ stage: 'Downloading', share: Math.min(1, (done + bytes) / size) }),
      );
      done += file.size;
    }
    const manifest = await buildNamedIndex(
      name,
      files.map(({ path }) => path),
      options,
    );
    if (!options.keep) removeAllBut(folder, []);
    return manifest;
  } catch (error) {
    return explainFullDisk(error, folder);
  } finally {
    unlock();
  }
}
