import { AdelError, messageOf } from '../../../shared/src/errors';
import { canonicalUri } from '../../../shared/src/uris';
import type { DictionaryEntry } from '../extract/dictionary';
import { readText } from './text-files';

/** Users' expressions run on RE2, which takes linear time whatever they are. */
async function compile(source: string, flags: string, place: string): Promise<DictionaryEntry['pattern']> {
  const { RE2JS } = await import('re2js');
  try {
    const expression = RE2JS.compile(source, flags === 'i' ? RE2JS.CASE_INSENSITIVE : 0);
    return function* (text) {
      for (const matcher = expression.matcher(text); matcher.find();) yield [matcher.start(), matcher.end()];
    };
  } catch (error) {
    throw new AdelError(`${place}: ${messageOf(error)}.`);
  }
}

/** Each line is a name or a `/regular expression/`, then after tabs an optional type and URI. `#` starts a comment line. */
export async function readDictionary(path: string): Promise<DictionaryEntry[]> {
  const entries: DictionaryEntry[] = [];
  for (const [i, line] of readText(path)
    .split(/\r\n?|\n/)
    .entries()) {
    const [name, type, uri] = line.split('\t').map((field) => field.trim());
    if (name === '' || name.startsWith('# ')) continue;
    const expression = /^\/(.+)\/(i?)$/.exec(name);
    const pattern = expression ? await compile(expression[1], expression[2], `${path}:${i + 1}`) : name;
    entries.push({ pattern, type: type || undefined, uri: uri ? canonicalUri(uri) : undefined });
  }
  return entries;
}
