// Which titles of CrossWikis are no named things.
import { classFromTitle } from '../../server/src/indexing/qualifiers';
import { splitTitle } from '../../server/src/knowledge/entity';
import type { Lexicon } from '../../server/src/model/lexicon';
import { foldName } from '../../server/src/text/tokens';
import { MONTHS } from '../../server/src/text/word-lists';
import { hasCapital, Shape, type Word } from '../../server/src/text/words';
import { isFitName, isFitTitle } from './names';
import type { TailRow } from './tables';

const NOT_A_THING = new RegExp(
  [
    '^(?:Lists?|Index|Outline|Timeline|Glossary|Comparison|Table|History|Geography|Economy|Demographics|Politics|Culture|Flag|Coat of arms|Music|Cinema|Foreign relations|Characters|Criticism) of ',
    '^(?:Discography|Climate|Languages|Chronology|Gameplay|Political positions|Legal status|Administrative divisions|Postal codes|Names|Effects|Casualties) (?:of|in) ',
    '^(?:Wikipedia|WP|Category|File|Image|Template|Portal|Help|Talk|User|Special|Media|MediaWiki|Book|Wikt|\\w+ talk):',
    '^(?:How to|Wiki[Pp]roject|Manual of Style|Main Page|Wikipedia [a-z]|IPA (?:chart )?for |ISO 639:|1 E[+-]?\\d)',
    '^(?:Articles|Requests?|Votes|Miscellany|Categories|Templates) for \\w+/|noticeboard|^(?:Village pump|Reference desk)|/Archive|phonetic transcription',
    '\\((?:disambiguation|number|surname|name|given name|(?:\\S+ )?season(?: \\d+)?)\\)$| (?:discography|filmography|bibliography|season|census|characters|episodes|glossary|phonology|grammar|orthography)$',
    '^[\\d\\W]+(?:s| BCE?| AD| CE|(?:st|nd|rd|th) (?:century|millennium).*)?$|^\\d+s? in ',
    `^(?:${MONTHS.join('|')})(?: \\d+)?$`,
    'https?:|www\\.|\\.(?:jpe?g|png|svg|gif|html?|php)$|\\([^)]*$|^[^(]*\\)$|[,;:/-]$',
  ].join('|'),
  'i',
);
const PROJECT_LINK = /^WP:|wiki\/(?:Wikipedia|WP|Help|Template|User|Portal):/;
const TERM =
  /(?:ism|olog(?:y|ist)|graphy|scopy|metry|itis|osis|emia|pathy|phobia|philia|ectomy|plasty|therapy|genesis|[iy][sz]ation|ility|aceae|i[dn]ae|oidea|formes)$/;

function count(strings: readonly string[], test: (string: string) => boolean): number {
  return strings.filter(test).length;
}

/** CrossWikis strips the namespace from a title, but the addresses among its anchors still show it. */
function isProjectPage(strings: readonly string[]): boolean {
  const links = count(strings, (string) => PROJECT_LINK.test(string));
  return links > 0 && links * 2 >= count(strings, (string) => string.includes('wiki/'));
}

/** Whether a title is a common noun: it has no capital but the first, and people write that word in lower case too. */
function isCommonNoun(title: string, words: readonly Word[], strings: readonly string[], lexicon: Lexicon): boolean {
  if (words[0].shape !== Shape.Capitalised || classFromTitle(title)) return false;
  const commonness = lexicon.commonness(words[0]);
  // "Poverty in the United States" is a topic, whatever follows.
  if (words[1]?.text === 'in' && words.length > 2 && hasCapital(words[words.length - 1]) && commonness > 0.7)
    return strings.some((string) => string.includes(title[0].toLowerCase() + title.slice(1)));
  if (words.slice(1).some(hasCapital)) return false;
  const { text } = words[0];
  const phrases = strings.filter((string) => !/[/_]/.test(string));
  const lower = count(phrases, (string) => string.includes(text.toLowerCase()));
  const share = lower / (lower + count(phrases, (string) => string.includes(text)) || 1);
  if (words.length === 1)
    return commonness > 0.7 || (share > 0.2 && commonness > 0.4) || share > 0.4 || (text.length > 7 && TERM.test(text));
  return words.at(-1)?.shape === Shape.Lower && (commonness > 0.3 || share > 0.2);
}

/** `name` is the words of the title without its qualifier, and `strings` are the anchors that point to it. */
export function isJunk(title: string, name: readonly Word[], strings: readonly string[], lexicon: Lexicon): boolean {
  if (name.length === 0 || name.length > 8 || !isFitTitle(title) || NOT_A_THING.test(title)) return true;
  if (name.length === 1 && !classFromTitle(title) && !isFitName(name[0].text, '')) return true;
  return isProjectPage(strings) || isCommonNoun(title, name, strings, lexicon);
}

/**
 * The titles that only stand in the way of better-known ones: a misspelling in letter case or punctuation, and a bare
 * name that is less known than one of its several qualified namesakes, which makes it a disambiguation page.
 */
export function shadowedTitles(rows: readonly TailRow[]): Set<string> {
  const bestSpelling = new Map<string, number>();
  const senses = new Map<string, number[]>();
  for (const { title, strings } of rows) {
    const key = foldName(title);
    bestSpelling.set(key, Math.max(strings, bestSpelling.get(key) ?? 0));
    const { name } = splitTitle(title);
    if (name !== title) senses.set(name, [...(senses.get(name) ?? []), strings]);
  }
  const isShadowed = ({ title, strings }: TailRow): boolean => {
    const others = senses.get(title) ?? [];
    if (others.length >= 3 && Math.max(...others) >= strings * 1.5) return true;
    return title.split(' ').length > 2 && (bestSpelling.get(foldName(title)) ?? 0) >= strings * 4;
  };
  return new Set(rows.filter(isShadowed).map(({ title }) => title));
}
