import type * as z from 'zod';
import { AdelError } from '../../../shared/src/errors';
import { parseJson } from '../../../shared/src/parse-json';

/** Checks a JSON file that a user may have edited. An error names the line or the field. */
export function parseJsonFile<Value>(text: string, path: string, schema: z.ZodType<Value>): Value {
  const result = schema.safeParse(parseJson(text, path), {
    error: ({ input }) => (input === undefined ? 'it is missing' : undefined),
  });
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  throw new AdelError(`${path}: ${[issue.path.join('.'), issue.message].filter(Boolean).join(': ')}.`);
}
