import type { GoldDocument, GoldMention } from '../../server/src/knowledge/gold';
import type { Random } from '../../server/src/learning/random';
import { uriOfTitle } from '../../shared/src/uris';
import type { CoreRow } from '../starter/tables';
import { asNamesake, isGivenName, typeOfRow } from './variations';

// People try a linker on one line with a famous name in it. Whole documents have too few such lines to teach that a
// household name needs no context, so they are made here: a sentence of a document, alone and with other names.

const FAMOUS = 6;
const SWAPPED = 0.85;
/** A name may stand where one of another type is likelier, as "Oslo" does in "Oslo was cold". */
const MISPLACED = 0.15;
const IN_CAPITALS = 0.08;
const CUT_SHORT = 0.3;
/** Cities in a bare list are cities, though each may also be a club. */
const LISTS = 0.08;

interface Famous {
  readonly name: string;
  readonly type: string;
  readonly uri: string;
  readonly file: string;
}

/** The names whose bearer is ahead of any other by more than `lead` in fame, each as often as its fame warrants. */
function famousNames(core: readonly CoreRow[], least: number, lead: number): Famous[] {
  const namesOf = ({ title, names }: CoreRow): string[] => [title.replace(/ \(.*|, .*/, ''), ...names];
  const fames = new Map<string, number[]>();
  for (const row of core)
    for (const name of new Set(namesOf(row))) fames.set(name, [...(fames.get(name) ?? []), row.fame]);
  return core.flatMap((row) => {
    const type = typeOfRow(row);
    if (row.fame < least || type === 'Other' || type === 'Event' || /[(,]|[a-z] [a-z]+$/.test(row.title)) return [];
    const surname = row.names.filter((name) => type === 'Person' && row.title.endsWith(` ${name}`));
    return [row.title, ...surname]
      .filter((name) => fames.get(name)?.filter((fame) => fame >= row.fame - lead).length === 1)
      .flatMap((name) =>
        Array<Famous>(2 ** (row.fame - least)).fill({ name, type, uri: uriOfTitle(row.title), file: row.file }),
      );
  });
}

function sentenceAround(text: string, { start, end }: GoldMention, isCut: boolean): [number, number] {
  const from = /^[^]*(?:\n|[a-z]{3}[.!?] )/.exec(text.slice(0, start))?.[0].length ?? 0;
  const rest = (isCut ? /^\S*(?: [a-z]+){0,2}/ : /^.*?(?:[a-z]{3}[.!?](?= )|$)/m).exec(text.slice(end));
  return [isCut && start - from > 25 ? start : from, end + (rest?.[0].length ?? 0)];
}

function listOf(names: readonly Famous[], random: Random): GoldDocument {
  const separator = random.pick([', ', ', ', ' and ', ' to ', '\n- ']);
  let text = '';
  const mentions = names.map(({ name, type, uri }, i): GoldMention => {
    text += (i === 0 ? '' : separator === ', ' && i === names.length - 1 ? ' and ' : separator) + name;
    return { start: text.length - name.length, end: text.length, type, uri };
  });
  return { language: 'markdown', text, mentions };
}

/** One short document for each of `documents`, in the same order. */
export function loneSentences(
  documents: readonly GoldDocument[],
  core: readonly CoreRow[],
  random: Random,
): GoldDocument[] {
  const all = famousNames(core, FAMOUS, 1);
  const byType = new Map(all.map(({ type }) => [type, [] as Famous[]]));
  for (const famous of all) byType.get(famous.type)?.push(famous);
  const places = famousNames(core, FAMOUS - 1, 0).filter(({ type }) => type === 'Place');
  return documents.map((document) => {
    if (document.mentions.length === 0 || random.next() < LISTS) {
      const first = random.pick(places);
      // A table holds one region.
      const near = places.filter(({ file }) => file === first.file);
      return listOf([first, random.pick(near), random.pick(near)].slice(0, random.pick([1, 2, 3, 3])), random);
    }
    const [from, to] = sentenceAround(document.text, random.pick(document.mentions), random.next() < CUT_SHORT);
    let [text, at] = ['', from];
    const inside = document.mentions.filter(({ start, end }) => start >= from && end <= to);
    const mentions = inside.map(({ start, end, type, uri }): GoldMention => {
      const choices = random.next() < MISPLACED ? all : byType.get(type ?? '');
      const famous = uri && choices && random.next() < SWAPPED ? random.pick(choices) : undefined;
      const other = famous?.type !== type && isGivenName(famous?.name ?? '') ? undefined : famous;
      const name = other?.name ?? asNamesake(document.text.slice(start, end), { type, uri }, random);
      text += document.text.slice(at, start) + name;
      at = end;
      return { start: text.length - name.length, end: text.length, type: other?.type ?? type, uri: other?.uri ?? uri };
    });
    text += document.text.slice(at, to);
    const isUpper = random.next() < IN_CAPITALS && text.toUpperCase().length === text.length;
    return {
      id: `${document.id}-alone`,
      language: document.language,
      text: isUpper ? text.toUpperCase() : text,
      mentions,
    };
  });
}
