// Makes server/data/models/lexicon.bin. Usage: npm run make:lexicon -- DATA WORD_LIST...
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readLines } from '../../server/src/indexing/sources/lines';
import { parseTriple } from '../../server/src/indexing/sources/n-triples';
import { SILENT } from '../../server/src/indexing/statements';
import { splitTitle } from '../../server/src/knowledge/entity';
import { shortenIri } from '../../server/src/knowledge/prefixes';
import { coarseTypeOf, TypeHierarchy } from '../../server/src/knowledge/types';
import { Random } from '../../server/src/learning/random';
import { Lexicon, Trait } from '../../server/src/model/lexicon';
import { hashText } from '../../server/src/text/hash';
import { tokenize, wordsOf } from '../../server/src/text/tokens';
import { hasCapital, Shape, topicsOf, type Word, wordOf } from '../../server/src/text/words';
import { packagePath } from '../../shared/src/package-root';
import { titleOfUri } from '../../shared/src/uris';
import { readCore } from '../starter/tables';
import { readRecognitionCorpora, readWikipediaCorpora } from '../training/corpora';
import { cluster, Cooccurrence } from './factor';
import { WordCounts } from './word-counts';

const VOCABULARY = 44_000;
const NEIGHBOURS = 600;
// Encyclopaedia abstracts are full of titles, so other text counts for more in how a word is written.
const PROSE_WEIGHT = 3;

async function readPairs(folder: string, name: string): Promise<[subject: string, object: string][]> {
  const pairs: [string, string][] = [];
  const file = readdirSync(folder).find((entry) => entry.startsWith(name)) ?? name;
  await readLines(join(folder, file), SILENT, (line) => {
    const triple = parseTriple(line);
    if (triple) pairs.push([triple.subject, triple.object]);
    return undefined;
  });
  return pairs;
}

/** Numbers the commonest items from 0. */
function commonest<Item>(lists: readonly (readonly Item[])[]): { ranks: Map<Item, number>; counts: Map<Item, number> } {
  const counts = new Map<Item, number>();
  for (const list of lists) for (const item of list) counts.set(item, (counts.get(item) ?? 0) + 1);
  const sorted = [...counts].sort((a, b) => b[1] - a[1]).slice(0, VOCABULARY);
  return { ranks: new Map(sorted.map(([item], rank) => [item, rank])), counts };
}

function topicVectors(passages: readonly number[][], random: Random): Map<number, number[]> {
  const { ranks, counts } = commonest(passages);
  const table = new Cooccurrence(ranks.size, 5000);
  for (const passage of passages) {
    const rows = passage.map((topic) => ranks.get(topic));
    for (const row of rows) for (const column of rows) if (row !== column) table.add(row, column);
  }
  const vectors = table.factor(random);
  const weightOf = (topic: number): number => Math.min(1, Math.log(passages.length / (counts.get(topic) ?? 1)) / 8);
  return new Map(
    [...ranks].map(([topic, rank]) => [
      topic,
      [...vectors[rank], weightOf(topic)].map((value) => Math.round(value * 127)),
    ]),
  );
}

/** Clusters of words by their neighbours. A capitalised word is a word of its own, marked with "^". */
function wordClusters(texts: readonly string[], random: Random): Map<string, number> {
  const spelled = new Map<string, string>();
  const spell = (word: Word): string => {
    const text = word.shape === Shape.Digits ? '0' : (hasCapital(word) ? '^' : '') + (word.folded || word.text[0]);
    return spelled.get(text) ?? (spelled.set(text, text), text);
  };
  const sequences = texts.map((text) => tokenize(text).map(({ word }) => spell(word)));
  const { ranks } = commonest(sequences);
  const table = new Cooccurrence(ranks.size, 2 * NEIGHBOURS + 4);
  const context = (text = '.'): number => {
    const rank = ranks.get(text) ?? Infinity;
    return 2 * (rank < NEIGHBOURS ? rank : NEIGHBOURS + (text[0] === '^' ? 1 : 0));
  };
  for (const sequence of sequences) {
    sequence.forEach((text, i) => {
      table.add(ranks.get(text), context(sequence[i - 1]));
      table.add(ranks.get(text), context(sequence[i + 1]) + 1);
    });
  }
  const clusters = cluster(table.factor(random), 250, random);
  return new Map([...ranks].map(([text, rank]) => [text, clusters[rank]]));
}

async function main(data: string, wordLists: string[]): Promise<void> {
  const sample = join(data, 'dbpedia-sample');
  const abstracts = (await readPairs(sample, 'short-abstracts')).map(([, text]) => text);
  const prose = [...readRecognitionCorpora(data), ...readWikipediaCorpora(data)].flatMap(({ text }) =>
    text.split('\n'),
  );
  const core = readCore();

  const counts = new WordCounts();
  for (const text of abstracts) counts.addText(tokenize(text), 1);
  for (const text of prose) counts.addText(tokenize(text), PROSE_WEIGHT);
  for (const { description } of core) counts.addText(tokenize(description), 1);
  for (const line of wordLists.flatMap((path) => readFileSync(path, 'utf8').split('\n'))) {
    if (/^\p{L}+$/u.test(line)) counts.addDictionaryWord(wordOf(line));
  }
  const classes = new Map(
    (await readPairs(sample, 'instance-types')).map(([uri, name]) => [titleOfUri(uri) ?? '', shortenIri(name)]),
  );
  for (const row of core) classes.set(row.title, `dbo:${row.class}`);
  const hierarchy = new TypeHierarchy();
  for (const [title, name] of classes)
    counts.addName(wordsOf(splitTitle(title).name), coarseTypeOf(hierarchy.withAncestors([name])));

  const random = new Random(1);
  const clusters = wordClusters([...abstracts, ...prose], random);
  const traits = counts.traits();
  for (const [folded, row] of traits) {
    row[Trait.LowerCluster] = clusters.get(folded) ?? 0;
    row[Trait.CapitalCluster] = clusters.get(`^${folded}`) ?? 0;
  }
  const described = core.map(({ title, description, related }) => [title, description, ...related].join(' '));
  const passages = [...abstracts, ...prose, ...described, ...described].map((text) => topicsOf(wordsOf(text), 40));
  const byHash = new Map([...traits].map(([folded, row]) => [hashText(folded), row]));
  writeFileSync(packagePath('server/data/models/lexicon.bin'), Lexicon.encode(byHash, topicVectors(passages, random)));
  console.error(`${traits.size} words`);
}

void main(process.argv[2], process.argv.slice(3));
