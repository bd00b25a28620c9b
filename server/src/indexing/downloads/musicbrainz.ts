import { AdelError } from '../../../../shared/src/errors';
import { type NetworkOptions, publicUrl } from '../http';
import { fetchText, type RemoteFile } from './remote-file';

export const MUSICBRAINZ_DUMPS = 'https://data.metabrainz.org/pub/musicbrainz/data/json-dumps';
const ARCHIVES = ['artist.tar.xz', 'release-group.tar.xz', 'work.tar.xz'];

/** The archives of the latest JSON dump. */
export async function musicBrainzFiles(base: string, options: NetworkOptions): Promise<RemoteFile[]> {
  const stamp = (await fetchText(`${base}/LATEST`, options)).trim();
  if (!/^\w[\w-]*$/.test(stamp)) throw new AdelError(`${publicUrl(base)}/LATEST does not name a dump.`);
  const sums = (await fetchText(`${base}/${stamp}/SHA256SUMS`, options))
    .split('\n')
    .map((line) => line.trim().split(/\s+\*?/));
  return ARCHIVES.map((archive) => {
    const sha256 = sums.find(([, name]) => name === archive)?.[0];
    if (!sha256)
      throw new AdelError(
        `${publicUrl(base)}/${stamp}/SHA256SUMS does not list ${archive}. The dump may be unfinished.`,
      );
    return { url: `${base}/${stamp}/${archive}`, sha256 };
  });
}
