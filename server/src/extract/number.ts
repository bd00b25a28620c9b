import { codeAt, isAsciiDigit } from '../../../shared/src/characters';
import type { Token } from '../text/tokens';
import { List, TENS, UNITS } from '../text/word-lists';
import { isIn, Shape, type Word } from '../text/words';
import type { Extraction, Extractor } from './extractor';
import { numeralAt } from './numerals';
import type { Passage } from './passage';

const WORDS = new Map([
  ...UNITS.map((word, i): [string, number] => [word, i]),
  ...TENS.map((word, i): [string, number] => [word, 20 + 10 * i]),
]);
const SCALES = new Map([
  ['hundred', 1e2],
  ['thousand', 1e3],
  ['million', 1e6],
  ['billion', 1e9],
  ['bn', 1e9],
  ['trillion', 1e12],
]);
const ORDINAL = '(?:third|fourth|fifth|sixth|seventh|eighth|ninth|tenth)';
const UNFINISHED = new RegExp(`-(?:first|second|half|quarters?|${ORDINAL}s?)\\b|\\s${ORDINAL}s\\b`, 'iy');

interface Amount {
  readonly last: number;
  readonly value: number;
}

function amount(last: number, sum: number): Amount {
  return { last, value: Number.isInteger(sum) && sum < 1e15 ? sum : Number(sum.toPrecision(15)) };
}

const isAndAHalf = (tokens: readonly Token[], i: number): boolean =>
  ['and', 'a', 'half'].every((word, at) => tokens.at(i + at)?.word.folded === word);

/** Whether a number only starts an ordinal or a fraction: "twenty-first", "two thirds". */
function isUnfinished({ text, tokens }: Passage, last: number): boolean {
  UNFINISHED.lastIndex = tokens[last].end;
  return UNFINISHED.test(text);
}

function inDigits(passage: Passage, i: number): Extraction | undefined {
  const numeral = numeralAt(passage, i);
  if (!numeral) return undefined;
  const { last, value } = readOn(passage.tokens, numeral.last, Math.abs(numeral.value));
  const { first, kind, probability } = numeral;
  return { first, last, kind, probability, value: numeral.value < 0 ? -value : value };
}

function inWords(passage: Passage, first: number): Extraction | undefined {
  const { tokens } = passage;
  const { folded } = tokens[first].word;
  const { last, value } = readOn(tokens, first, WORDS.get(folded) ?? 0);
  // "One" alone is more often a pronoun.
  if ((folded === 'one' && last === first) || isUnfinished(passage, last)) return undefined;
  return { first, last, kind: 'number', probability: 0.1, value };
}

/** Reads on from a first value: "twenty-one", "two hundred and five thousand", "3.5 million". */
function readOn(tokens: readonly Token[], first: number, start: number): Amount {
  let total = 0;
  let group = start;
  let last = first;
  let largest = Infinity;
  let atScale: Amount | undefined;
  for (let i = first + 1; i < tokens.length && i <= last + 2; i++) {
    const { folded, text } = tokens[i].word;
    const scale = SCALES.get(folded);
    const more = isIn(tokens[first].word, List.Number) ? WORDS.get(folded) : undefined;
    // A scale that comes again belongs to the next number: "between two thousand and three thousand".
    if (scale && atScale && (scale === 100 ? group >= 100 : scale >= largest)) return atScale;
    if (scale === 100 && group > 0 && group < 100) group *= scale;
    else if (scale && scale > 100 && group > 0) [total, group, largest] = [total + group * scale, 0, scale];
    else if (more && ((group % 100 === 0 && total + group > 0) || (group % 10 === 0 && group % 100 >= 20 && more < 10)))
      group += more;
    else if (group > 0 && group < 100 && isAndAHalf(tokens, i)) [group, i] = [group + 0.5, i + 2];
    else if (text === '-' || (folded === 'and' && SCALES.has(tokens[last].word.folded))) continue;
    else break;
    last = i;
    if (scale && (scale > 100 || total === 0)) atScale = amount(last, total + group);
  }
  return amount(last, total + group);
}

const hasDigitFirst = ({ shape, text }: Word): boolean =>
  shape === Shape.Digits || (shape === Shape.Upper && isAsciiDigit(codeAt(text, 0)));

/** Finds numbers in digits or in words, as English writes them. */
export class NumberExtractor implements Extractor {
  extract(passage: Passage): Extraction[] {
    const { tokens } = passage;
    const found: Extraction[] = [];
    for (let i = 0; i < tokens.length; i++) {
      const { word } = tokens[i];
      const number = isIn(word, List.Number)
        ? inWords(passage, i)
        : hasDigitFirst(word)
          ? inDigits(passage, i)
          : undefined;
      if (number) i = found[found.push(number) - 1].last;
    }
    return found;
  }
}
