// A block's prose is as long as its source, so offsets need no mapping: these characters stand in for the markup.

/** Markup that a name may run across, such as the `>` of a wrapped quotation. */
export const SKIP = '\u2060';
/** An emphasis mark. It is skipped too, but tells the tagger that a title may start or end here. */
export const EMPHASIS = '\u2063';
/** The rest of a character that the source spells with several, such as `&eacute;`. */
export const PAD = '\u2064';
/** What is not prose: code, maths, a URL. No name runs across it. */
export const BARRIER = '\ufffc';

const INVISIBLE = /[\u2060\u2063\u2064\u00ad]/g;

/** A stretch of prose as it reads: without markup, and with single spaces. */
export function readable(prose: string): string {
  return /^[!-~]+(?: [!-~]+)*$/.test(prose) ? prose : prose.replace(INVISIBLE, '').replace(/\s+/g, ' ').normalize();
}

/** Prose of the same length for tools that would take the marks for words. */
export function withoutMarks(prose: string): string {
  return prose.replace(/[\u2060-\u2064]/g, ' ').replaceAll(BARRIER, ';');
}
