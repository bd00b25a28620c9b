import { existsSync, readdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { AdelError } from '../../../shared/src/errors';
import { packagePath } from '../../../shared/src/package-root';
import { Lexicon } from '../model/lexicon';
import { decodeModel } from '../model/model';
import type { Profile } from '../pipeline/profile';
import { readDictionary } from './dictionary-file';
import type { ProfileFile } from './profile-file';
import { readBytes, readText } from './text-files';

const BUILT_IN = packagePath('server/data/profiles');

export function profileNames(): string[] {
  return readdirSync(BUILT_IN).flatMap((name) => (name.endsWith('.json') ? name.slice(0, -5) : []));
}

/** A profile with what it inherits, and with absolute paths. */
export async function resolveProfile(nameOrPath: string, folder: string, depth = 0): Promise<ProfileFile> {
  const isBuiltIn = profileNames().includes(nameOrPath);
  const path = isBuiltIn ? join(BUILT_IN, `${nameOrPath}.json`) : resolve(folder, nameOrPath);
  if (!existsSync(path))
    throw new AdelError(
      `There is no profile "${nameOrPath}". Choose one of: ${profileNames().join(', ')}; or give the path of a profile file.`,
    );
  if (depth > 10) throw new AdelError(`${path}: the profile extends itself.`);
  // The checker takes longer to load than the model does, so the built-in profiles are checked by a test instead.
  const file = isBuiltIn
    ? (JSON.parse(readText(path)) as ProfileFile)
    : (await import('./profile-file')).parseProfile(readText(path), path);
  const base =
    nameOrPath === 'default' ? {} : await resolveProfile(file.extends ?? 'default', dirname(path), depth + 1);
  const located = (own: string | undefined, inherited: string | undefined): string | undefined =>
    own ? resolve(dirname(path), own) : inherited;
  const extractors = { ...base.extractors, ...file.extractors };
  return {
    ...base,
    ...file,
    extractors,
    model: located(file.model, base.model),
    dictionary: located(file.dictionary, base.dictionary),
  };
}

export async function loadProfile(file: ProfileFile): Promise<Profile> {
  const { model = '', dictionary, extractors, types, commonNouns = [], spansInclude = [], minConfidence = 0 } = file;
  const weights = decodeModel(readBytes(model), model);
  return {
    model: weights,
    dictionary: dictionary ? await readDictionary(dictionary, [...weights.labels, ...Object.keys(types ?? {})]) : [],
    extractors: { default: extractors?.default ?? [], paper: extractors?.paper ?? [] },
    types,
    commonNouns,
    spansInclude,
    minConfidence,
  };
}

let lexicon: Lexicon | undefined;

export function loadLexicon(): Lexicon {
  const path = packagePath('server/data/models/lexicon.bin');
  return (lexicon ??= new Lexicon(readBytes(path), path));
}
