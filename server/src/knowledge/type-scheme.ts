import type { Entity } from './entity';
import { COARSE_TYPE_NAMES, CoarseType, coarseTypeOf, TypeHierarchy } from './types';

/** How a profile types mentions: by the six coarse types, or by its own, each defined by a list of classes. */
export class TypeScheme {
  /** The tagger's types. */
  readonly labels: readonly string[];
  readonly #own: readonly [name: string, classes: readonly string[]][] | undefined;
  readonly #classes = new Map<string, readonly string[]>();

  constructor(labels: readonly string[], own?: Readonly<Record<string, readonly string[]>>) {
    this.labels = labels;
    this.#own = own && Object.entries(own);
    for (const name of COARSE_TYPE_NAMES) this.#classes.set(name, name === 'Other' ? [] : [`dbo:${name}`]);
    for (const [name, classes] of this.#own ?? [])
      this.#classes.set(name, new TypeHierarchy().withAncestors(classes.slice(0, 1)));
  }

  /** Undefined for an entity without classes. */
  typeOf({ type, types }: Pick<Entity, 'type' | 'types'>): string | undefined {
    const own = this.#own?.find(([, classes]) => classes.some((name) => types.includes(name)));
    return own?.[0] ?? (type === CoarseType.Unknown ? undefined : COARSE_TYPE_NAMES[type - 1]);
  }

  /** The type of a linked mention. A type of the user's own that no class defines can come only from the tagger. */
  typeOfLinked(entity: Entity, tagged: string): string {
    return (this.#classes.has(tagged) ? this.typeOf(entity) : undefined) ?? tagged;
  }

  /** The classes of a mention of which only the type is known. */
  classesOf(type: string): readonly string[] {
    return this.#classes.get(type) ?? [];
  }

  /** Whether the profile reports mentions of this type. */
  keeps(type: string): boolean {
    return this.#own?.some(([name]) => name === type) ?? true;
  }

  /** Whether names of this type are shortened as people's are. */
  isPersonal(type: string): boolean {
    return type === 'MusicArtist' || coarseTypeOf(this.classesOf(type)) === CoarseType.Person;
  }
}
