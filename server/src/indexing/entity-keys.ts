import { isUriOfTitle } from '../../../shared/src/uris';
import { type Entity, isNameRole, Role, splitTitle } from '../knowledge/entity';
import * as keys from '../knowledge/keys';
import { packTraits, Part } from '../knowledge/postings';
import { CoarseType } from '../knowledge/types';
import { hasBreak, termWords } from '../text/joints';
import { joinFolded, tokenize, wordsBetween, wordsOf } from '../text/tokens';
import { List } from '../text/word-lists';
import { isIn, Shape, type Word, wordOf } from '../text/words';
import type { AssembledEntity, Value } from './assembly';

// Guessed acronyms and spelling slips are worth their keys only for the best-known entities.
const GUESSED_FOR = 200_000;
const LONGEST_VALUE = 150;

export interface KeySink {
  posting(key: number, id: number, count: number, traits: number): void;
  prefix(key: number): void;
}

const CLUB_PREFIX = /^(?:FC|AFC|AC|AS|SS|SC|CF)$/;

/** The shorter forms by which people write a name: without "The" or "Inc.", and with initials joined. */
function shortForms(name: Word[], type: CoarseType): Word[][] {
  const forms: Word[][] = [];
  if (name.length < 2) return forms;
  if (name[0].folded === 'the') forms.push(name.slice(1));
  if (type !== CoarseType.Person && isIn(name[name.length - 1], List.CompanySuffix)) forms.push(name.slice(0, -1));
  if (name[0].shape === Shape.Upper && CLUB_PREFIX.test(name[0].text.replaceAll('.', ''))) forms.push(name.slice(1));
  const initials = name.findIndex(isLongerThanInitial);
  if (initials > 1) {
    const letters = name.slice(0, initials).map(({ text }) => text);
    forms.push([wordOf(letters.join('')), ...name.slice(initials)]);
  }
  return forms;
}

const isLongerThanInitial = ({ folded }: Word): boolean => folded.length > 1;
const isNumber = ({ shape }: Word): boolean => shape === Shape.Digits;

function partOfWord(i: number, name: readonly Word[], role: Role): Part {
  if (role !== Role.Label) return Part.Whole;
  return i === name.length - 1 ? Part.LastWord : i === 0 ? Part.FirstWord : Part.Bare;
}

/** The keys of one entity, on their way to a sink. */
class EntityKeys {
  hasLabelKey = false;
  readonly #id: number;
  readonly #entity: Entity;
  readonly #sink: KeySink;
  readonly #isOwn: boolean;
  readonly #emitted = new Set<number>();

  constructor({ id, entity }: AssembledEntity, sink: KeySink, isOwn: boolean) {
    this.#isOwn = isOwn;
    this.#id = id;
    this.#entity = entity;
    this.#sink = sink;
  }

  addValue(value: Value): void {
    const { role, text } = value;
    if (role === Role.Description || role === Role.Context || text.length > LONGEST_VALUE) return;
    const tokens = tokenize(text);
    const words = wordsBetween(tokens, 0, tokens.length - 1);
    if (role >= Role.Anchor && words.every(isNumber)) return;
    const keyed = this.#isOwn ? termWords(tokens) : words;
    this.#addKeys(keyed, value.count, this.#traits(value, words, Part.Whole, hasBreak(tokens)));
    this.hasLabelKey ||= role === Role.Label && words.length > 0 && words.length <= keys.LONGEST_NAME;
    if (role > Role.Redirect || value.isDerived) return;
    const title = splitTitle(text);
    const name = title.qualifier === '' ? words : wordsOf(title.name);
    if (name !== words) this.#addShortForm(value, name);
    for (const form of shortForms(name, this.#entity.type)) this.#addShortForm(value, form);
    for (let i = 0; i < name.length && (name.length > 1 || keyed.length > words.length); i++) {
      const word = name[i];
      if (word.topic !== 0 && !isNumber(word))
        this.addOnce(keys.wordKey(word), value, [word], partOfWord(i, name, role));
    }
    if (role === Role.Label && this.#id < GUESSED_FOR && name.length > 0) this.#addGuesses(value, name);
  }

  addOnce(key: number, value: Value, words: readonly Word[], part: Part): void {
    if (this.#emitted.has(key)) return;
    this.#emitted.add(key);
    this.#sink.posting(key, this.#id, 0, this.#traits(value, words, part));
  }

  #addShortForm(value: Value, words: readonly Word[]): void {
    this.#addKeys(words, 0, this.#traits(value, words, Part.Bare));
  }

  #addKeys(words: readonly Word[], count: number, traits: number): void {
    if (words.length === 0 || words.length > keys.LONGEST_NAME) return;
    const growing = new keys.GrowingKey();
    for (let i = 0; i < words.length - 1; i++) this.#sink.prefix(growing.add(words[i]));
    this.#sink.posting(growing.add(words[words.length - 1]), this.#id, count, traits);
  }

  #addGuesses(value: Value, name: readonly Word[]): void {
    const initials = keys.initialsOf(name);
    if (initials.length > 1 && initials.length < 8 && this.#entity.type !== CoarseType.Person)
      this.addOnce(keys.acronymKey(initials), value, name, Part.Whole);
    const folded = joinFolded(name);
    if (folded.length > 5 && name.length < 4) this.addOnce(keys.spellingKey(folded), value, name, Part.Whole);
  }

  #traits(value: Value, words: readonly Word[], part: Part, isBroken = false): number {
    return packTraits(value.column, this.#entity.popularity, this.#entity.type, keys.casingOf(words), part, isBroken);
  }
}

/** Gives every key by which one entity can be found. `isOwn` is for a user's vocabulary. Returns how many names it has. */
export function emitKeys(assembled: AssembledEntity, sink: KeySink, isOwn: boolean): number {
  const { entity, values } = assembled;
  const own = new EntityKeys(assembled, sink, isOwn);
  let names = 0;
  for (const value of values) {
    own.addValue(value);
    if (isNameRole(value.role) && !value.isDerived) names++;
  }
  if (!own.hasLabelKey || !isUriOfTitle(entity.uri, entity.label))
    own.addOnce(keys.uriKey(entity.uri), values[0], [], Part.Whole);
  return names;
}
