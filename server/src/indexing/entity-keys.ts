import { DBPEDIA, uriOfTitle } from '../../../shared/src/uris';
import { isNameRole, Role, splitTitle } from '../knowledge/entity';
import * as keys from '../knowledge/keys';
import { packTraits, Part } from '../knowledge/postings';
import { CoarseType } from '../knowledge/types';
import { joinFolded, wordsOf } from '../text/tokens';
import { COMPANY_SUFFIXES } from '../text/word-lists';
import { Shape, type Word, wordOf } from '../text/words';
import type { AssembledEntity, Value } from './assembly';

// Guessed acronyms and spelling slips are worth their keys only for the best-known entities.
const GUESSED_FOR = 200_000;
const LONGEST_VALUE = 150;

export interface KeySink {
  posting(key: number, id: number, count: number, traits: number): void;
  prefix(key: number): void;
}

/** The shorter forms by which people write a title: without its qualifier, "The" or "Inc.", and with initials joined. */
function shortForms(title: string, words: Word[], type: CoarseType): Word[][] {
  const { name, qualifier } = splitTitle(title);
  const bare = qualifier === '' ? words : wordsOf(name);
  const forms = qualifier === '' ? [] : [bare];
  if (bare.length < 2) return forms;
  if (bare[0].folded === 'the') forms.push(bare.slice(1));
  if (type !== CoarseType.Person && COMPANY_SUFFIXES.has(bare[bare.length - 1].folded)) forms.push(bare.slice(0, -1));
  if (/^(?:FC|AFC|AC|AS|SS|SC|CF)$/.test(bare[0].text.replaceAll('.', ''))) forms.push(bare.slice(1));
  const initials = bare.findIndex(({ folded }) => folded.length > 1);
  if (initials > 1)
    forms.push([
      wordOf(
        bare
          .slice(0, initials)
          .map(({ text }) => text)
          .join(''),
      ),
      ...bare.slice(initials),
    ]);
  return forms;
}

/** Gives every key by which one entity can be found. Returns how many names it has. */
export function emitKeys({ id, entity, values }: AssembledEntity, sink: KeySink): number {
  const traits = (value: Value, words: readonly Word[], part: Part): number =>
    packTraits(value.column, entity.popularity, entity.type, keys.casingOf(words), part);

  const emitName = (value: Value, words: readonly Word[], part: Part): void => {
    if (words.length === 0 || words.length > keys.LONGEST_NAME) return;
    const growing = new keys.GrowingKey();
    for (let i = 0; i < words.length - 1; i++) sink.prefix(growing.add(words[i]));
    sink.posting(
      growing.add(words[words.length - 1]),
      id,
      part === Part.Whole ? value.count : 0,
      traits(value, words, part),
    );
  };

  const emitted = new Set<number>();
  const emitOnce = (key: number, packed: number): void => {
    if (!emitted.has(key)) sink.posting(key, id, 0, packed);
    emitted.add(key);
  };

  for (const value of values) {
    const { role, text } = value;
    if (role === Role.Description || role === Role.Context || text.length > LONGEST_VALUE) continue;
    const words = wordsOf(text);
    if (role >= Role.Anchor && words.every(({ shape }) => shape === Shape.Digits)) continue;
    emitName(value, words, Part.Whole);
    if (role > Role.Redirect || value.isDerived) continue;
    const forms = shortForms(text, words, entity.type);
    for (const form of forms) emitName(value, form, Part.Bare);

    const name = splitTitle(text).qualifier === '' ? words : forms[0];
    if (name.length > 1) {
      name.forEach((word, i) => {
        const part =
          role !== Role.Label
            ? Part.Whole
            : i === name.length - 1
              ? Part.LastWord
              : i === 0
                ? Part.FirstWord
                : Part.Bare;
        if (word.topic !== 0 && word.shape !== Shape.Digits) emitOnce(keys.wordKey(word), traits(value, [word], part));
      });
    }
    if (role !== Role.Label || id >= GUESSED_FOR || name.length === 0) continue;
    const initials = keys.initialsOf(name);
    if (initials.length > 1 && initials.length < 8 && entity.type !== CoarseType.Person) {
      emitOnce(keys.acronymKey(initials), traits(value, name, Part.Whole));
    }
    const folded = joinFolded(name);
    if (folded.length > 5 && name.length < 4) emitOnce(keys.spellingKey(folded), traits(value, name, Part.Whole));
  }
  if (!entity.uri.startsWith(DBPEDIA) || entity.uri !== uriOfTitle(entity.label))
    emitOnce(keys.uriKey(entity.uri), traits(values[0], [], Part.Whole));
  return values.filter(({ role, isDerived }) => isNameRole(role) && !isDerived).length;
}
