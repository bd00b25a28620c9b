import { Parser } from 'n3';
import { AdelError, messageOf } from '../../../shared/src/errors';
import { canonicalUri, DBPEDIA } from '../../../shared/src/uris';
import type { GoldDocument, GoldMention } from '../knowledge/gold';
import { shortenIri } from '../knowledge/prefixes';
import { CodePoints } from './code-points';
import { idOfContext } from './nif-iris';

/** The objects of a subject's statements, by the last part of the predicate's IRI. */
type Properties = Map<string, string[]>;

const lastPart = (iri: string): string => iri.slice(Math.max(iri.lastIndexOf('#'), iri.lastIndexOf('/')) + 1);

function readTurtle(text: string, name: string): Map<string, Properties> {
  const subjects = new Map<string, Properties>();
  try {
    for (const { subject, predicate, object } of new Parser().parse(text)) {
      const properties = subjects.get(subject.value) ?? new Map<string, string[]>();
      const property = lastPart(predicate.value);
      const objects = properties.get(property) ?? [];
      objects.push(object.value);
      subjects.set(subject.value, properties.set(property, objects));
    }
  } catch (error) {
    const line = (error as { context?: { line?: number } }).context?.line ?? 1;
    throw new AdelError(
      `${name}:${line}: not valid Turtle: ${messageOf(error)
        .replace(/ on line \d+\.$/, '')
        .slice(0, 200)}.`,
    );
  }
  return subjects;
}

/** The challenges write NIL as a URI of their own, which may reach DBpedia through `owl:sameAs`. */
function identityOf(
  references: readonly string[] | undefined,
  subjects: ReadonlyMap<string, Properties>,
): Pick<GoldMention, 'uri' | 'nil'> {
  if (!references) return {};
  const uris = references.flatMap((uri) => [uri, ...(subjects.get(uri)?.get('sameAs') ?? [])]).map(canonicalUri);
  const known =
    uris.find((uri) => uri.startsWith(DBPEDIA)) ??
    uris.find((uri) => !/\/notInWiki\/|\/oke-challenge|\/unknown_entity\//.test(uri));
  return known === undefined
    ? { uri: null, nil: references[0].slice(references[0].lastIndexOf('/') + 1) }
    : { uri: known };
}

/** Reads the documents of a NIF file in Turtle. A document's id is its context's IRI. */
export function readNif(text: string, name: string, withMentions = true): GoldDocument[] {
  const subjects = readTurtle(text, name);
  const contexts = new Map<string, { document: GoldDocument; offsets: CodePoints }>();
  for (const [id, properties] of subjects) {
    const string = properties.get('isString')?.[0];
    if (string !== undefined)
      contexts.set(id, {
        document: { id: idOfContext(id), text: string, mentions: [] },
        offsets: new CodePoints(string),
      });
  }
  if (contexts.size === 0) throw new AdelError(`${name}: no NIF document in it: nothing has nif:isString.`);
  for (const [subject, properties] of withMentions ? subjects : []) {
    const context = contexts.get(properties.get('referenceContext')?.[0] ?? '');
    const isStructure =
      properties.get('type')?.some((type) => /#(?:Sentence|Paragraph|Title|Word)$/.test(type)) &&
      !properties.has('taIdentRef');
    // GERBIL gives a name that is the whole text the IRI of its context.
    if (!context || isStructure || (contexts.has(subject) && !properties.has('anchorOf'))) continue;
    const [start, end] = ['beginIndex', 'endIndex'].map((property) =>
      context.offsets.toUnits(Number(properties.get(property)?.[0])),
    );
    if (!(start >= 0 && start < end && end <= context.document.text.length))
      throw new AdelError(`${name}: <${subject}> is empty or outside its text.`);
    const types = properties.get('taClassRef')?.map(shortenIri);
    const confidence = properties.get('taConfidence')?.map(Number)[0];
    context.document.mentions.push({
      start,
      end,
      types,
      confidence,
      ...identityOf(properties.get('taIdentRef'), subjects),
    });
  }
  return [...contexts.values()].map(({ document }) => ({
    ...document,
    mentions: document.mentions.sort((a, b) => a.start - b.start || a.end - b.end),
  }));
}

/** The `owl:sameAs` statements of an RDF file, as pairs of canonical URIs. */
export function readSameAs(text: string, name: string): [string, string][] {
  return [...readTurtle(text, name)].flatMap(([subject, properties]) =>
    (properties.get('sameAs') ?? []).map((other): [string, string] => [canonicalUri(subject), canonicalUri(other)]),
  );
}
