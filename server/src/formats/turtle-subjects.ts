import { DataFactory, type NamedNode, Parser, type Quad, type Token } from 'n3';
import { AdelError, messageOf } from '../../../shared/src/errors';

/** The objects of a subject's statements, by the last part of the predicate's IRI. */
export type Properties = Map<string, string[]>;

// A prefix or a base is written once and used by any number of statements. These keep time and memory linear.
const LONGEST_IRI = 4000;
const MOST_EXPANSION = 50;
const MOST_BASES = 1000;

const lastPart = (iri: string): string => iri.slice(Math.max(iri.lastIndexOf('#'), iri.lastIndexOf('/')) + 1);

function parse(text: string, name: string): Quad[] {
  let [expanded, bases] = [0, 0];
  const namedNode = <Iri extends string>(iri: Iri): NamedNode<Iri> => {
    if (iri.length > LONGEST_IRI) throw new AdelError(`${name}: an IRI is over ${LONGEST_IRI} characters long.`);
    if ((expanded += iri.length) > MOST_EXPANSION * (text.length + LONGEST_IRI))
      throw new AdelError(`${name}: its prefixes make it over ${MOST_EXPANSION} times as long.`);
    return DataFactory.namedNode(iri);
  };
  const onToken = ({ type }: Token): void => {
    if (/base/i.test(type) && ++bases > MOST_BASES) throw new AdelError(`${name}: it has over ${MOST_BASES} bases.`);
  };
  // With a listener the parser holds every token at once, so it gets none unless it has to. Its types lack this form.
  const listeners = /base\s*[<#]/i.test(text) ? { onToken } : undefined;
  return new Parser({ factory: { ...DataFactory, namedNode } }).parse(text, listeners as undefined);
}

/** The statements of a Turtle text, by subject. */
export function readTurtle(text: string, name: string): Map<string, Properties> {
  const subjects = new Map<string, Properties>();
  try {
    for (const { subject, predicate, object } of parse(text, name)) {
      const properties = subjects.get(subject.value) ?? new Map<string, string[]>();
      const property = lastPart(predicate.value);
      const objects = properties.get(property) ?? [];
      objects.push(object.value);
      subjects.set(subject.value, properties.set(property, objects));
    }
  } catch (error) {
    if (error instanceof AdelError) throw error;
    const line = (error as { context?: { line?: number } }).context?.line ?? 1;
    const cause = messageOf(error).replace(/ on line \d+\.$/, '');
    throw new AdelError(`${name}:${line}: not valid Turtle: ${cause.slice(0, 200)}.`);
  }
  return subjects;
}

/** The line on which each IRI first stands, in a text that `readTurtle` has read. */
export function linesOfIris(text: string): Map<string, number> {
  const lines = new Map<string, number>();
  let line = 1;
  const namedNode = <Iri extends string>(iri: Iri): NamedNode<Iri> => {
    if (!lines.has(iri)) lines.set(iri, line);
    return DataFactory.namedNode(iri);
  };
  const listeners: unknown = { onToken: (token: Token) => (line = token.line) };
  new Parser({ factory: { ...DataFactory, namedNode } }).parse(text, listeners as undefined);
  return lines;
}
