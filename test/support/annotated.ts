import fc from 'fast-check';
import type { AnnotatedDocument, EntityMention } from '../../shared/src/annotation';
import { uriOfTitle } from '../../shared/src/uris';

const AWKWARD = [
  ...'"\'\\<>&;,=+-@#%|*_[]()\t\n',
  '\r\n',
  '\n\n',
  '"""',
  '&amp;',
  '😀',
  '👩‍🔬',
  'e\u0301',
  '\u2028',
  '中',
];
const word = fc.constantFrom('Ada', 'José', 'O', '1', 'Łódź', '𝒜da', 'x');

/** Words among the characters that each format has to escape. */
const awkwardText = fc
  .array(fc.oneof(word, fc.constantFrom(' ', ...AWKWARD)), { maxLength: 8 })
  .map((parts) => parts.join(''));

const name = fc.oneof(
  word,
  fc.tuple(word, fc.constantFrom(' ', '\n', '\r\n', ' & ', ' "', ', ', '\t'), word).map((parts) => parts.join('')),
);

const identity = fc.oneof(
  fc.record({ uri: fc.constant(null), nil: fc.constantFrom('NIL_01', 'NIL_ab') }),
  fc.record({
    uri: fc.constantFrom(...['AC/DC', 'Zürich', 'Who? (song)', '100%', "O'Toole"].map(uriOfTitle), 'urn:x:1'),
    label: awkwardText,
    description: awkwardText,
    confidence: fc.integer({ min: 0, max: 1000 }).map((n) => n / 1000),
  }),
);

/** A document with made-up mentions, which do not overlap. */
export const annotatedDocument = fc
  .tuple(awkwardText, fc.array(fc.tuple(name, fc.constantFrom('Person', 'Place'), identity, awkwardText)), awkwardText)
  .map(([id, names, opening]): AnnotatedDocument & { mentions: EntityMention[] } => {
    let text = opening;
    const mentions = names.map(([written, type, link, after]): EntityMention => {
      const start = text.length + 1;
      text += ` ${written} ${after}`;
      return {
        start,
        end: start + written.length,
        text: written,
        kind: 'entity',
        type,
        types: [`dbo:${type}`],
        ...link,
      };
    });
    return { id, text, mentions };
  });

/** A document with one linked name, and whatever else a test gives it. */
export function documentWith(text: string, written: string, rest: Partial<EntityMention> = {}): AnnotatedDocument {
  const start = text.indexOf(written);
  const span = { start, end: start + written.length, text: written };
  return {
    id: 'a',
    text,
    mentions: [{ ...span, kind: 'entity', type: 'Place', types: [], uri: uriOfTitle(written), ...rest }],
  };
}
