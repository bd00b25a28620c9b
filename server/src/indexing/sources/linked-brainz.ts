import { canonicalUri, DBPEDIA } from '../../../../shared/src/uris';
import { Role } from '../../knowledge/entity';
import { shortenIri } from '../../knowledge/prefixes';
import { detach } from '../../text/cache';
import type { RankedColumn, StatementSink } from '../statements';
import { CLASSES, ENTITY_KINDS, type EntityKind, isPlaceholder } from './musicbrainz-records';

// Any description that the source has is shown before these.
const CREDIT: RankedColumn = { name: 'credit', role: Role.Description, rank: 100 };
const KIND: RankedColumn = { name: 'kind', role: Role.Description, rank: 101 };

const NOUNS: Record<EntityKind, string> = { artist: 'Music artist', 'release-group': 'Release', work: 'Musical work' };
const FINER_CLASSES = new Map([
  ['mo:SoloMusicArtist', 'dbo:MusicalArtist'],
  ['mo:MusicGroup', 'dbo:Band'],
  ['schema:MusicGroup', 'dbo:Band'],
]);
const CREDITS = new Set(['foaf:maker', 'mo:composer', 'schema:byArtist']);

function kindOf(uri: string): EntityKind | undefined {
  return ENTITY_KINDS.find((kind) => uri.startsWith(`https://musicbrainz.org/${kind}/`));
}

/** What MusicBrainz as RDF needs beyond any other RDF. */
export class LinkedBrainz {
  static readonly #ofBuild = new WeakMap<StatementSink, LinkedBrainz>();
  readonly #sink: StatementSink;
  /** An artist's name, which is empty for a placeholder, or the records and works that wait for it. */
  readonly #artists = new Map<string, string | string[]>();

  private constructor(sink: StatementSink) {
    this.#sink = sink;
  }

  /** There is one for a whole build, since names and credits come in different files. */
  static of(sink: StatementSink): LinkedBrainz {
    const reader = LinkedBrainz.#ofBuild.get(sink) ?? new LinkedBrainz(sink);
    LinkedBrainz.#ofBuild.set(sink, reader);
    return reader;
  }

  /** Reads a statement about a MusicBrainz entity, and says whether it is done with. */
  take(subject: string, property: string, object: string, isLabel: boolean): boolean {
    const kind = kindOf(subject);
    // Tracks, recordings and releases repeat each title many times over.
    if (!kind) return true;
    if (isLabel) return this.#name(subject, kind, object);
    if (property === 'foaf:made') this.#credit(canonicalUri(object), subject);
    else if (CREDITS.has(property)) this.#credit(subject, canonicalUri(object));
    else if (property === 'foaf:isPrimaryTopicOf') {
      const article = object.includes('#') ? '' : canonicalUri(object);
      if (article.startsWith(DBPEDIA)) this.#sink.sameAs(subject, article);
    } else if (property === 'rdf:type') {
      const finer = FINER_CLASSES.get(shortenIri(object));
      if (finer) this.#sink.type(subject, finer);
    } else return false;
    return true;
  }

  #name(uri: string, kind: EntityKind, name: string): boolean {
    const isLeftOut = kind === 'artist' && isPlaceholder({ id: uri.slice(uri.lastIndexOf('/') + 1), name });
    this.#sink.type(uri, CLASSES[kind]);
    this.#sink.literal(uri, KIND, NOUNS[kind]);
    const waiting = this.#artists.get(uri) ?? [];
    if (kind === 'artist' && typeof waiting !== 'string') {
      this.#artists.set(detach(uri), isLeftOut ? '' : detach(name));
      for (const title of waiting) this.#credit(title, uri);
    }
    return isLeftOut;
  }

  #credit(title: string, artist: string): void {
    const kind = kindOf(title);
    if (!kind) return;
    const known = this.#artists.get(artist);
    if (known === undefined) this.#artists.set(detach(artist), [detach(title)]);
    else if (typeof known !== 'string') known.push(detach(title));
    else if (known !== '') {
      // Rank flows from a record to its artist, and not back.
      this.#sink.link(title, artist);
      this.#sink.literal(title, CREDIT, `${NOUNS[kind]} by ${known}`);
    }
  }
}
