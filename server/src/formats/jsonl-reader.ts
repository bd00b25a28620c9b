import { AdelError } from '../../../shared/src/errors';
import { canonicalUri } from '../../../shared/src/uris';
import type { GoldDocument, GoldMention } from '../knowledge/gold';

/** Some formats repeat the id for each mention. */
const LONGEST_ID = 2000;

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function mentionOf(value: unknown, length: number, fail: (cause: string) => never): GoldMention {
  const { start, end, uri, kind, type, types } = isObject(value) ? value : fail('each mention must be an object');
  if (typeof start !== 'number' || typeof end !== 'number' || !Number.isInteger(start) || !Number.isInteger(end))
    return fail('a mention needs whole numbers for "start" and "end"');
  if (start < 0 || start >= end || end > length)
    fail(`the mention from ${start} to ${end} is empty or outside the text, which has ${length} characters`);
  if (uri !== undefined && uri !== null && typeof uri !== 'string') fail('a mention\'s "uri" must be a string or null');
  if (kind !== undefined && kind !== 'entity' && kind !== 'date' && kind !== 'number')
    fail('a mention\'s "kind" must be "entity", "date" or "number"');
  if (typeof (type ?? '') !== 'string') fail('a mention\'s "type" must be a string');
  if (types && !(Array.isArray(types) && types.every((name) => typeof name === 'string')))
    fail('a mention\'s "types" must be a list of strings');
  return { ...(value as GoldMention), uri: uri && canonicalUri(uri) };
}

/** A long numeric id, such as a tweet's, has lost its last digits once it is parsed. */
function numberAsWritten(id: number, line: string): string {
  const written = Number.isSafeInteger(id) ? [] : [...line.matchAll(/"id"\s*:\s*(\d+)/g)];
  return written.find(([, digits]) => Number(digits) === id)?.[1] ?? String(id);
}

/** Reads one line of JSON Lines. `place` is its file and line, and stands in for a missing id. */
export function parseJsonLine(line: string, place: string, withMentions: boolean): GoldDocument {
  const fail = (cause: string): never => {
    throw new AdelError(`${place}: ${cause}.`);
  };
  let value: unknown;
  try {
    value = JSON.parse(line);
  } catch {
    fail('not valid JSON');
  }
  const fields = isObject(value) ? value : fail('expected a JSON object with "text"');
  // Tables that are saved as JSON have null where a value is missing.
  const [id, text, language] = [fields.id ?? place, fields.text, fields.language ?? undefined];
  const mentions = fields.mentions ?? [];
  if (text === undefined)
    return fail(`there is no "text" among its keys (${Object.keys(fields).join(', ').slice(0, 100)})`);
  if (typeof text !== 'string') return fail('"text" must be a string');
  if (typeof id !== 'string' && typeof id !== 'number') return fail('"id" must be a string');
  if (fields.id === id && String(id).length > LONGEST_ID) return fail(`"id" is over ${LONGEST_ID} characters long`);
  if (language !== undefined && language !== 'markdown' && language !== 'plaintext')
    return fail('"language" must be "markdown" or "plaintext"');
  if (withMentions && !Array.isArray(mentions)) return fail('"mentions" must be a list');
  const read = withMentions ? (mentions as unknown[]).map((mention) => mentionOf(mention, text.length, fail)) : [];
  return { id: typeof id === 'string' ? id : numberAsWritten(id, line), text, language, mentions: read };
}

export function readJsonLines(text: string, name: string): GoldDocument[] {
  return text
    .split('\n')
    .flatMap((line, i) => (line.trim() === '' ? [] : parseJsonLine(line, `${name}:${i + 1}`, true)));
}
