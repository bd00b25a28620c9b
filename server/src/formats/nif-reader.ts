import type { Span } from '../../../shared/src/annotation';
import { AdelError, NoDocumentsError } from '../../../shared/src/errors';
import { canonicalUri, DBPEDIA } from '../../../shared/src/uris';
import type { GoldDocument, GoldMention } from '../knowledge/gold';
import { shortenIri } from '../knowledge/prefixes';
import { CodePoints } from './code-points';
import { idOfContext } from './nif-iris';
import { linesOfIris, type Properties, readTurtle } from './turtle-subjects';

type Phrase = [subject: string, properties: Properties];

/** Only this many of a URI's `owl:sameAs` statements are followed, since every mention may refer to it. */
const MOST_ALIASES = 20;
/** The share of anchors that may differ from the text at their offsets. Some do in the challenges' own files. */
const MOST_MISFITS = 0.1;
/** The share of mentions that may be skipped for want of a text. The challenges' files have such mentions too. */
const MOST_ORPHANS = 0.5;

type OnSkip = (place: string, line: number, cause: string) => void;

/** The challenges write NIL as a URI of their own, which may reach DBpedia through `owl:sameAs`. */
function identityOf(
  references: readonly string[] | undefined,
  subjects: ReadonlyMap<string, Properties>,
): Pick<GoldMention, 'uri' | 'nil'> {
  if (!references) return {};
  const uris = references
    .flatMap((uri) => [uri, ...(subjects.get(uri)?.get('sameAs')?.slice(0, MOST_ALIASES) ?? [])])
    .map(canonicalUri);
  const known =
    uris.find((uri) => uri.startsWith(DBPEDIA)) ??
    uris.find((uri) => !/\/notInWiki\/|\/oke-challenge|\/unknown_entity\//.test(uri));
  return known === undefined
    ? { uri: null, nil: references[0].slice(references[0].lastIndexOf('/') + 1) }
    : { uri: known };
}

function isPhrase(properties: Properties): boolean {
  // GERBIL gives a name that is the whole text the IRI of its context.
  if (properties.has('isString') && !properties.has('anchorOf')) return false;
  const isStructure = properties.get('type')?.some((type) => /#(?:Sentence|Paragraph|Title|Word)$/.test(type));
  return !isStructure || properties.has('taIdentRef');
}

function fits(phrase: Properties, text: string, { start, end }: Span): boolean {
  const anchor = phrase.get('anchorOf')?.[0];
  return anchor === undefined || anchor === text.slice(start, end);
}

/**
 * NIF counts code points, but Java's tools often count UTF-16 units, and Windows may have lengthened the text's line
 * breaks since. The reading that fits the most anchors wins.
 */
function placePhrases(string: string, phrases: readonly Phrase[]): { text: string; spans: Span[]; misfits: Phrase[] } {
  const readings = [...new Set([string, string.replaceAll('\r\n', '\n')])].flatMap((text) => {
    const offsets = new CodePoints(text);
    return [(index: number) => offsets.toUnits(index), Number].map((toUnits) => {
      const spans = phrases.map(([, phrase]) => {
        const [start, end] = ['beginIndex', 'endIndex'].map((index) => toUnits(Number(phrase.get(index)?.[0])));
        return { start, end };
      });
      const misfits = phrases.filter(([, phrase], i) => !fits(phrase, text, spans[i]));
      return { text, spans, misfits };
    });
  });
  return readings.reduce((best, reading) => (reading.misfits.length < best.misfits.length ? reading : best));
}

function skipOrphans(turtle: string, name: string, orphans: readonly string[], onSkip: OnSkip | undefined): void {
  const lines = linesOfIris(turtle);
  for (const subject of orphans) {
    const [line, cause] = [lines.get(subject) ?? 1, `the context of <${subject}> has no nif:isString`];
    if (!onSkip) throw new AdelError(`${name}:${line}: ${cause}.`);
    onSkip(name, line, cause);
  }
}

/**
 * Reads the documents of a NIF file in Turtle. A document's id is its context's IRI. Nothing is ever fetched. A mention
 * whose context is missing is an error, unless there is `onSkip` to tell of it.
 */
export function readNif(turtle: string, name: string, withMentions = true, onSkip?: OnSkip): GoldDocument[] {
  const subjects = readTurtle(turtle, name);
  const contexts = new Map<string, { string: string; phrases: Phrase[] }>();
  for (const [subject, properties] of subjects) {
    const string = properties.get('isString')?.[0];
    if (string !== undefined) contexts.set(subject, { string, phrases: [] });
  }
  if (contexts.size === 0) throw new NoDocumentsError(`${name}: no NIF document in it: nothing has nif:isString.`);
  const orphans: string[] = [];
  for (const [subject, properties] of withMentions ? subjects : []) {
    const context = properties.get('referenceContext')?.[0];
    if (context === undefined || !isPhrase(properties)) continue;
    if (!contexts.has(context)) orphans.push(subject);
    contexts.get(context)?.phrases.push([subject, properties]);
  }
  const placed = [...contexts].map(([context, { string, phrases }]) => ({
    context,
    phrases,
    ...placePhrases(string, phrases),
  }));
  const count = placed.reduce((sum, { phrases }) => sum + phrases.length, 0);
  const isTolerable = orphans.length <= MOST_ORPHANS * (count + orphans.length);
  if (orphans.length > 0) skipOrphans(turtle, name, orphans, isTolerable ? onSkip : undefined);
  const misfits = placed.flatMap((document) => document.misfits);
  if (misfits.length > MOST_MISFITS * count)
    throw new AdelError(
      `${name}: the offsets of <${misfits[0][0]}> do not cut out its nif:anchorOf. Was the text changed?`,
    );
  return placed.map(({ context, phrases, text, spans }) => {
    const mentions = phrases.map(([subject, properties], i): GoldMention => {
      const { start, end } = spans[i];
      if (!(Number.isInteger(start) && Number.isInteger(end) && start >= 0 && start < end && end <= text.length))
        throw new AdelError(`${name}: <${subject}> is empty or outside its text.`);
      const types = properties.get('taClassRef')?.map(shortenIri);
      const confidence = properties.get('taConfidence')?.map(Number)[0];
      return { start, end, types, confidence, ...identityOf(properties.get('taIdentRef'), subjects) };
    });
    return { id: idOfContext(context), text, mentions: mentions.sort((a, b) => a.start - b.start || a.end - b.end) };
  });
}

/** The `owl:sameAs` statements of an RDF file, as pairs of canonical URIs. */
export function readSameAs(text: string, name: string): [string, string][] {
  return [...readTurtle(text, name)].flatMap(([subject, properties]) =>
    (properties.get('sameAs') ?? []).map((other): [string, string] => [canonicalUri(subject), canonicalUri(other)]),
  );
}
