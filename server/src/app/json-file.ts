import type * as z from 'zod';
import { AdelError, messageOf } from '../../../shared/src/errors';

/** Checks a JSON file that a user may have edited. An error names the line or the field. */
export function parseJsonFile<Value>(text: string, path: string, schema: z.ZodType<Value>): Value {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    const conflict = text.search(/^<{7} /m);
    const position = conflict >= 0 ? conflict : Number(/position (\d+)/.exec(messageOf(error))?.[1] ?? 0);
    const cause = conflict >= 0 ? 'an unresolved merge conflict' : 'not valid JSON';
    throw new AdelError(`${path}:${text.slice(0, position).split('\n').length}: ${cause}.`);
  }
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  throw new AdelError(`${path}: ${[issue.path.join('.'), issue.message].filter(Boolean).join(': ')}.`);
}
