import { join, resolve } from 'node:path';
import { MANIFEST } from '../stores/manifest';
import type { OpenOptions } from './factory';
import { fileStamp } from './file-stamp';
import { catalogue } from './indexes';

/** A string that is the same for options that give the same annotator, and changes when an index or the profile does. */
export function inputStamp({ index = [], profile = 'default', folder = process.cwd() }: OpenOptions): string {
  const stampOf = (given: string): string => {
    const path = resolve(folder, given);
    const stamp = fileStamp(path) || fileStamp(join(path, MANIFEST));
    return stamp ? `${path} ${stamp}` : given;
  };
  const isBuilt = (name: string): boolean => name !== 'starter' && catalogue().has(name);
  return [...index.map((name) => (isBuilt(name) ? catalogue().find(name) : name)), profile].map(stampOf).join('\n');
}
