import type { Entity } from '../knowledge/entity';

export type MusicKind = 'person' | 'band' | 'artist' | 'album' | 'single' | 'song';

/** The first class that an entity has decides. An `artist` may be a person or a band. */
const KINDS: readonly (readonly [string, MusicKind])[] = [
  ['dbo:Band', 'band'],
  ['dbo:MusicalArtist', 'person'],
  ['mo:MusicArtist', 'artist'],
  ['dbo:Single', 'single'],
  ['dbo:Album', 'album'],
  ['mo:SignalGroup', 'album'],
  ['dbo:MusicalWork', 'song'],
];
const MUSICIAN = /\b(?:singer|songwriter|musician|composer|rapper|pianist|guitarist|saxophonist|trumpeter|drummer)\b/;

/** What an entity of any index is in music, if anything. */
export function musicKindOf({ types, description }: Entity): MusicKind | undefined {
  const kind = KINDS.find(([name]) => types.includes(name))?.[1];
  return kind ?? (types.includes('dbo:Person') && MUSICIAN.test(description) ? 'person' : undefined);
}

export function isTitleKind(kind: MusicKind | undefined): boolean {
  return kind === 'album' || kind === 'single' || kind === 'song';
}

const isRecordUri = (uri: string): boolean => uri.startsWith('https://musicbrainz.org/');

export const isFromMusicBrainz = ({ uri }: Entity): boolean => isRecordUri(uri);

/** Whether it is from MusicBrainz, or is the same as something there. */
export const isInMusicBrainz = ({ uri, sameAs }: Entity): boolean => isRecordUri(uri) || sameAs.some(isRecordUri);
