import { RE2JS } from 're2js';
import { AdelError, messageOf } from '../../../shared/src/errors';
import type { DictionaryEntry, Meaning } from '../extract/dictionary';
import { withoutMarks } from '../text/marks';

/** These are checked as the file is read. Those of a longer, generated list are compiled when a text needs them. */
const COMPILED_AT_ONCE = 500;
const KEY_LENGTH = 3;
/** In RE2's instructions. The time that each character takes grows with it. */
const LARGEST_PROGRAM = 2000;

/** One escape, class or character of an expression, with its quantifier. */
const ATOM =
  /(\\[pPx]\{[^}]*\}|\\[pP].|\\x..|\\\d+|\\.|\[\^?\]?(?:\\.|\[:\^?\w+:\]|[^\]\\])*\]?|.)([?*+]|\{\d[\d,]*\})?/gsu;

export interface Expression extends Meaning {
  readonly source: string;
  readonly ignoresCase: boolean;
  /** Its file and line. */
  readonly place: string;
}

/** Without case, letter by letter, so that a part of a text folds as it does within the whole. */
const fold = (text: string): string => text.toLowerCase().toUpperCase();

/** The longest run of letters and digits that every match has, folded; empty when none is certain. */
function requiredText(source: string): string {
  // A quoted stretch has its own syntax, and a quantifier after flags applies to what stands before them.
  if (/\\Q|\(\?[\w-]*\)[?*{]/.test(source)) return '';
  let [longest, run, depth] = ['', '', 0];
  for (const [, atom, quantifier] of source.matchAll(ATOM)) {
    if (atom === '|' && depth === 0) return '';
    depth += atom === '(' ? 1 : atom === ')' ? -1 : 0;
    run = depth === 0 && !quantifier && /^[\p{L}\d]$/u.test(atom) ? run + atom : '';
    if (run.length > longest.length) longest = run;
  }
  return fold(longest);
}

/** A dictionary's regular expressions. They run on RE2, in linear time, and only on a text that has their letters. */
export class Expressions {
  readonly #all: Expression[] = [];
  readonly #compiled: (RE2JS | undefined)[] = [];
  /** By the start of the text that they require. */
  readonly #byText = new Map<string, { required: string; at: number }[]>();
  readonly #always: number[] = [];

  add(expression: Expression): void {
    const at = this.#all.push(expression) - 1;
    if (at < COMPILED_AT_ONCE) this.#compile(at);
    const required = requiredText(expression.source);
    const key = required.slice(0, KEY_LENGTH);
    if (key.length < KEY_LENGTH) this.#always.push(at);
    else if (!this.#byText.get(key)?.push({ required, at })) this.#byText.set(key, [{ required, at }]);
  }

  readonly find: Exclude<DictionaryEntry['pattern'], string> = (prose) => {
    const text = withoutMarks(prose);
    const matches: [number, number, Meaning][] = [];
    for (const at of this.#possibleIn(fold(text))) {
      for (const matcher = this.#compile(at).matcher(text); matcher.find();)
        if (matcher.end() > matcher.start()) matches.push([matcher.start(), matcher.end(), this.#all[at]]);
    }
    return matches;
  };

  #possibleIn(folded: string): number[] {
    const possible = new Set(this.#always);
    for (let i = 0; i < folded.length && this.#byText.size > 0; i++) {
      for (const { required, at } of this.#byText.get(folded.slice(i, i + KEY_LENGTH)) ?? [])
        if (folded.startsWith(required, i)) possible.add(at);
    }
    return [...possible].sort((a, b) => a - b);
  }

  #compile(at: number): RE2JS {
    const { source, ignoresCase, place } = this.#all[at];
    try {
      const compiled = this.#compiled[at] ?? RE2JS.compile(source, ignoresCase ? RE2JS.CASE_INSENSITIVE : 0);
      if (compiled.programSize() > LARGEST_PROGRAM) throw new Error('the expression is too large. Split it');
      return (this.#compiled[at] = compiled);
    } catch (error) {
      throw new AdelError(`${place}: ${messageOf(error)}.`);
    }
  }
}
