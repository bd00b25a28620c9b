// Derives the starter's tail from CrossWikis. Usage: npm run make:tail -- wikidict.tab.gz
import { readFileSync } from 'node:fs';
import { readLines } from '../../server/src/indexing/sources/files';
import { classFromTitle } from '../../server/src/indexing/qualifiers';
import { splitTitle } from '../../server/src/knowledge/entity';
import { initialsOf } from '../../server/src/knowledge/keys';
import { Lexicon } from '../../server/src/model/lexicon';
import { detach } from '../../server/src/text/cache';
import { joinFolded, wordsOf } from '../../server/src/text/tokens';
import { FUNCTION_WORDS, isNationality, MONTHS } from '../../server/src/text/word-lists';
import { hasCapital, Shape, type Word } from '../../server/src/text/words';
import { packagePath } from '../../shared/src/package-root';
import { titleOfUri, DBPEDIA } from '../../shared/src/uris';
import { type TailRow, writeTail } from './tables';

const SIZE = 1_000_000;
const FEWEST_STRINGS = 3;
const MOST_NAMES = 4;

const NOT_A_THING = new RegExp(
  [
    '^(?:Lists?|Index|Outline|Timeline|Glossary|Comparison|Table|History|Geography|Economy|Demographics|Politics|Culture|Flag|Coat of arms|Music|Cinema|Foreign relations|Characters|Criticism) of ',
    '^(?:Wikipedia|WP|Category|File|Image|Template|Portal|Help|Talk|User|Special|Media|MediaWiki|Book|Wikt|\\w+ talk):',
    '^(?:How to|Wiki[Pp]roject|Manual of Style|Main Page)',
    '\\((?:disambiguation|number|surname|name|given name)\\)$| (?:discography|filmography|bibliography|season|census)$',
    '^[\\d\\W]+(?:s| BCE?| AD| CE|(?:st|nd|rd|th) (?:century|millennium).*)?$|^\\d+s? in ',
    `^(?:${MONTHS.join('|')})(?: \\d+)?$`,
    '[#<>[\\]{}|\\t\\ufffd]|%[0-9A-F]{2}|https?:|www\\.|\\.(?:jpe?g|png|svg|gif|html?|php)$|&\\w+;',
  ].join('|'),
  'i',
);

const lexicon = new Lexicon(readFileSync(packagePath('server/data/models/lexicon.bin')), 'the lexicon');

/** Whether a title is a common noun: it has no capital but the first, and people write that word in lower case too. */
function isCommonNoun(title: string, words: readonly Word[], strings: readonly string[]): boolean {
  if (words.slice(1).some(hasCapital) || words[0].shape !== Shape.Capitalised || classFromTitle(title)) return false;
  const { text } = words[0];
  const lower = strings.filter((string) => !/[/_]/.test(string) && string.includes(text.toLowerCase())).length;
  const share = lower / (lower + strings.filter((string) => !/[/_]/.test(string) && string.includes(text)).length || 1);
  const commonness = lexicon.commonness(words[0]);
  if (words.length === 1) return commonness > 0.7 || (share > 0.3 && commonness > 0.3) || share > 0.45;
  return words.at(-1)?.shape === Shape.Lower && (commonness > 0.3 || share > 0.25);
}

/** Whether a string plainly spells the name or its initials. Nothing else is kept, since anchors hold insults too. */
function isSpelling(string: string, name: readonly Word[], title: readonly Word[]): boolean {
  if (!/^[\p{Lu}\d][\p{L}\d .&'-]*[\p{L}\d]$/u.test(string)) return false;
  const words = wordsOf(string);
  if (words.length === 0 || joinFolded(words) === joinFolded(title)) return false;
  if (words.length === 1 && words[0].shape === Shape.Upper && string.length > 2 && words[0].folded === initialsOf(name))
    return true;
  const isInOrder =
    words.reduce(
      (at, word) => (at < 0 ? at : name.findIndex(({ text }, i) => i >= at && text === word.text) + 1 || -1),
      0,
    ) > 0;
  if (!isInOrder || FUNCTION_WORDS.has(words[words.length - 1].folded) || !hasCapital(words[words.length - 1]))
    return false;
  return (
    words.length === name.length ||
    (words.some((word) => lexicon.commonness(word) < 0.5 && !isNationality(word.folded)) && string.length > 2)
  );
}

function rowOf(path: string, anchors: readonly [string, number][]): TailRow | undefined {
  const spelled = (titleOfUri(DBPEDIA + path) ?? '').trim().normalize();
  const title = detach(spelled);
  const name = wordsOf(splitTitle(title).name);
  // A title that starts in lower case is a misspelt link, not a page.
  if (name.length === 0 || name.length > 8 || /^\p{Ll}| {2}/u.test(title) || NOT_A_THING.test(title)) return undefined;
  if (
    isCommonNoun(
      title,
      name,
      anchors.map(([string]) => string),
    )
  )
    return undefined;
  const words = wordsOf(title);
  const spellings = anchors
    .filter(([string, share]) => share >= 0.4 && isSpelling(string, name, words))
    .map(([string]) => detach(string));
  const names = [...new Map(spellings.map((string) => [joinFolded(wordsOf(string)), string])).values()];
  return { title, strings: anchors.length, names: names.sort((a, b) => a.length - b.length).slice(0, MOST_NAMES) };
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
  await readLines(path, { advance: () => {}, skip: () => {} }, (line) => {
    const [string, title = '', share] = line.split('\t');
    if (title !== current) finish();
    current = title;
    anchors.push([string, Number(share)]);
    return undefined;
  });
  finish();
  const kept = [...rows.values()]
    .sort((a, b) => b.strings - a.strings || a.title.length - b.title.length)
    .slice(0, SIZE);
  writeTail(kept);
  console.error(`${kept.length} of ${rows.size} titles, down to ${kept.at(-1)?.strings} strings`);
}

void main(process.argv[2]);
