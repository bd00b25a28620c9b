import { splitTitle } from '../../server/src/knowledge/entity';
import type { GoldDocument, GoldMention } from '../../server/src/knowledge/gold';
import { COARSE_TYPE_NAMES, coarseTypeOf, TypeHierarchy } from '../../server/src/knowledge/types';
import type { Random } from '../../server/src/learning/random';
import { NAMESAKE_GIVEN_NAMES } from '../../server/src/text/word-lists';
import type { CoreRow } from '../starter/tables';

const SWAPPED = 0.35;
const RENAMED = 0.25;
const SLIPPED = 0.02;
/** Names with an ampersand, a possessive, digits or small words are rare in any text, and the easiest to cut short. */
const ODD_NAMES = [/&/, /'s\b/, /[!?:.]/, /\d/, / (?:and|of|the|in|for|at) /, /^The /, /[-–]/];

const NAMESAKES = [...NAMESAKE_GIVEN_NAMES].map((name) => name[0].toUpperCase() + name.slice(1));

export const isGivenName = (name: string): boolean => NAMESAKE_GIVEN_NAMES.has(name.toLowerCase());

/** Now and then calls a private person by a name that is better known for something else. */
export function asNamesake(name: string, { type, uri }: Pick<GoldMention, 'type' | 'uri'>, random: Random): string {
  const isBare = type === 'Person' && uri === null && /^\p{L}+$/u.test(name);
  return isBare && random.next() < RENAMED ? random.pick(NAMESAKES) : name;
}

const hierarchy = new TypeHierarchy();

export function typeOfRow(row: CoreRow): string {
  return COARSE_TYPE_NAMES[coarseTypeOf(hierarchy.withAncestors([`dbo:${row.class}`])) - 1];
}

function namesByType(core: readonly CoreRow[]): Map<string, string[][]> {
  const named = core
    .filter(({ fame }) => fame > 3)
    .map((row) => ({ name: splitTitle(row.title).name, type: typeOfRow(row) }));
  return new Map(
    COARSE_TYPE_NAMES.filter((type) => type !== 'Other').map((type) => {
      const all = named
        .filter((row) => row.type === type && !/^\d{4}|[a-z] [a-z]+$/.test(row.name))
        .map(({ name }) => name);
      const odd = ODD_NAMES.map((pattern) => all.filter((name) => pattern.test(name)));
      return [type, [all, all, all, ...odd.filter(({ length }) => length > 10)]];
    }),
  );
}

/** A copy of each document, without links, in which some names are swapped for others of the same type. */
export function withOtherNames(
  documents: readonly GoldDocument[],
  core: readonly CoreRow[],
  random: Random,
): GoldDocument[] {
  const names = namesByType(core);
  return documents.map((document) => {
    let text = '';
    let at = 0;
    const mentions = document.mentions.map(({ start, end, type, uri }): GoldMention => {
      const groups = uri && random.next() < SWAPPED ? names.get(type ?? '') : undefined;
      const name = groups
        ? random.pick(random.pick(groups))
        : asNamesake(document.text.slice(start, end), { type, uri }, random);
      text += document.text.slice(at, start) + name;
      at = end;
      return { start: text.length - name.length, end: text.length, type };
    });
    return { ...document, text: text + document.text.slice(at), mentions };
  });
}

/** Swaps two letters in a few linked names, so that the linker meets spelling slips. The offsets stay as they are. */
export function withSlips(document: GoldDocument, random: Random): GoldDocument {
  let { text } = document;
  for (const { start, end, uri } of document.mentions) {
    if (!uri || end - start < 7 || random.next() > SLIPPED) continue;
    const at = start + 2 + Math.floor(random.next() * (end - start - 4));
    if (/^[a-z]{2}/.test(text.slice(at, at + 2)))
      text = text.slice(0, at) + text[at + 1] + text[at] + text.slice(at + 2);
  }
  return { ...document, text };
}
