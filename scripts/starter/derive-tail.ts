// Derives the starter's tail from CrossWikis. Usage: npm run make:tail -- wikidict.tab.gz
import { readFileSync } from 'node:fs';
import { readLines } from '../../server/src/indexing/sources/lines';
import { SILENT } from '../../server/src/indexing/statements';
import { splitTitle } from '../../server/src/knowledge/entity';
import { Lexicon } from '../../server/src/model/lexicon';
import { detach } from '../../server/src/text/cache';
import { foldName, wordsOf } from '../../server/src/text/tokens';
import { packagePath } from '../../shared/src/package-root';
import { titleOfUri, DBPEDIA } from '../../shared/src/uris';
import { isJunk, shadowedTitles } from './junk';
import { isSpelling } from './spellings';
import { readDroppedTitles, type TailRow, writeTail } from './tables';

const SIZE = 1_000_000;
const FEWEST_STRINGS = 3;
const MOST_NAMES = 4;
/** A title that once led to a list has the anchors of all its items, so few of them spell it. */
const MOST_STRINGS_PER_SPELLING = 12;

const lexicon = new Lexicon(readFileSync(packagePath('server/data/models/lexicon.bin')), 'the lexicon');

function rowOf(path: string, anchors: readonly [string, number][]): TailRow | undefined {
  const title = detach((titleOfUri(DBPEDIA + path) ?? '').trim().normalize());
  const name = wordsOf(splitTitle(title).name);
  const strings = anchors.map(([string]) => string);
  if (isJunk(title, name, strings, lexicon)) return undefined;
  const spellings = anchors
    .filter(([string, share]) => share >= 0.4 && isSpelling(string, title, name, lexicon))
    .map(([string]) => detach(string));
  const names = [...new Map(spellings.map((string) => [foldName(string), string])).values()];
  const parts = name.map(({ text }) => text.toLowerCase());
  const spelt = strings.filter((string) => parts.some((part) => string.toLowerCase().includes(part))).length;
  return {
    title,
    strings: Math.min(strings.length, (spelt + 1) * MOST_STRINGS_PER_SPELLING),
    names: names.sort((a, b) => a.length - b.length).slice(0, MOST_NAMES),
  };
}

async function main(path: string): Promise<void> {
  const rows = new Map<string, TailRow>();
  let current = '';
  let anchors: [string, number][] = [];
  const finish = (): void => {
    const row = anchors.length >= FEWEST_STRINGS ? rowOf(current, anchors) : undefined;
    if (row && row.strings > (rows.get(row.title)?.strings ?? 0)) rows.set(row.title, row);
    anchors = [];
  };
  // The file is grouped by title.
  await readLines(path, SILENT, (line) => {
    const [string, title = '', share] = line.split('\t');
    if (title !== current) finish();
    current = title;
    anchors.push([string, Number(share)]);
    return undefined;
  });
  finish();
  const unwanted = new Set([...readDroppedTitles(), ...shadowedTitles([...rows.values()])]);
  const kept = [...rows.values()]
    .filter(({ title }) => !unwanted.has(title))
    .sort((a, b) => b.strings - a.strings || a.title.length - b.title.length)
    .slice(0, SIZE);
  writeTail(kept);
  console.error(`${kept.length} of ${rows.size} titles, down to ${kept.at(-1)?.strings} strings`);
}

void main(process.argv[2]);
