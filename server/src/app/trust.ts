import { existsSync, realpathSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { isInside } from '../../../shared/src/paths';
import { catalogue } from './indexes';
import { profileNames } from './profiles';

/**
 * Whether an untrusted folder may ask for this index: one that the user has set up, or a table or RDF file of its own.
 * An index folder is refused, since its manifest could name a server.
 */
export function isHarmlessIndex(index: string, folder: string): boolean {
  if (catalogue().has(index)) return true;
  const path = resolve(folder, index);
  if (!isInside(folder, path)) return false;
  if (!existsSync(path)) return true;
  const real = realpathSync(path);
  return /\.(?:csv|tsv|ttl|nt)$/i.test(path) && isInside(realpathSync(folder), real) && statSync(real).isFile();
}

/** A profile file could name a server, so an untrusted folder has only the built-in ones. */
export function isHarmlessProfile(profile: string): boolean {
  return profileNames().includes(profile);
}
