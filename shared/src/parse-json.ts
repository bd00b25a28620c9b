import { AdelError, messageOf } from './errors';

/** Finding a stray token takes some twenty parses. */
const LONGEST_SEARCHED = 10_000_000;

function hasStrayToken(text: string): boolean {
  try {
    JSON.parse(text);
    return false;
  } catch (error) {
    return messageOf(error).startsWith('Unexpected token');
  }
}

/** V8 gives no position for a stray token, so that is the end of the longest start of the text that has none. */
function placeOfFault(text: string, error: unknown): number {
  const given = / JSON at position (\d+)/.exec(messageOf(error));
  if (given) return Number(given[1]);
  if (text.length > LONGEST_SEARCHED) return 0;
  let [low, high] = [0, text.length];
  while (low < high) {
    const middle = (low + high + 1) >>> 1;
    if (hasStrayToken(text.slice(0, middle))) high = middle - 1;
    else low = middle;
  }
  return low;
}

/** An error names the file and the line. */
export function parseJson(text: string, path: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const conflict = text.search(/^<{7} /m);
    const position = conflict >= 0 ? conflict : placeOfFault(text, error);
    const cause = conflict >= 0 ? 'an unresolved merge conflict' : 'not valid JSON';
    throw new AdelError(`${path}:${text.slice(0, position).split('\n').length}: ${cause}.`);
  }
}
