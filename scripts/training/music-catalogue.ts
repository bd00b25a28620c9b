import type { Columns, Entity } from '../../server/src/knowledge/entity';
import type { GoldMention } from '../../server/src/knowledge/gold';
import type { KnowledgeBase } from '../../server/src/knowledge/knowledge-base';
import { foldName } from '../../server/src/text/tokens';
import type { Mark } from './marked-text';

// The music documents name their entities, and hold no identifier. A mark's letter is A (artist), R (release group),
// S (song or other work) or X (any other name). Its target is the full name where the text and the rest of the document
// do not give it, "Title@Artist" or "@Artist" for a record whose artist goes unnamed, or "-" to rule out a namesake.

export const MUSIC_TYPES = { A: 'MusicArtist', X: 'Other', S: 'MusicalWork', R: 'SignalGroup' } as const;
export type MusicType = (typeof MUSIC_TYPES)[keyof typeof MUSIC_TYPES];

const keyOf = (name: string): string => foldName(name).replace(/^the /, '');
export const isAlbum = ({ types }: Entity): boolean => types.includes('dbo:Album');

/** A MusicBrainz index in memory. */
export class MusicCatalogue {
  readonly #entities: readonly Entity[];
  readonly #byName = new Map<string, Entity[]>();

  private constructor(entities: readonly Entity[], columns: readonly Columns[]) {
    this.#entities = entities;
    entities.forEach((entity, id) => {
      const { partTitle = [], latinName = [] } = columns[id];
      for (const key of new Set([entity.label, ...partTitle, ...latinName].map(keyOf)))
        this.#byName.set(key, [...(this.#byName.get(key) ?? []), entity]);
    });
  }

  static async of(store: KnowledgeBase): Promise<MusicCatalogue> {
    const ids = Array.from({ length: store.info.counts.entities }, (_, id) => id);
    return new MusicCatalogue(await store.entities(ids), await store.columns(ids));
  }

  /** The best known first. */
  named(name: string): readonly Entity[] {
    return this.#byName.get(keyOf(name)) ?? [];
  }

  all(type: MusicType, name?: string): Entity[] {
    const entities = name === undefined ? this.#entities : this.named(name);
    return entities.filter(({ types }) => types.includes(`mo:${type}`));
  }

  /** An artist's records and works, or the artists of one. */
  related({ neighbours }: Entity): Entity[] {
    return neighbours.map((id) => this.#entities[id]);
  }

  /** A name that the index lacks is NIL. One that could be several of its entities is left without a link. */
  resolve(marks: readonly Mark[]): GoldMention[] {
    const artists = marks.filter(({ letter }) => letter === 'A').map(({ name, target }) => target ?? name);
    return marks.map(({ start, end, name, letter, target = '' }) => {
      const type = MUSIC_TYPES[letter as keyof typeof MUSIC_TYPES];
      if (target === '-' || type === 'Other') return { start, end, type, uri: null };
      const [title, by] = target.split('@');
      const fuller = artists.find((other) => other.endsWith(` ${name}`));
      let found = this.all(type, title || (type === 'MusicArtist' && fuller) || name);
      const isCredited = (entity: Entity): boolean =>
        this.related(entity).some(({ label }) => (by ? [by] : artists).map(keyOf).includes(keyOf(label)));
      if (type === 'SignalGroup' || found.some(isCredited)) found = found.filter(isCredited);
      // An album often shares its title with a single, and is the one that people mean.
      if (found.some(isAlbum)) found = found.filter(isAlbum);
      const isClear = found.length === 1 || found[0]?.pageRank > found[1]?.pageRank;
      return { start, end, type, uri: found.length === 0 ? null : isClear ? found[0].uri : undefined };
    });
  }
}
