import type { Entity } from '../../server/src/knowledge/entity';
import type { GoldDocument, GoldMention } from '../../server/src/knowledge/gold';
import type { Random } from '../../server/src/learning/random';
import { isAlbum, type MusicCatalogue, type MusicType } from './music-catalogue';

const SWAPPED = 0.6;
/** The share of new titles that are the artist's own, where the index has any. */
const HELD = { SignalGroup: 0.68, MusicalWork: 0.45 };
/** The share of the others that it holds for somebody else's record, which must stay NIL. */
const NAMESAKES = 0.12;
const RESTYLED = 0.5;
const PLAIN_NAME = /^\p{Lu}[\p{Script=Latin}\d '’&,.!?-]{2,40}$/u;
const WRAPPERS = ['""', '“”', "''", '‘’', '**', '__'];

interface Part {
  readonly name: string;
  readonly uri: string | null | undefined;
}

const isBand = ({ types }: Entity): boolean => types.includes('dbo:Band');
const partOf = ({ label, uri }: Entity): Part => ({ name: label, uri });
const hasPlainName = ({ label }: Entity): boolean => PLAIN_NAME.test(label);
const isTitle = (type?: string): type is MusicType => type === 'SignalGroup' || type === 'MusicalWork';

/** Retells documents about other artists and their records, with the links that follow from that. */
export class Recaster {
  readonly #catalogue: MusicCatalogue;
  readonly #random: Random;
  readonly #artists: ReadonlyMap<string, Entity>;
  /** Bands and people, each once for every record or work, up to a few. */
  readonly #casts: Entity[][];
  readonly #records: Entity[];
  readonly #absentTitles: string[];

  /** `corpus` supplies real titles that the index lacks. So do singles, which are often named "A side / B side". */
  constructor(catalogue: MusicCatalogue, corpus: readonly GoldDocument[], random: Random) {
    this.#catalogue = catalogue;
    this.#random = random;
    const artists = catalogue.all('MusicArtist');
    this.#artists = new Map(artists.map((artist) => [artist.uri, artist]));
    const cast = artists.filter(hasPlainName).flatMap((artist) => artist.neighbours.slice(0, 8).map(() => artist));
    this.#casts = [cast.filter(({ types }) => types.includes('dbo:MusicalArtist')), cast.filter(isBand)];
    const records = catalogue.all('SignalGroup');
    this.#records = records.filter(hasPlainName);
    const marked = corpus.flatMap(({ text, mentions }) =>
      mentions.filter(({ type }) => isTitle(type)).map(({ start, end }) => text.slice(start, end)),
    );
    this.#absentTitles = [...new Set([...marked, ...records.flatMap(({ label }) => label.split(' / '))])].filter(
      (title) => PLAIN_NAME.test(title) && !/ \p{Ll}{5}/u.test(title) && catalogue.named(title).length === 0,
    );
  }

  recast(document: GoldDocument): GoldDocument {
    const cast = this.#castOf(document);
    const wrappers = this.#wrappersFor(document);
    const titles = new Map<string, Part>();
    let text = '';
    let at = 0;
    const mentions = document.mentions.map((mention): GoldMention => {
      const { start, end, type, uri } = mention;
      let part: Part = { name: document.text.slice(start, end), uri };
      let [margin, open, close] = [0, '', ''];
      const artist = cast.get(uri ?? '');
      if (artist) part = this.#renamed(part, artist, /the $/.test(document.text.slice(at, start)));
      else if (isTitle(type)) {
        const key = `${type} ${part.name}`;
        part = titles.get(key) ?? this.#retitled(part, type, this.#nearest(document, mention, cast), cast);
        titles.set(key, part);
        const wrapper = wrappers.get(type);
        const around = document.text[start - 1] + document.text[end];
        // Bold, links and nested marks stay as they are.
        if (wrapper !== undefined && !/[*_].$|\[$/.test(document.text.slice(0, start)))
          [margin, open, close] = [Number(WRAPPERS.includes(around)), wrapper.charAt(0), wrapper.charAt(1)];
      }
      text += document.text.slice(at, start - margin) + open;
      const recast = { start: text.length, end: text.length + part.name.length, type, uri: part.uri };
      text += part.name + close;
      at = end + margin;
      return recast;
    });
    return { ...document, text: text + document.text.slice(at), mentions };
  }

  /** Who stands in for each artist that is replaced: a band for a band, and a person for a person. */
  #castOf({ mentions }: GoldDocument): Map<string, Entity> {
    const cast = new Map<string, Entity>();
    for (const uri of new Set(mentions.map((mention) => mention.uri ?? ''))) {
      const artist = this.#artists.get(uri);
      if (artist && this.#random.next() < SWAPPED)
        cast.set(uri, this.#random.pick(this.#casts[Number(isBand(artist))]));
    }
    return cast;
  }

  /** Writers differ in how they set titles off, if they do at all. */
  #wrappersFor({ language }: GoldDocument): Map<string, string> {
    if (this.#random.next() > RESTYLED) return new Map();
    const emphasis = language === 'markdown' ? ['**', '**', '__'] : [''];
    const quotes = this.#random.pick(['""', '""', '“”', '“”', "''", '‘’']);
    return new Map([
      ['SignalGroup', this.#random.pick([...emphasis, ...emphasis, '', quotes])],
      ['MusicalWork', this.#random.pick([quotes, quotes, quotes, '', '', this.#random.pick(emphasis)])],
    ]);
  }

  /** A surname stays a surname. */
  #renamed({ name, uri }: Part, artist: Entity, followsThe: boolean): Part {
    const isShort = !isBand(artist) && !name.includes(' ') && this.#artists.get(uri ?? '')?.label !== name;
    const full = followsThe ? artist.label.replace(/^The /, '') : artist.label;
    return { name: isShort ? full.replace(/.* /, '') : full, uri: artist.uri };
  }

  /** The artist who is named closest to a title, as recast. */
  #nearest({ mentions }: GoldDocument, { start }: GoldMention, cast: ReadonlyMap<string, Entity>): Entity | undefined {
    const [closest] = mentions
      .filter(({ uri }) => this.#artists.has(uri ?? ''))
      .sort((a, b) => Math.abs(a.start - start) - Math.abs(b.start - start));
    return cast.get(closest?.uri ?? '') ?? this.#artists.get(closest?.uri ?? '');
  }

  #retitled(part: Part, type: MusicType, artist: Entity | undefined, cast: ReadonlyMap<string, Entity>): Part {
    const isRecast = [...cast.values()].some((other) => other === artist);
    // A standard is played by anyone, but an album goes with its artist.
    if (this.#random.next() > SWAPPED && !(isRecast && part.uri && type === 'SignalGroup')) return part;
    const own = (artist ? this.#catalogue.related(artist) : []).filter(
      (entity) => hasPlainName(entity) && entity.types.includes(`mo:${type}`),
    );
    if (type === 'SignalGroup' && own.some(isAlbum) && this.#random.next() < HELD[type])
      return partOf(this.#random.pick(own.filter(isAlbum)));
    if (type === 'MusicalWork' && own.length > 0 && this.#random.next() < HELD[type])
      return partOf(this.#random.pick(own));
    const isNamesake = artist && this.#random.next() < NAMESAKES;
    const namesake = this.#random.pick(this.#records);
    if (isNamesake && !this.#catalogue.related(namesake).includes(artist)) return { name: namesake.label, uri: null };
    return { name: this.#random.pick(this.#absentTitles), uri: null };
  }
}
