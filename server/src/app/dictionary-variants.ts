import { initialsOf } from '../knowledge/keys';
import { wordsOf } from '../text/tokens';
import { COMPANY_SUFFIXES } from '../text/word-lists';

// The paper's future work: regular expressions for the ways in which people write a name.

export interface Variant {
  /** As a dictionary file has it: a name, or an expression between slashes. */
  readonly pattern: string;
  /** Names whose variants have the same key may be confused, as "J. Smith" may be John or Jane. */
  readonly key: string;
  /** Initials also fit people and bodies that the dictionary lacks, so the linker must decide what they mean. */
  readonly hasInitials: boolean;
}

const LONGEST_NAME = 120;
const PIECES = /[\p{L}\p{N}\p{M}]+|[^\p{L}\p{N}\p{M}]+/gu;
const GIVEN_NAME = /^\p{Lu}(?:\p{Ll}+|\.)$/u;

export function escapeExpression(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
}

function separator(text: string, isInner: boolean): string {
  if (text.trim() === '') return String.raw`[\s-]+`;
  if (text.trim() === '&') return String.raw`(?:\s*&\s*|\s+and\s+)`;
  if (/^['’]$/.test(text)) return `['’]?`;
  const marks = escapeExpression([...new Set(text.replace(/[\s-]/g, ''))].join(''));
  return isInner ? String.raw`[\s${marks}-]*` : `(?:${escapeExpression(text)})?`;
}

/** The name with its punctuation and accents made optional, and with "&" and "and" for each other. */
function loosely(name: string): string {
  const pieces = name.replaceAll(' and ', ' & ').match(PIECES) ?? [];
  const accented = (letter: string): string => {
    const plain = letter.normalize('NFD').replace(/\p{M}/gu, '');
    return /^[a-z]$/i.test(plain) ? `[${letter}${plain}]` : letter;
  };
  return pieces
    .map((piece, i) => {
      if (/^[\p{L}\p{N}\p{M}]/u.test(piece)) return piece.replace(/[^ -~]/gu, accented);
      // "C++" and "C#" are not "C".
      return /[+#]/.test(piece) ? escapeExpression(piece) : separator(piece, i > 0 && i < pieces.length - 1);
    })
    .join('');
}

/** "J. Lennon", "John W. Lennon" and "J.W. Lennon" for John Winston Lennon. */
function withInitials(name: string): Variant | undefined {
  const words = name.split(' ');
  const count = words.slice(0, -1).findIndex((word) => !GIVEN_NAME.test(word));
  const given = words.slice(0, count < 0 ? -1 : count);
  const surname = words.slice(given.length).join(' ');
  // In "Henry VIII" and "Joan of Arc" the given name is the name.
  if (given.length === 0 || /^(?:(?:[IVX]+|of|the)(?: |$)|[JS]r\b|\d)/.test(surname)) return undefined;
  const parts = given.map(([initial, ...rest], i) => {
    const part = String.raw`${initial}(?:${rest[0] === '.' ? '' : rest.join('')}\s+|\.\s*)`;
    return i === 0 ? part : `(?:${part})?`;
  });
  return { pattern: `/${parts.join('')}${loosely(surname)}/`, key: `${given[0][0]}. ${surname}`, hasInitials: true };
}

/** A possessive after a name needs no expression, since its ending is a word of its own. */
export function variantsOf(name: string, type: string | undefined, isOrdinary: (name: string) => boolean): Variant[] {
  const words = wordsOf(name);
  if (words.length === 0 || name.length > LONGEST_NAME) return [];
  const initialled = type === 'Person' || type === 'MusicArtist' ? withInitials(name) : undefined;
  if (initialled) return [initialled];

  const bare = name.replace(/^The (?=.*[\p{L}\p{N}])/u, '');
  // Without its article, The Who is only a word.
  const article = bare === name || isOrdinary(bare) ? '' : String.raw`(?:The\s+)?`;
  const rest = article ? bare : name;
  // A plain entry already ignores accents, and takes a hyphen for a space.
  const isPlain = !article && /^[\p{L}\p{N}\p{M} ]+$/u.test(name) && !name.includes(' and ');
  const variants = isPlain ? [] : [{ pattern: `/${article}${loosely(rest)}/`, key: rest, hasInitials: false }];
  const initials = initialsOf(words.filter(({ folded }) => !COMPANY_SUFFIXES.has(folded))).toUpperCase();
  if (type === 'Organisation' && /^[A-Z]{3,7}$/.test(initials) && !isOrdinary(initials))
    variants.push({ pattern: initials, key: initials, hasInitials: true });
  return variants;
}
