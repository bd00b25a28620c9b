import { existsSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import envPaths from 'env-paths';
import { AdelError } from '../../../shared/src/errors';
import { hasManifest } from './manifest';

export const STARTER = 'starter';

export function adelHome(): string {
  return resolve(process.env.ADEL_HOME || envPaths('adel', { suffix: '' }).data);
}

export function isIndexName(name: string): boolean {
  return /^[\p{L}\p{N}][\p{L}\p{N}._-]{0,99}$/u.test(name);
}

export const namedIndexFolder = (name: string): string => join(adelHome(), 'indexes', name);

/** The named indexes of this user, which the editor and the command line share. */
export class Catalogue {
  readonly #folder = namedIndexFolder('');
  readonly #starter: string;

  constructor(starterFolder: string) {
    this.#starter = starterFolder;
  }

  names(): string[] {
    const own = existsSync(this.#folder) ? readdirSync(this.#folder).filter((name) => this.has(name)) : [];
    return [STARTER, ...own.sort()];
  }

  /** Every folder of the user's, whether or not it holds a finished index. */
  folders(): string[] {
    return existsSync(this.#folder) ? readdirSync(this.#folder).map((name) => join(this.#folder, name)) : [];
  }

  has(name: string): boolean {
    return name === STARTER || (isIndexName(name) && hasManifest(join(this.#folder, name)));
  }

  /** The folder of an index that exists. */
  find(name: string): string {
    if (name === STARTER) {
      if (hasManifest(this.#starter)) return this.#starter;
      throw new AdelError(`The starter index is missing from ${this.#starter}. Install ADEL again.`);
    }
    if (this.has(name)) return join(this.#folder, name);
    throw new AdelError(
      `There is no index "${name}". Choose one of: ${this.names().join(', ')}; or build it with "adel index build".`,
    );
  }

  /** The folder in which to build, change or remove an index. */
  ownFolder(name: string): string {
    if (name.toLowerCase() === STARTER)
      throw new AdelError('The starter index comes with ADEL and cannot be changed. Use another name.');
    if (!isIndexName(name))
      throw new AdelError(`"${name}" cannot name an index. Use letters, digits, ".", "_" and "-".`);
    // Such a name would hide the file in `--index`, and is more often a source before which the name was forgotten.
    if (/\.(?:[a-z]+|bz2|n3)$/i.test(name))
      throw new AdelError(`"${name}" cannot name an index, since it ends as a file's name does. The name comes first.`);
    return join(this.#folder, name);
  }
}
