import * as z from 'zod';
import { EXTRACTOR_NAMES } from '../pipeline/extractors';
import { parseJsonFile } from './json-file';

export const PROFILE_FORMAT_VERSION = 1;

const extractors = z.array(z.enum(EXTRACTOR_NAMES));

const schema = z.strictObject({
  formatVersion: z.int().max(PROFILE_FORMAT_VERSION, 'the profile was made by a newer ADEL; update ADEL').optional(),
  description: z.string().optional(),
  /** A profile, by name or path, that gives whatever this one leaves out. */
  extends: z.string().optional(),
  /** Paths start from the profile's folder. */
  model: z.string().optional(),
  dictionary: z.string().optional(),
  extractors: z.strictObject({ default: extractors.optional(), paper: extractors.optional() }).optional(),
  /** A Stanford CoreNLP server, which is sent the text. Null drops an inherited one. */
  corenlp: z
    .strictObject({
      url: z.string(),
      models: z.array(z.string()).min(1).optional(),
      /** The type of each tag that counts. */
      types: z.record(z.string(), z.string()).optional(),
    })
    .nullish(),
  types: z.record(z.string(), z.array(z.string())).optional(),
  commonNouns: z.array(z.string()).optional(),
  spansInclude: z.array(z.enum(['possessive', 'title', 'region'])).optional(),
  minConfidence: z.number().min(0).max(1).optional(),
});

export type ProfileFile = z.infer<typeof schema>;

/** Checks a profile that a user wrote. */
export function parseProfile(text: string, path: string): ProfileFile {
  return parseJsonFile(text, path, schema);
}
