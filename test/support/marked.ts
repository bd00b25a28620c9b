import { expect } from 'vitest';
import type { AnnotateOptions, Annotator } from '../../server/src/app/factory';
import type { EntityMention, Language } from '../../shared/src/annotation';
import { titleOfUri } from '../../shared/src/uris';

export async function entitiesIn(
  annotator: Annotator,
  text: string,
  options: AnnotateOptions = {},
  language: Language = 'markdown',
) {
  const mentions = await annotator.annotate({ text, language }, options);
  return mentions.filter((mention): mention is EntityMention => mention.kind === 'entity');
}

/**
 * Checks a text in which the expected mentions are marked: ⟦Paris⟧ for one that links to the title it spells,
 * ⟦Euler→Leonhard Euler⟧ for another title, ⟦Sully→⟧ for NIL, and ⟦Jordan→?⟧ for any link or none.
 */
export async function expectMarked(
  annotator: Annotator,
  marked: string,
  options: AnnotateOptions = {},
  language: Language = 'markdown',
) {
  const text = marked.replace(/⟦([^→⟧]*)[^⟧]*⟧/g, '$1');
  const isOpen = Array.from(marked.matchAll(/⟦[^⟧]*⟧/g), ([mark]) => mark.endsWith('→?⟧'));
  let found = '';
  let at = 0;
  (await entitiesIn(annotator, text, options, language)).forEach(({ start, end, uri }, i) => {
    const name = text.slice(start, end);
    const title = isOpen[i] ? '?' : uri === null ? '' : (titleOfUri(uri) ?? uri);
    found += `${text.slice(at, start)}⟦${name}${title === name ? '' : `→${title}`}⟧`;
    at = end;
  });
  expect(found + text.slice(at)).toBe(marked);
}
