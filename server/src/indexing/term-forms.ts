import { Role, splitTitle } from '../knowledge/entity';
import { initialsOf } from '../knowledge/keys';
import { CoarseType } from '../knowledge/types';
import { foldName, wordsOf } from '../text/tokens';
import { FUNCTION_WORDS } from '../text/word-lists';
import type { AssembledEntity } from './assembly';

const ACRONYM = /^\p{Lu}[\p{Lu}\d&/.-]+$/u;
const ENDINGS: readonly [RegExp, string][] = [
  [/^child$/i, '$&ren'],
  [/^(criteri|phenomen)on$/i, '$1a'],
  [/sis$/, 'ses'],
  [/([^aeiou])y$/, '$1ies'],
  [/(?:ss|us|x|z|ch|sh)$/, '$&es'],
];
/** Plurals that are used beside the regular one. */
const SECOND_ENDINGS: readonly [RegExp, string][] = [
  [/^(p)erson$/i, '$1eople'],
  [/^(ind|vert|matr|append)[ei]x$/i, '$1ices'],
  [/([lr]|ea|ie|oa)f$|(i)fe$/, '$1$2ves'],
  [/man$/, 'men'],
];
/** With an "s", these are other words. */
const NO_PLURAL = /^(?:new|good|mean|odd|arm|custom|physic|politic|economic)$/i;

/** "cranes (birds)" is written "cranes", and "service level agreement (SLA)" as either part. */
function partsOf(term: string): string[] {
  if (!term.endsWith(')')) return [];
  const { name, qualifier } = splitTitle(term);
  if (qualifier === '') return [];
  const abbreviates = (short: string, long: string): boolean =>
    ACRONYM.test(short) && initialsOf(wordsOf(long.toUpperCase())) === foldName(short).replaceAll(' ', '');
  return abbreviates(qualifier, name) || abbreviates(name, qualifier) ? [name, qualifier] : [name];
}

/** The plural of a term, or the singular of one of several words, since thesauri list countable things in the plural. */
function otherNumbers(term: string, type: CoarseType): string[] {
  const words = term.split(' ');
  const at = words.indexOf('of') > 0 ? words.indexOf('of') - 1 : words.length - 1;
  const head = words[at];
  const isAlone = words.length === 1;
  let forms: string[];
  if (ACRONYM.test(head) && /\p{L}$/u.test(head)) forms = [`${head}s`];
  else if (!/\p{L}{3}$/u.test(head) || (isAlone && NO_PLURAL.test(head))) forms = [];
  // One capitalised word may be a name, and "Williams" is not two of "William".
  else if (isAlone && /^\p{Lu}/u.test(head) && type !== CoarseType.Other) forms = [];
  // Alone, a singular is too often another word: "goods", "arms", "news".
  else if (/[^sui]s$/.test(head))
    forms = isAlone ? [] : [head.replace(/ies$/, 'y').replace(/(ss|x|ch|sh)es$|s$/, '$1')];
  else {
    const ending = ENDINGS.find(([pattern]) => pattern.test(head));
    const others = SECOND_ENDINGS.filter(([pattern]) => pattern.test(head)).map((other) => head.replace(...other));
    forms = [ending ? head.replace(...ending) : `${head}s`, ...others];
  }
  return forms.filter((form) => !FUNCTION_WORDS.has(foldName(form))).map((form) => words.with(at, form).join(' '));
}

/** Adds the other ways of writing a vocabulary's terms. They count as redirects, so a term that is spelt so wins. */
export function withTermForms(assembled: AssembledEntity, redirectColumn: number): AssembledEntity {
  const { values, entity } = assembled;
  const isCountable = ![CoarseType.Person, CoarseType.Place, CoarseType.Organisation].includes(entity.type);
  const terms = new Set(values.filter(({ role }) => role <= Role.Alias).map(({ text }) => text));
  const spellings = [...terms].flatMap((term) => [term, ...partsOf(term)]);
  const forms = new Set(spellings.flatMap((term) => [term, ...(isCountable ? otherNumbers(term, entity.type) : [])]));
  const derived = [...forms]
    .filter((text) => !terms.has(text))
    .map((text) => ({ column: redirectColumn, role: Role.Redirect, text, count: 0, isDerived: true }));
  return { ...assembled, values: [...values, ...derived] };
}
