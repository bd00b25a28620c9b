import { shortenIri } from '../../knowledge/prefixes';
import { isKnownClass } from '../../knowledge/types';

const SYNONYMS: Record<string, string> = {
  Person: 'people per human employee staff colleague author',
  Place: 'location loc site office',
  Organisation: 'organization org team department institution agency vendor supplier',
  Work: 'product document publication',
  Software: 'app application tool',
  Event: 'meeting conference',
};

const CLASSES = new Map(
  Object.entries(SYNONYMS).flatMap(([name, words]) =>
    words.split(' ').map((word): [string, string] => [word, `dbo:${name}`]),
  ),
);

/** The class for a type as people write it: "person", "Video game", "dbo:Band". One that is not known stays as it is. */
export function classOfName(name: string): string {
  if (name.includes(':')) return shortenIri(name);
  const plain = name.normalize('NFKC').toLowerCase().replace(/\.$/, '');
  for (const text of [plain, plain.replace(/ies$/, 'y').replace(/s$/, '')]) {
    const joined = `dbo:${text.replace(/(?:^|[ _-]+)(.)/g, (_, letter: string) => letter.toUpperCase())}`;
    const known = [CLASSES.get(text), joined, `dbo:${name}`].find((option) => option && isKnownClass(option));
    if (known) return known;
  }
  return name;
}
