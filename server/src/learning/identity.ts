import type { Entity } from '../knowledge/entity';
import type { Indexes } from '../knowledge/indexes';

/** Which URIs name the same entity, by `owl:sameAs` statements and by the redirects that the indexes know. */
export class Identity {
  readonly #parents = new Map<string, string>();
  readonly #all = new Set<string>();
  /** For each entity that an index holds, whether it has a description. */
  readonly #held = new Map<string, boolean>();

  private constructor() {}

  static async of(
    uris: Iterable<string>,
    sameAs: readonly (readonly [string, string])[],
    indexes: Indexes | undefined,
  ): Promise<Identity> {
    const identity = new Identity();
    for (const [a, b] of sameAs) identity.#join(a, b);
    const roots = new Set([...uris].map((uri) => (identity.#all.add(uri), identity.#root(uri))));
    const wanted = [...identity.#all].filter((uri) => roots.has(identity.#root(uri)));
    const held: Entity[] = [];
    for (let from = 0; indexes && from < wanted.length; from += 500) {
      for (const [uri, entity] of await indexes.findByUri(wanted.slice(from, from + 500))) {
        identity.#join(uri, entity.uri);
        held.push(entity);
      }
    }
    for (const { uri, description } of held)
      identity.#held.set(identity.#root(uri), identity.isDescribed(uri) || description !== '');
    return identity;
  }

  same(a: string, b: string): boolean {
    return this.#root(a) === this.#root(b);
  }

  /** Whether an index has this entity, under any of its URIs. */
  isHeld(uri: string): boolean {
    return this.#held.has(this.#root(uri));
  }

  isDescribed(uri: string): boolean {
    return this.#held.get(this.#root(uri)) === true;
  }

  #root(uri: string): string {
    for (let parent = this.#parents.get(uri); parent !== undefined; parent = this.#parents.get(uri)) uri = parent;
    return uri;
  }

  #join(a: string, b: string): void {
    this.#all.add(a).add(b);
    if (!this.same(a, b)) this.#parents.set(this.#root(a), this.#root(b));
  }
}
