import { existsSync } from 'node:fs';
import { AdelError } from '../../../shared/src/errors';
import { LANGUAGE_TAG, type Mapping, mappingBeside } from '../indexing/sources/mapping';
import { recogniseSources } from '../indexing/sources/recognise';
import type { Source } from '../indexing/statements';

export interface SourceOptions {
  /** A mapping file for all the sources. Without it, each file takes the one beside it, if there is one. */
  readonly mapping?: string;
  /** The languages of the text to keep, the preferred one first. They override a mapping's. */
  readonly languages?: readonly string[];
  /** Whether JSON-LD contexts may be fetched from the web. */
  readonly fetchContexts?: boolean;
  readonly onNotice?: (message: string) => void;
}

/** The sources at files, folders and SPARQL URLs, each once and with its mapping. */
export async function findSources(locations: readonly string[], options: SourceOptions): Promise<Source[]> {
  const { languages, fetchContexts, onNotice } = options;
  const wrong = languages?.find((language) => !LANGUAGE_TAG.test(language));
  if (wrong !== undefined) throw new AdelError(`"${wrong}" is not a language tag, such as "de" or "pt-BR".`);
  const mappingFor = async (name: string): Promise<Mapping> => {
    const path = options.mapping ?? [mappingBeside(name)].find((beside) => existsSync(beside));
    const mapping = path === undefined ? {} : (await import('./mapping-file')).readMapping(path);
    return { ...mapping, languages: languages ?? mapping.languages, fetchContexts };
  };
  const sources = new Map<string, Source>();
  for (const location of locations) {
    for (const source of await recogniseSources(location, mappingFor, onNotice)) sources.set(source.name, source);
  }
  return [...sources.values()];
}
