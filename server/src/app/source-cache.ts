import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { AdelError } from '../../../shared/src/errors';
import { buildIndex } from '../indexing/builder';
import { recogniseSources } from '../indexing/sources/recognise';
import { adelHome } from '../stores/catalogue';
import { hasManifest, readManifest } from '../stores/manifest';

const LARGEST_SOURCE = 50_000_000;

const digest = (data: string | Buffer): string => createHash('sha256').update(data).digest('hex').slice(0, 20);

/** The index of a small source file. It is built on first use, and again when the file changes. */
export async function indexOfSource(path: string): Promise<string> {
  if (statSync(path).size > LARGEST_SOURCE)
    throw new AdelError(`${path} is over 50 MB, too large to index on the fly. Run "adel index build NAME ${path}".`);
  const folder = join(adelHome(), 'cache', digest(path));
  const name = `${path} (${digest(readFileSync(path))})`;
  if (!hasManifest(folder) || readManifest(folder).sources[0] !== name) {
    await buildIndex(
      folder,
      recogniseSources(path).map((source) => ({ ...source, name })),
    );
  }
  return folder;
}
