import type { Entity } from './entity';
import { COARSE_TYPE_NAMES, CoarseType, coarseTypeOf, TypeHierarchy } from './types';

const SURE = 0.7;
const LIKELY_ENOUGH = 0.3;

/** How a profile types mentions: by the six coarse types, or by its own, each defined by a list of classes. */
export class TypeScheme {
  /** The tagger's types. */
  readonly labels: readonly string[];
  readonly #own: readonly [name: string, classes: readonly string[]][] | undefined;
  readonly #classes = new Map<string, readonly string[]>();
  readonly #personal = new Set(['MusicArtist']);

  constructor(labels: readonly string[], own?: Readonly<Record<string, readonly string[]>>) {
    this.labels = labels;
    this.#own = own && Object.entries(own);
    for (const name of COARSE_TYPE_NAMES) this.#classes.set(name, name === 'Other' ? [] : [`dbo:${name}`]);
    for (const [name, classes] of this.#own ?? [])
      this.#classes.set(name, new TypeHierarchy().withAncestors(classes.slice(0, 1)));
    for (const [name, classes] of this.#classes)
      if (coarseTypeOf(classes) === CoarseType.Person) this.#personal.add(name);
  }

  /** Undefined for an entity without classes. */
  typeOf({ type, types }: Pick<Entity, 'type' | 'types'>): string | undefined {
    const own = this.#own?.find(([, classes]) => classes.some((name) => types.includes(name)));
    return own?.[0] ?? (type === CoarseType.Unknown ? undefined : COARSE_TYPE_NAMES[type - 1]);
  }

  /**
   * A mention's type and classes. `tagged` is what an extractor took it for, as a type or as a class such as
   * `dbo:Disease`, and `certainty` how sure the tagger is of that.
   */
  describe(entity: Entity | undefined, tagged: string, certainty: number): { type: string; types: string[] } {
    if (tagged.includes(':')) {
      const types = new TypeHierarchy().withAncestors([tagged]);
      return { type: this.typeOf({ type: coarseTypeOf(types), types }) ?? tagged, types };
    }
    // A type of the user's own that no class defines can come only from the tagger.
    const own = entity && this.#classes.has(tagged) ? this.typeOf(entity) : undefined;
    // An index's classes may be wrong, so they do not hide a mention from a profile when the tagger is sure of it.
    const isOverruled = own !== undefined && !this.keeps(own) && this.keeps(tagged) && certainty > SURE;
    if (own === undefined || isOverruled) return { type: tagged, types: this.classesOf(tagged).slice() };
    return { type: own, types: entity?.types.slice() ?? [] };
  }

  /** The classes of a mention of which only the type is known. */
  classesOf(type: string): readonly string[] {
    return this.#classes.get(type) ?? [];
  }

  /** A mention's type, or else one that the profile reports, if those are likely enough between them. */
  keptType({ type, typeScores }: { type: string; typeScores: readonly number[] }): string {
    if (this.keeps(type) || !this.labels.includes(type)) return type;
    const kept = typeScores.map((score, i) => (this.keeps(this.labels[i]) ? score : 0));
    return kept.reduce((sum, score) => sum + score) > LIKELY_ENOUGH
      ? this.labels[kept.indexOf(Math.max(...kept))]
      : type;
  }

  /** Whether the profile reports mentions of this type. */
  keeps(type: string): boolean {
    return this.#own?.some(([name]) => name === type) ?? true;
  }

  /** Whether names of this type are shortened as people's are. */
  isPersonal(type: string): boolean {
    return this.#personal.has(type);
  }
}
