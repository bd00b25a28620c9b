import type { ScoredEntity } from './linker';

/** The order of candidates: by score, then by URI. */
export function byScore(a: ScoredEntity, b: ScoredEntity): number {
  return b.score - a.score || (a.entity.uri < b.entity.uri ? -1 : a.entity.uri > b.entity.uri ? 1 : 0);
}

export function withUri<Item extends Pick<ScoredEntity, 'entity'>>(
  items: readonly Item[],
  uri: string,
): Item | undefined {
  for (let i = 0; i < items.length; i++) if (items[i].entity.uri === uri) return items[i];
  return undefined;
}

/** The places of the highest scores, the highest first. Of equal scores, the earlier comes first. */
export function topPlaces(scores: readonly number[], limit: number): number[] {
  const places: number[] = [];
  for (let place = 0; place < scores.length; place++) {
    let at = places.length;
    if (at === limit && scores[places[--at]] >= scores[place]) continue;
    for (; at > 0 && scores[places[at - 1]] < scores[place]; at--) places[at] = places[at - 1];
    places[at] = place;
  }
  return places;
}
