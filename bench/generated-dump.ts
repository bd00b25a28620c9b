import { closeSync, openSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Random } from '../server/src/learning/random';

/** Roughly the counts of English DBpedia 2016-04. Labels, redirects and link texts make 20 million names. */
const FULL_DBPEDIA = { entities: 4_700_000, redirects: 7_300_000, linkTexts: 8_000_000, links: 172_000_000 };

const SYLLABLES = [...'bdfgklmnprstvz'].flatMap((consonant) => [...'aeiou'].map((vowel) => consonant + vowel));
const CLASSES = ['Person', 'Athlete', 'Settlement', 'Company', 'Album', 'Film', 'Species', 'SportsEvent'];
const FIRST_NAMES = 3000;

const WORDS = Array.from({ length: 500_000 }, (_, number) => {
  const syllables = [];
  for (let rest = number + SYLLABLES.length; rest > 0; rest = Math.floor(rest / SYLLABLES.length))
    syllables.push(SYLLABLES[rest % SYLLABLES.length]);
  return syllables.join('');
});
const CAPITALS = WORDS.map((word) => [word[0].toUpperCase(), word.slice(1)].join(''));

/** Two words that no other number has. */
function nameOf(number: number, space = ' '): string {
  const [turn, first] = [Math.floor(number / FIRST_NAMES), number % FIRST_NAMES];
  return CAPITALS[first] + space + CAPITALS[(first * 7919 + turn) % CAPITALS.length];
}

const uri = (number: number): string => `http://dbpedia.org/resource/${nameOf(number, '_')}`;

function write(path: string, count: number, line: (i: number) => string): void {
  const file = openSync(path, 'w');
  for (let from = 0; from < count; from += 1000) {
    const lines = Array.from({ length: Math.min(1000, count - from) }, (_, i) => line(from + i));
    writeFileSync(file, `${lines.join('\n')}\n`);
  }
  closeSync(file);
}

/** Writes files in DBpedia's layout with made-up names, and a share of its counts. */
export function generateDump(folder: string, share: number): void {
  const [entities, redirects, linkTexts, links] = Object.values(FULL_DBPEDIA).map((count) => Math.round(count * share));
  const random = new Random(1);
  // A few entities get most of the links, and a few words make most of the text.
  const skewed = (count: number): number => Math.floor(count * (random.next() ** 2) ** 2);
  const triples = (file: string, count: number, predicate: string, parts: (i: number) => [number, string]): void =>
    write(join(folder, `${file}_lang=en.ttl`), count, (i) => {
      const [subject, object] = parts(i);
      return `<${uri(subject)}> <${predicate}> ${object} .`;
    });
  const [rdfs, dbo] = ['http://www.w3.org/2000/01/rdf-schema#', 'http://dbpedia.org/ontology/'];
  const abstract = (): string => Array.from({ length: 45 }, () => WORDS[skewed(100_000)]).join(' ');
  triples('labels', entities + redirects, `${rdfs}label`, (i) => [i, `"${nameOf(i)}"@en`]);
  triples('short-abstracts', entities, `${rdfs}comment`, (i) => [i, `"${nameOf(i)} is ${abstract()}."@en`]);
  triples('instance-types', entities, 'http://www.w3.org/1999/02/22-rdf-syntax-ns#type', (i) => [
    i,
    `<${dbo}${CLASSES[i % CLASSES.length]}>`,
  ]);
  triples('redirects', redirects, `${dbo}wikiPageRedirects`, (i) => [entities + i, `<${uri(skewed(entities))}>`]);
  triples('wikilinks', links, `${dbo}wikiPageWikiLink`, (i) => [
    Math.floor((i / links) * entities),
    `<${uri(skewed(entities))}>`,
  ]);
  write(join(folder, 'spotlight-wikistats_type=pairCounts_lang=en.tsv'), linkTexts, (i) =>
    [nameOf(entities + redirects + i), uri(skewed(entities)), 1 + skewed(50)].join('\t'),
  );
}
