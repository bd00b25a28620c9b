import * as z from 'zod';
import { FILE_KINDS } from '../indexing/sources/file-kinds';
import { LANGUAGE_TAG, type Mapping } from '../indexing/sources/mapping';
import { parseJsonFile } from './json-file';
import { readText } from './text-files';

const MAPPING_FORMAT_VERSION = 1;

const listOf = (item: z.ZodString): z.ZodType<string[] | undefined> =>
  z.preprocess((value) => (typeof value === 'string' ? [value] : value), z.array(item).min(1)).optional();
const names = listOf(z.string().min(1));

const schema = z.strictObject({
  formatVersion: z.int().max(MAPPING_FORMAT_VERSION, 'the mapping was made for a newer ADEL; update ADEL').optional(),
  prefixes: z.record(z.string().regex(/^[\w.-]*$/), z.string()).optional(),
  label: names,
  alias: names,
  description: names,
  type: names,
  link: names,
  sameAs: names,
  redirect: names,
  ignore: names,
  classes: z.record(z.string(), z.string()).optional(),
  languages: listOf(z.string().regex(LANGUAGE_TAG, 'not a language tag, such as "de" or "pt-BR"')),
  kind: z.enum(['vocabulary', 'dbpedia', 'musicbrainz']).optional(),
  format: z.enum(FILE_KINDS.flatMap(({ format }) => format ?? [])).optional(),
  subjects: z.string().optional(),
});

export function readMapping(path: string): Mapping {
  return parseJsonFile(readText(path), path, schema);
}
