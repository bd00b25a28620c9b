import { AdelError, messageOf } from './errors';

/** An error names the file and the line. */
export function parseJson(text: string, path: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const conflict = text.search(/^<{7} /m);
    const position = conflict >= 0 ? conflict : Number(/position (\d+)/.exec(messageOf(error))?.[1] ?? 0);
    const cause = conflict >= 0 ? 'an unresolved merge conflict' : 'not valid JSON';
    throw new AdelError(`${path}:${text.slice(0, position).split('\n').length}: ${cause}.`);
  }
}
