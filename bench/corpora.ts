import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readLines } from '../server/src/indexing/sources/lines';
import { parseTriple } from '../server/src/indexing/sources/n-triples';
import { SILENT } from '../server/src/indexing/statements';
import { readWikipediaCorpora } from '../scripts/training/corpora';

/** One abstract in this many makes about a million words. */
const ABSTRACT_STEP = 14;

export const countWords = (texts: readonly string[]): number =>
  texts.reduce((sum, text) => sum + text.trim().split(/\s+/).length, 0);

/** Short, dense in names, and each on a new subject: the hardest case for the caches. */
async function abstracts(data: string): Promise<string[]> {
  const texts: string[] = [];
  let count = 0;
  const path = join(data, 'dbpedia-sample/short-abstracts_lang=en.ttl.bz2');
  await readLines(path, SILENT, (line) => {
    const triple = count++ % ABSTRACT_STEP === 0 ? parseTriple(line) : undefined;
    if (triple) texts.push(triple.object);
    return undefined;
  });
  return texts;
}

/** Essays, interviews, news, guides, blogs, reviews and e-mail. */
function everydayProse(data: string): string[] {
  return ['gum', 'uner-ewt']
    .map((name) => join(data, 'ner', name))
    .flatMap((folder) => readdirSync(folder).map((name) => readFileSync(join(folder, name), 'utf8')))
    .flatMap((file) => file.split('# newdoc'))
    .map((document) => Array.from(document.matchAll(/^# text = (.*)/gm), (match) => match[1]).join(' '))
    .filter(Boolean);
}

/** Sets of distinct documents, by name. */
export async function benchCorpora(data: string): Promise<Record<string, string[]>> {
  return {
    'Wikipedia articles': readWikipediaCorpora(data).map(({ text }) => text),
    'DBpedia abstracts': await abstracts(data),
    'Everyday prose': everydayProse(data),
  };
}

/** Writes texts as JSON Lines, and gives the path. */
export function writeCorpus(folder: string, texts: readonly string[]): string {
  const path = join(folder, 'corpus.jsonl');
  writeFileSync(path, texts.map((text, id) => JSON.stringify({ id: `${id}`, text })).join('\n'));
  return path;
}
