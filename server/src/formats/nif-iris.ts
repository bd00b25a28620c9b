import { escape, unescape } from 'node:querystring';
import type { Document } from '../../../shared/src/annotation';
import { hashText } from '../text/hash';

/** GERBIL takes a URI here for a thing that is in no knowledge base. */
export const NIL_NAMESPACE = 'http://aksw.org/notInWiki/';

const ABSOLUTE = /^(?:[a-z][a-z\d+.-]*:\/\/|urn:)[^\0- <>"{}|^`\\]+$/i;
const OURS = /^urn:adel:[\da-f]+:([^#]*)#char=0,\d+$/;

/** An id that is an IRI stays. Another is joined by a hash of the text, since two corpora may number theirs alike. */
export function contextIri({ id = '', text }: Document, length: number): string {
  if (ABSOLUTE.test(id)) return id;
  const name = escape(Buffer.from(id).toString()).replaceAll('%2F', '/');
  return `urn:adel:${(hashText(text) >>> 0).toString(16)}:${name}#char=0,${length}`;
}

export function idOfContext(iri: string): string {
  const name = OURS.exec(iri)?.[1];
  return name === undefined ? iri : unescape(name);
}

export function phraseIri(context: string, start: number, end: number): string {
  const base = context.replace(/#char=0,\d*$/, '');
  const iri = `${base}${base.includes('#') ? '&' : '#'}char=${start},${end}`;
  // A name may be the whole text.
  return iri === context ? `${base}#offset_${start}_${end}` : iri;
}
