import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { AdelError } from '../../../shared/src/errors';
import type { IndexInfo } from '../knowledge/knowledge-base';
import { hashText } from '../text/hash';
import { isStoreType, type StoreLayout } from './kinds';

export type { StoreLayout };

const INDEX_FORMAT_VERSION = 1;
export const MANIFEST = 'manifest.json';

export interface Manifest {
  readonly builtAt: string;
  readonly sources: readonly string[];
  readonly info: IndexInfo;
  readonly store: StoreLayout;
}

export function damagedIndex(folder: string, cause: string): AdelError {
  return new AdelError(`The index in ${folder} is damaged: ${cause}. Build it again, or choose another index.`);
}

export function hasManifest(folder: string): boolean {
  return existsSync(join(folder, MANIFEST));
}

export function readManifest(folder: string): Manifest {
  return decodeManifest(readFileSync(join(folder, MANIFEST), 'utf8'), folder);
}

export function decodeManifest(text: string, folder: string): Manifest {
  let stored: Manifest & { formatVersion: number; checksum: number };
  try {
    stored = { ...(JSON.parse(text) as typeof stored) };
  } catch {
    throw damagedIndex(folder, `${MANIFEST} is not JSON`);
  }
  const { formatVersion, checksum, ...manifest } = stored;
  if (formatVersion > INDEX_FORMAT_VERSION) {
    throw new AdelError(
      `The index in ${folder} was built by a newer ADEL (format ${formatVersion}). Update ADEL, or build it again.`,
    );
  }
  if (checksum !== hashText(JSON.stringify(manifest))) throw damagedIndex(folder, `${MANIFEST} fails its checksum`);
  if (!isStoreType(manifest.store.type))
    throw new AdelError(
      `The index in ${folder} needs the store "${manifest.store.type}". Update ADEL, or build it again.`,
    );
  return manifest;
}

export function encodeManifest(manifest: Manifest): string {
  const checksum = hashText(JSON.stringify(manifest));
  return JSON.stringify({ formatVersion: INDEX_FORMAT_VERSION, checksum, ...manifest }, null, 1);
}

/** Replaces the manifest in one step, which is what makes a new generation current. */
export function writeManifest(folder: string, manifest: Manifest): void {
  const draft = join(folder, `${MANIFEST}.new`);
  writeFileSync(draft, encodeManifest(manifest), { flush: true });
  renameSync(draft, join(folder, MANIFEST));
}
