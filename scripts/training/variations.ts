import { splitTitle } from '../../server/src/knowledge/entity';
import type { GoldDocument, GoldMention } from '../../server/src/knowledge/gold';
import { COARSE_TYPE_NAMES, coarseTypeOf, TypeHierarchy } from '../../server/src/knowledge/types';
import type { Random } from '../../server/src/learning/random';
import type { CoreRow } from '../starter/tables';

const SWAPPED = 0.35;
/** Names with an ampersand, a possessive, digits or small words are rare in any text, and the easiest to cut short. */
const ODD_NAMES = [/&/, /'s\b/, /[!?:.]/, /\d/, / (?:and|of|the|in|for|at) /, /^The /, /[-–]/];

function namesByType(core: readonly CoreRow[]): Map<string, string[][]> {
  const hierarchy = new TypeHierarchy();
  const named = core
    .filter(({ fame }) => fame > 3)
    .map((row) => ({
      name: splitTitle(row.title).name,
      type: COARSE_TYPE_NAMES[coarseTypeOf(hierarchy.withAncestors([`dbo:${row.class}`])) - 1],
    }));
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
  const pick = <Item>(items: readonly Item[]): Item => items[Math.floor(random.next() * items.length)];
  return documents.map((document) => {
    let text = '';
    let at = 0;
    const mentions = document.mentions.map(({ start, end, type, uri }): GoldMention => {
      const groups = uri && random.next() < SWAPPED ? names.get(type ?? '') : undefined;
      const name = groups ? pick(pick(groups)) : document.text.slice(start, end);
      text += document.text.slice(at, start) + name;
      at = end;
      return { start: text.length - name.length, end: text.length, type };
    });
    return { ...document, text: text + document.text.slice(at), mentions };
  });
}
