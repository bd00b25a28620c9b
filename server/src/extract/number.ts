import { Gap, type Token } from '../text/tokens';
import { List, TENS, UNITS } from '../text/word-lists';
import { isIn, Shape } from '../text/words';
import type { Extraction, Extractor } from './extractor';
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
  ['trillion', 1e12],
]);
// Longer runs of digits are identifiers, and would lose precision.
const NUMERAL = /^(?:0|[1-9]\d{0,2}(?:,\d{3}){1,4}|[1-9]\d{0,14})(?:\.\d+)?$/;

function hasMinus(tokens: readonly Token[], i: number): boolean {
  if (i === 0 || tokens[i].gap !== Gap.None || !/^[-−]$/.test(tokens[i - 1].word.text)) return false;
  return i === 1 || tokens[i - 1].gap === Gap.Space || /^[([=]$/.test(tokens[i - 2].word.text);
}

interface Amount {
  readonly last: number;
  readonly value: number;
}

function amount(last: number, sum: number): Amount {
  return { last, value: Number.isInteger(sum) && sum < 1e15 ? sum : Number(sum.toPrecision(15)) };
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
    const more = tokens[first].word.shape === Shape.Digits ? undefined : WORDS.get(folded);
    // A scale that comes again belongs to the next number: "between two thousand and three thousand".
    if (scale && atScale && (scale === 100 ? group >= 100 : scale >= largest)) return atScale;
    if (scale === 100 && group > 0 && group < 100) group *= scale;
    else if (scale && scale > 100 && group > 0) [total, group, largest] = [total + group * scale, 0, scale];
    else if (more && ((group % 100 === 0 && total + group > 0) || (group % 10 === 0 && group % 100 >= 20 && more < 10)))
      group += more;
    else if (text === '-' || (folded === 'and' && SCALES.has(tokens[last].word.folded))) continue;
    else break;
    last = i;
    if (scale && (scale > 100 || total === 0)) atScale = amount(last, total + group);
  }
  return amount(last, total + group);
}

/** Finds numbers in digits or in words, as English writes them. */
export class NumberExtractor implements Extractor {
  extract({ tokens }: Passage): Extraction[] {
    const found: Extraction[] = [];
    for (let i = 0; i < tokens.length; i++) {
      const { text, folded, shape } = tokens[i].word;
      if (shape !== Shape.Digits && !isIn(tokens[i].word, List.Number)) continue;
      const start =
        shape !== Shape.Digits ? WORDS.get(folded) : NUMERAL.test(text) ? Number(text.replaceAll(',', '')) : undefined;
      if (start === undefined) continue;
      const { last, value } = readOn(tokens, i, start);
      // "One" alone is more often a pronoun.
      if (folded === 'one' && last === i) continue;
      const isNegative = shape === Shape.Digits && value > 0 && hasMinus(tokens, i);
      found.push({
        first: isNegative ? i - 1 : i,
        last,
        kind: 'number',
        probability: 0.1,
        value: isNegative ? -value : value,
      });
      i = last;
    }
    return found;
  }
}
