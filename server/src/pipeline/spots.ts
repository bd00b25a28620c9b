import { isOwnTerm } from '../extract/dictionary';
import type { Extraction } from '../extract/extractor';
import { likeliestLabel } from '../extract/lattice';
import { firstMatchFrom, matchAt, type Passage } from '../extract/passage';
import { nameKey } from '../knowledge/keys';
import { type Name, NAMING_WAYS } from '../knowledge/name';
import type { Spot } from '../link/linker';
import { readable } from '../text/marks';
import { titleCuesOf } from '../text/title-cues';
import { Gap, markAt, type Token, wordsBetween } from '../text/tokens';
import { List } from '../text/word-lists';
import { hasCapital, isIn, Shape } from '../text/words';
import type { Profile } from './profile';

function isName(passage: Passage, first: number, last: number): boolean {
  return ((matchAt(passage, first, last)?.name.ways ?? 0) & NAMING_WAYS) !== 0;
}

interface Range {
  readonly first: number;
  readonly last: number;
}

/** The tokens of the name itself, in a span that may have "the", a title or a possessive. */
function coreOf(passage: Passage, { first, last }: Range): Range {
  const { tokens } = passage;
  while (first < last && !isName(passage, first, last)) {
    const head = tokens[first].word;
    const tail = tokens[last].word;
    let title = Math.min(last - first, 3) - 1;
    while (title >= 0 && !isIn(tokens[first + title].word, List.Honorific)) title--;
    if (tail.shape === Shape.Clitic || tail.folded === '') last--;
    else if (head.folded === 'the' || head.folded === '') first++;
    else if (title === 0 || (title > 0 && last - first - title >= 2)) first += title + 1;
    else break;
  }
  return { first, last };
}

/** How well known the name with these tokens is, or -1 if they are no name. */
function fameOf(passage: Passage, first: number, last: number): number {
  return isName(passage, first, last) ? (matchAt(passage, first, last)?.name.popularity ?? 0) : -1;
}

/** Takes in the ending of a name such as "Macy's" where it has nothing to possess, and the rest alone is less known. */
function withOwnEnding(passage: Passage, extraction: Extraction): Extraction {
  const { first, last, isCertain } = extraction;
  const { tokens } = passage;
  if (isCertain || tokens.at(last + 1)?.word.shape !== Shape.Clitic || tokens.at(last + 2)?.word.topic)
    return extraction;
  return fameOf(passage, first, last + 1) > fameOf(passage, first, last)
    ? { ...extraction, last: last + 1 }
    : extraction;
}

/** The name that a mention makes with a qualifier after a comma or in parentheses. */
function qualifiedName({ tokens, matches }: Passage, first: number, last: number): Name | undefined {
  const mark = markAt(tokens, last + 1);
  if (mark !== ',' && mark !== '(') return undefined;
  for (
    let i = firstMatchFrom(matches, first + 1) - 1;
    i >= 0 && matches[i].first === first && matches[i].last > last;
    i--
  )
    if (matches[i].name.ways & NAMING_WAYS) return matches[i].name;
  return undefined;
}

const NUMERAL = /^(?:[2-9]|1\d|(?=[IVX]{2})X{0,2}(?:IX|IV|V?I{0,3}))$/;

function isNumeral({ word, gap }: Token): boolean {
  return gap === Gap.Space && (word.shape === Shape.Digits || word.shape === Shape.Upper) && NUMERAL.test(word.text);
}

/** Whether a name ends in the number of a sequel, or has one after it that counts nothing, as "3 times" does. */
function isNumbered(tokens: readonly Token[], last: number): boolean {
  if (isNumeral(tokens[last])) return true;
  if (last + 1 === tokens.length || !isNumeral(tokens[last + 1])) return false;
  const next = tokens.at(last + 2)?.word;
  return !next || next.shape !== Shape.Lower || !/^.{2,}[^su]s$/.test(next.folded) || isIn(next, List.FunctionWord);
}

/** Widens a span to the conventions of a profile. */
function widen(tokens: readonly Token[], { first, last, type }: Extraction, { spansInclude }: Profile): Range {
  if (spansInclude.includes('possessive') && /^['’]s$/.test(tokens.at(last + 1)?.word.text ?? '')) last++;
  while (spansInclude.includes('title') && type === 'Person' && first > 0) {
    const before =
      tokens[first - 1].word.text === '.' && first > 1 && tokens[first - 2].word.text.length < 5
        ? first - 2
        : first - 1;
    if (!isIn(tokens[before].word, List.Honorific) || !hasCapital(tokens[before].word) || tokens[first].gap & Gap.Line)
      break;
    first = before;
  }
  return { first, last };
}

/** Joins "Lyon, France" into one mention of Lyon. Three places in a row are taken for a list. */
function joinRegions(spots: readonly Spot[], text: string): Spot[] {
  const isPair = (i: number): boolean =>
    i >= 0 &&
    i + 1 < spots.length &&
    spots[i].type === 'Place' &&
    spots[i + 1].type === 'Place' &&
    text.slice(spots[i].end, spots[i + 1].start) === ', ';
  const isJoined = (i: number): boolean =>
    isPair(i) && !isPair(i - 1) && !isPair(i + 1) && !/^,? (?:and|or) \p{Lu}/u.test(text.slice(spots[i + 1].end));
  return spots.flatMap((spot, i) => (isJoined(i - 1) ? [] : isJoined(i) ? { ...spot, end: spots[i + 1].end } : spot));
}

/** Turns a passage's entity extractions into what the linker takes. `typeScores` is for those that have none. */
export function spotsOf(
  passage: Passage,
  extractions: readonly Extraction[],
  profile: Profile,
  typeScores: (first: number, last: number) => number[],
): { spots: Spot[]; topics: number[] } {
  const { tokens, text } = passage;
  const topics: number[] = [];
  const topicsBefore = new Array<number>(tokens.length + 1);
  topicsBefore[0] = 0;
  for (let i = 0; i < tokens.length; i++) {
    const { topic } = tokens[i].word;
    topicsBefore[i + 1] = topic === 0 ? topics.length : topics.push(topic);
  }

  const spots = extractions.map((found, i): Spot => {
    const nextFirst = i + 1 < extractions.length ? extractions[i + 1].first : tokens.length + 1;
    const extraction = nextFirst === found.last + 1 ? found : withOwnEnding(passage, found);
    const { first, last } = extraction.ruling ? extraction : coreOf(passage, extraction);
    const words = wordsBetween(tokens, first, last);
    const match = matchAt(passage, first, last);
    const scores = extraction.typeScores ?? typeScores(first, last);
    const label = likeliestLabel(scores);
    const wide = profile.spansInclude.length > 0 ? widen(tokens, extraction, profile) : extraction;
    const from = i > 0 && wide.first <= extractions[i - 1].last + 1 ? extraction.first : wide.first;
    const to = wide.last < nextFirst ? wide.last : extraction.last;
    return {
      start: tokens[from].start,
      end: tokens[to].end,
      text: readable(text.slice(tokens[first].start, tokens[last].end)),
      words,
      key: match?.key ?? nameKey(words),
      type: extraction.type ?? profile.model.labels[label],
      typeScores: scores,
      label,
      probability: extraction.probability,
      isCertain: extraction.isCertain === true,
      isOwn: extraction.isCertain === true && isOwnTerm(match?.name.ownCasings ?? 0, words),
      isAside:
        i > 0 &&
        extractions[i - 1].last === first - 2 &&
        markAt(tokens, first - 1) === '(' &&
        markAt(tokens, last + 1) === ')',
      isNumbered: isNumbered(tokens, last),
      noun: first > 0 && tokens[first - 1].word.shape === Shape.Lower ? tokens[first - 1].word.topic : 0,
      cues: titleCuesOf(tokens, extraction.first, extraction.last, passage.kind === 'heading'),
      ruling: extraction.ruling,
      qualified: qualifiedName(passage, first, last),
      topicsFrom: topicsBefore[first],
      topicsTo: topicsBefore[last + 1],
      parts: undefined,
      nilId: undefined,
    };
  });
  return { spots: profile.spansInclude.includes('region') ? joinRegions(spots, text) : spots, topics };
}
