import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Language } from '../shared/src/annotation';
import { packagePath } from '../shared/src/package-root';
import { readLines } from '../server/src/indexing/sources/lines';
import { parseTriple } from '../server/src/indexing/sources/n-triples';
import { SILENT } from '../server/src/indexing/statements';
import { readWikipediaCorpora } from '../scripts/training/corpora';
import { fromCondaForge } from './conda';

/** One abstract in this many makes about 650,000 words. Those from the first on were used in tuning. */
const ABSTRACT_STEP = 14;
const FIRST_ABSTRACT = 7;

export interface Corpus {
  readonly texts: readonly string[];
  readonly language?: Language;
}

export const countWords = (texts: readonly string[]): number =>
  texts.reduce((sum, text) => sum + text.trim().split(/\s+/).length, 0);

/** Short, dense in names, and each on a new subject: the hardest case for the caches. */
async function abstracts(data: string): Promise<string[]> {
  const texts: string[] = [];
  let count = 0;
  const path = join(data, 'dbpedia-sample/short-abstracts_lang=en.ttl.bz2');
  await readLines(path, SILENT, (line) => {
    const triple = count++ % ABSTRACT_STEP === FIRST_ABSTRACT ? parseTriple(line) : undefined;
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

function nltkTexts(folder: string, names: RegExp): string[] {
  const path = join(fromCondaForge('nltk', '--no-deps', 'nltk_data'), 'lib/nltk_data/corpora', folder);
  const files = readdirSync(path).filter((name) => names.test(name));
  return [...new Set(files.sort().map((name) => readFileSync(join(path, name), 'latin1')))];
}

/** Reuters-21578: short business news, with lines broken at a fixed width. */
export const news = (): string[] => nltkTexts('reuters/training', /^\d+$/);

/** Those of the installed packages, code and all. */
export function readmes(): string[] {
  const folder = packagePath('node_modules');
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => /readme\.md$/i.test(name));
  return [...new Set(files.sort().map((name) => readFileSync(join(folder, name), 'utf8')))];
}

/** Sets of distinct documents, by name. Only the last two were used in tuning. */
export async function benchCorpora(data: string): Promise<Record<string, Corpus>> {
  return {
    News: { texts: news() },
    Novels: { texts: nltkTexts('gutenberg', /^(?:austen|carroll|chesterton|edgeworth|melville)-/) },
    READMEs: { texts: readmes(), language: 'markdown' },
    'DBpedia abstracts': { texts: await abstracts(data) },
    'Wikipedia articles': { texts: readWikipediaCorpora(data).map(({ text }) => text) },
    'Everyday prose': { texts: everydayProse(data) },
  };
}

/** Writes a corpus as JSON Lines, and gives the path. */
export function writeCorpus(folder: string, { texts, language }: Corpus): string {
  const path = join(folder, 'corpus.jsonl');
  writeFileSync(path, texts.map((text, id) => JSON.stringify({ id: `${id}`, text, language })).join('\n'));
  return path;
}
