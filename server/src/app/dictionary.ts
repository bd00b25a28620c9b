import { AdelError } from '../../../shared/src/errors';
import type { Meaning } from '../extract/dictionary';
import { TypeScheme } from '../knowledge/type-scheme';
import { STARTER } from '../stores/catalogue';
import { foldName, wordsOf } from '../text/tokens';
import { hasCapital, Shape } from '../text/words';
import { DICTIONARY_FORMAT_VERSION } from './dictionary-file';
import { type NamedEntity, namesAtEndpoint, namesInStores } from './dictionary-sources';
import { escapeExpression, variantsOf } from './dictionary-variants';
import type { OpenOptions } from './factory';
import { openIndexes } from './indexes';
import { loadLexicon, resolveProfile } from './profiles';

const MOST_NAMES = 3_000_000;
const LONGEST_NAME = 150;
const ORDINARY = 0.4;

export interface DictionaryOptions extends Pick<OpenOptions, 'index' | 'profile'> {
  /** A SPARQL endpoint to ask in place of the indexes. */
  readonly endpoint?: string;
  readonly language?: string;
  /** Whether a name that only one entity has is given its URI. */
  readonly links?: boolean;
  readonly variants?: boolean;
}

/** What the bearers of each name agree on. */
class Meanings extends Map<string, Meaning> {
  add(key: string, { type, uri }: Meaning): void {
    const known = this.get(key) ?? { type, uri };
    this.set(key, { type: known.type === type ? type : undefined, uri: known.uri === uri ? uri : undefined });
  }
}

/** A dictionary's entries are never pruned, so a band called Yes would claim every "Yes". */
function isOrdinary(name: string): boolean {
  const words = wordsOf(name);
  if (words.length === 0 || words.every(({ shape }) => shape === Shape.Digits)) return true;
  if (words.length > 1) return !words.slice(1).some(hasCapital) && words.every(({ topic }) => topic === 0);
  return words[0].folded.length < 2 || words[0].topic === 0 || loadLexicon().commonness(words[0]) > ORDINARY;
}

async function linesOf(batches: AsyncIterable<NamedEntity[]>, options: DictionaryOptions): Promise<string[]> {
  const scheme = new TypeScheme([], (await resolveProfile(options.profile ?? 'default', process.cwd())).types);
  const names = new Set<string>();
  // By folded name, which is how a dictionary is matched.
  const meanings = new Meanings();
  for await (const batch of batches) {
    for (const entity of batch) {
      const name = entity.name
        .replace(/[\s\p{Cc}]+/gu, ' ')
        .trim()
        .normalize();
      if (name === '' || name.length > LONGEST_NAME) continue;
      names.add(name);
      meanings.add(foldName(name) || name, {
        type: scheme.typeOf(entity),
        uri: options.links ? entity.uri : undefined,
      });
    }
    if (names.size > MOST_NAMES)
      throw new AdelError(`These types have over ${MOST_NAMES.toLocaleString('en')} names. Choose narrower ones.`);
  }
  if (names.size === 0) throw new AdelError('No entity of these types has a name.');

  const meaningOf = (name: string): Meaning => meanings.get(foldName(name) || name) ?? {};
  const line = (pattern: string, { type = '', uri = '' }: Meaning): string =>
    `${pattern}\t${type}\t${uri.replace(/\s/g, encodeURIComponent)}`.trimEnd();
  // As a plain line, such a name would be a comment, an expression, or a formula in a spreadsheet.
  const entry = (name: string): string =>
    line(/^[#/"=+@-]/.test(name) || !foldName(name) ? `/${escapeExpression(name)}/` : name, meaningOf(name));
  const sorted = [...names].sort();
  const ordinary = new Set(sorted.filter((name) => isOrdinary(name) && !/^[A-Z.]{3,}$/.test(name)));
  const distinct = sorted.filter((name) => !ordinary.has(name));

  const shared = new Meanings();
  const variants = (options.variants ? distinct : []).flatMap((name) =>
    variantsOf(name, meaningOf(name).type, isOrdinary).map(({ pattern, key, hasInitials }) => {
      shared.add(key, hasInitials ? { type: meaningOf(name).type } : meaningOf(name));
      if (meanings.has(foldName(key))) shared.add(key, meaningOf(key));
      return { pattern, key };
    }),
  );
  return [
    `# ADEL dictionary, format ${DICTIONARY_FORMAT_VERSION}`,
    ...distinct.map(entry),
    ...new Set(
      variants.flatMap(({ pattern, key }) =>
        // A later line would replace that of a name which is spelt the same.
        pattern === key && meanings.has(foldName(key)) ? [] : line(pattern, shared.get(key) ?? {}),
      ),
    ),
    ...(ordinary.size > 0 ? ['# These names are also ordinary words. To mark one everywhere, remove its "# ".'] : []),
    ...[...ordinary].map((name) => `# ${entry(name)}`),
  ];
}

/** The lines of a dictionary file with the names of all entities of some types. */
export async function makeDictionary(types: readonly string[], options: DictionaryOptions): Promise<string[]> {
  const { endpoint, language = 'en', index = [STARTER] } = options;
  if (endpoint !== undefined) return linesOf(namesAtEndpoint(endpoint, types, language), options);
  const indexes = await openIndexes(index, process.cwd());
  try {
    return await linesOf(namesInStores(indexes.stores, types), options);
  } finally {
    await indexes.close();
  }
}
