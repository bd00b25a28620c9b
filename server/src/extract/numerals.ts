import { Gap, type Token } from '../text/tokens';
import { hasCapital, Shape } from '../text/words';
import type { Extraction } from './extractor';
import type { Passage } from './passage';

// Longer runs of digits are identifiers, and would lose precision.
const NUMERAL = /^((?:0|[1-9]\d{0,2}(?:,\d{3}){1,4}|[1-9]\d{0,14})(?:\.\d+)?)([kKMB]|bn|m)?$/;
const SUFFIXES: Record<string, number> = { k: 1e3, K: 1e3, m: 1e6, M: 1e6, B: 1e9, bn: 1e9 };
const CURRENCY = /^\p{Sc}$/u;
const CONJUNCTION = /^(?:and|but|that|while|when|if|as|because)$/;
const MINUS = /^[-−–]$/;
// What makes digits a part of a time, a fraction, a version, a telephone number or another code.
const IN_CODE = /(?<=[\p{L}\d][.:/]|\p{L}[-_]|\d-\d+-)|(?<=\d-)\d+-\d|(?<=\b\d{3}-)\d{4}\b|\d{3}-\d{4}\b/uy;
const CODE_GOES_ON = /(?:[.:/]|-\d+-)\d/y;
const GROUPS = /(?:[\u00a0\u2009\u202f]\d{3})+(?![\d.,]?\d)|(?: \d{3}){2,}(?![\d.,]?\d)| 0\d\d(?![\d.,]?\d)/y;

const matchFrom = (pattern: RegExp, text: string, at: number): string | undefined => {
  pattern.lastIndex = at;
  return pattern.exec(text)?.[0];
};

/** Whether the token before `i` is a mark of this kind, glued to it. */
function follows(tokens: readonly Token[], i: number, mark: RegExp): boolean {
  return i > 0 && tokens[i].gap === Gap.None && mark.test(tokens[i - 1].word.mark);
}

const opensWord = (tokens: readonly Token[], i: number): boolean =>
  i === 0 || tokens[i].gap !== Gap.None || /^[([=]$/.test(tokens[i - 1].word.mark);

/** "3M" is also a company, "5m" a length, and "Warhammer 40K" a name. */
function isSureAmount(tokens: readonly Token[], i: number, digits: string, suffix: string): boolean {
  if (follows(tokens, i, CURRENCY)) return true;
  if (suffix === 'm' || (i > 1 && hasCapital(tokens[i - 1].word))) return false;
  const isInClause = i > 0 && tokens[i - 1].word.shape === Shape.Lower && !CONJUNCTION.test(tokens[i - 1].word.text);
  const isCount = isInClause && /^[a-z]+s$|^people$/.test(tokens.at(i + 1)?.word.text ?? '');
  return (suffix !== 'M' && suffix !== 'B') || digits.length > 1 || isCount;
}

/** The number that starts with the digits at `i`, with its sign, its suffix and its groups: "-$1.5M", "1 000 000". */
export function numeralAt({ text, tokens }: Passage, i: number): (Extraction & { value: number }) | undefined {
  const { start, end, word } = tokens[i];
  const isFraction =
    follows(tokens, i, /^\.$/) && (opensWord(tokens, i - 1) || follows(tokens, i - 1, /^[-−\p{Sc}]$/u));
  const [, digits, suffix] = NUMERAL.exec(isFraction ? `0.${word.text}` : word.text) ?? [];
  if (!digits || (matchFrom(IN_CODE, text, start) ?? matchFrom(CODE_GOES_ON, text, end)) !== undefined)
    return undefined;
  if (suffix && !isSureAmount(tokens, i, digits, suffix)) return undefined;
  const groups = (/^[1-9]\d{0,2}$/.test(word.text) && !isFraction && matchFrom(GROUPS, text, end)) || '';
  const size = Number((digits + groups).replace(/[^\d.]/g, '')) * (suffix ? SUFFIXES[suffix] : 1);
  const head = isFraction ? i - 1 : i;
  const signed = follows(tokens, head, CURRENCY) ? head - 1 : head;
  const isNegative = size > 0 && follows(tokens, signed, MINUS) && opensWord(tokens, signed - 1);
  return {
    first: isNegative ? signed - 1 : head,
    last: i + groups.length / 4,
    kind: 'number',
    // Plain digits yield to any name that holds them.
    probability: suffix ? 1 : 0.1,
    value: isNegative ? -size : size,
  };
}
