import * as z from 'zod';
import { AdelError, messageOf } from '../../../shared/src/errors';
import { EXTRACTOR_NAMES } from '../pipeline/profile';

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
  types: z.record(z.string(), z.array(z.string())).optional(),
  commonNouns: z.array(z.string()).optional(),
  spansInclude: z.array(z.enum(['possessive', 'title'])).optional(),
  minConfidence: z.number().min(0).max(1).optional(),
});

export type ProfileFile = z.infer<typeof schema>;

/** Checks a profile that a user wrote. */
export function parseProfile(text: string, path: string): ProfileFile {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    const position = Number(/position (\d+)/.exec(messageOf(error))?.[1] ?? 0);
    throw new AdelError(`${path}:${text.slice(0, position).split('\n').length}: not valid JSON.`);
  }
  const { data, error } = schema.safeParse(value);
  if (error)
    throw new AdelError(
      `${path}: ${[error.issues[0].path.join('.'), error.issues[0].message].filter(Boolean).join(': ')}.`,
    );
  return data;
}
