import { Gap, type Token } from '../text/tokens';
import { MONTHS } from '../text/word-lists';
import { hasCapital, Shape } from '../text/words';
import type { Extraction, Extractor } from './extractor';
import { type Passage, tokensIn } from './passage';

// Only dates that spell themselves out: "tomorrow" would make the result depend on the day of the run.

const MONTH_NUMBERS = new Map(
  MONTHS.flatMap((name, i): [string, number][] => [
    [name, i + 1],
    [name.slice(0, 3), i + 1],
  ]),
).set('sept', 9);
const MONTH = `(?<month>${[...MONTH_NUMBERS.keys()].join('|')})\\b`;
const DAY = String.raw`(?<day>\d\d?)(?:st|nd|rd|th)?\b`;
const YEAR = String.raw`(?<year>[12]\d{3})\b`;
const SPACE = String.raw`[\s\u2060]+`;
const END = String.raw`(?![.,:]?\d|/(?!\d{4}-)\d|%)`;
/** The rest of a range of days, whose two ends share a month and a year. */
const TO_DAY = String.raw`\s?[-–]\s?\d\d?(?:st|nd|rd|th)?`;

const form = (source: string): RegExp => new RegExp(source + END, 'iy');
const FROM_DIGITS = [
  form(String.raw`${YEAR}[-/](?<month>\d\d)[-/](?<day>\d\d)(?:T[\d:]+(?:[.,]\d+)?(?:Z|[+-]\d\d(?::?\d\d)?)?)?`),
  form(String.raw`(?<day>\d\d?)(?<separator>[-/.])(?<month>\d\d?)\k<separator>${YEAR}`),
  form(String.raw`${DAY}(?:${SPACE}of)?(?:${SPACE}|-)${MONTH}(?:\.?,?(?:${SPACE}|-)${YEAR})?`),
  form(String.raw`${DAY}(?=${TO_DAY}${SPACE}${MONTH}(?:\.?,?${SPACE}${YEAR})?)`),
  form(String.raw`(?<=\b${MONTH}\.?\s\d\d?(?:st|nd|rd|th)?\s?[-–]\s?)${DAY}(?:,?${SPACE}${YEAR})?`),
  // "2011-12" is more often a season, and so is any other of a century's first years.
  form(String.raw`(?!\d\d(?:0\d|1[01])-)${YEAR}-(?<month>0[1-9]|1[0-2])(?!-)`),
];
const FROM_MONTH = [
  form(String.raw`${MONTH}\.?${SPACE}${DAY}(?=${TO_DAY},?${SPACE}${YEAR})`),
  form(String.raw`${MONTH}\.?${SPACE}${DAY}(?:,?${SPACE}${YEAR})?`),
  form(String.raw`${MONTH}\.?(?:,|${SPACE}of)?${SPACE}${YEAR}`),
];
const BEFORE_YEAR = new Set(['in', 'since', 'until', 'till', 'during', 'circa', 'early', 'late', 'mid', 'year']);

const twoDigits = (value: number): string => String(value).padStart(2, '0');

function isoDate(year: string | undefined, month: number, day: number | undefined): string | undefined {
  if (day === undefined) return `${year}-${twoDigits(month)}`;
  const isReal =
    month >= 1 && month <= 12 && day >= 1 && day <= new Date(Date.UTC(Number(year ?? 2000), month, 0)).getUTCDate();
  return isReal ? `${year ?? '-'}-${twoDigits(month)}-${twoDigits(day)}` : undefined;
}

function valueOf({ year, month, day, separator }: Partial<Record<string, string>>): string | undefined {
  if (month === 'may' || month === 'march')
    return year && isoDate(year, month === 'may' ? 5 : 3, day ? Number(day) : undefined);
  const number = MONTH_NUMBERS.get(month?.toLowerCase() ?? '') ?? Number(month);
  const value = isoDate(year, number, day ? Number(day) : undefined);
  const swapped = separator && separator !== '.' ? isoDate(year, Number(day), number) : undefined;
  // 01/02/2024 is January in one country and February in another, so only its year is sure.
  return value && swapped && value !== swapped ? year : (value ?? swapped);
}

function isBareYear(tokens: readonly Token[], i: number): boolean {
  const next = tokens.at(i + 1);
  const isGlued = next && !(next.gap & Gap.Space) && next.word.text === '%';
  return (
    /^(?:1\d|20)\d\d$/.test(tokens[i].word.text) && i > 0 && BEFORE_YEAR.has(tokens[i - 1].word.folded) && !isGlued
  );
}

/** Finds dates, and gives each its ISO 8601 value: `2021-05-03`, `2021-05`, `2021`, or `--05-03` without a year. */
export class DateExtractor implements Extractor {
  extract(passage: Passage): Extraction[] {
    const { tokens } = passage;
    const found: Extraction[] = [];
    for (let i = 0; i < tokens.length; i++) {
      const { word } = tokens[i];
      if (word.shape !== Shape.Digits && !(hasCapital(word) && MONTH_NUMBERS.has(word.folded))) continue;
      const date = dateAt(passage, i);
      if (date) i = found[found.push(date) - 1].last;
      else if (isBareYear(tokens, i))
        found.push({ first: i, last: i, kind: 'date', probability: 0.6, value: word.text });
    }
    return found;
  }
}

function dateAt(passage: Passage, first: number): Extraction | undefined {
  const { start, word } = passage.tokens[first];
  for (const pattern of word.shape === Shape.Digits ? FROM_DIGITS : FROM_MONTH) {
    pattern.lastIndex = start;
    const groups = pattern.exec(passage.text)?.groups;
    const value = groups && valueOf(groups);
    const range = value && tokensIn(passage, start, pattern.lastIndex);
    if (range) return { first, last: range.last, kind: 'date', probability: 0.9, value };
  }
  return undefined;
}
