import { AdelError } from '../../../shared/src/errors';
import { BUILT_IN_PARENTS } from './classes';

/** Stored in indexes as three bits. */
export enum CoarseType {
  Unknown,
  Person,
  Place,
  Organisation,
  Work,
  Event,
  Other,
}

export const COARSE_TYPE_NAMES = ['Person', 'Place', 'Organisation', 'Work', 'Event', 'Other'] as const;

const ROOTS = new Map<string, CoarseType>([
  ['dbo:Person', CoarseType.Person],
  ['dbo:FictionalCharacter', CoarseType.Person],
  ['dbo:Deity', CoarseType.Person],
  ['dbo:Place', CoarseType.Place],
  ['dbo:Organisation', CoarseType.Organisation],
  ['dbo:Work', CoarseType.Work],
  ['dbo:ProgrammingLanguage', CoarseType.Work],
  ['dbo:Standard', CoarseType.Work],
  ['dbo:Device', CoarseType.Work],
  ['dbo:Game', CoarseType.Work],
  ['dbo:Event', CoarseType.Event],
  ['dbo:Holiday', CoarseType.Event],
  ['dbo:HistoricalPeriod', CoarseType.Event],
]);

/** The coarse type of a list of classes that includes their ancestors. */
export function coarseTypeOf(classes: readonly string[]): CoarseType {
  for (const name of classes) {
    const type = ROOTS.get(name);
    if (type !== undefined) return type;
  }
  // A music artist may be a person or a band.
  return classes.some((name) => name !== 'mo:MusicArtist') ? CoarseType.Other : CoarseType.Unknown;
}

const DEEPEST_CLASS = 200;

/** Classes and their parents: the built-in ones, and those that a source's ontology adds. */
export class TypeHierarchy {
  readonly #added = new Map<string, Set<string>>();

  add(name: string, parent: string): void {
    // The built-in table has the last word, since DBpedia's own ontology makes a person an animal.
    if (!BUILT_IN_PARENTS.has(name)) this.#added.set(name, (this.#added.get(name) ?? new Set<string>()).add(parent));
  }

  /** The classes with all their ancestors, each before its parents. */
  withAncestors(classes: readonly string[]): string[] {
    const seen = new Set<string>();
    const order: string[] = [];
    const visit = (name: string, depth: number): void => {
      if (seen.has(name) || TOO_GENERAL.has(name)) return;
      if (depth > DEEPEST_CLASS) throw new AdelError(`Classes are nested over ${DEEPEST_CLASS} deep under ${name}.`);
      seen.add(name);
      for (const parent of BUILT_IN_PARENTS.get(name) ?? this.#added.get(name) ?? []) visit(parent, depth + 1);
      order.push(name);
    };
    for (const name of classes.toReversed()) visit(name, 0);
    return order.reverse();
  }
}

const TOO_GENERAL = new Set(['owl:Thing', 'owl:NamedIndividual', 'rdfs:Resource', 'dbo:Agent', 'dbo:Location']);

export function isKnownClass(name: string): boolean {
  return BUILT_IN_PARENTS.has(name);
}
