import type { EntityMention, Mention, RankedEntity } from '../../../shared/src/annotation';
import type { Entity } from '../knowledge/entity';
import { Casing, casingOf } from '../knowledge/keys';
import type { TypeScheme } from '../knowledge/type-scheme';
import type { Decision, ScoredEntity, Spot } from '../link/linker';
import { clusterNils } from '../link/nil-clusters';
import { placeOfBlock, type Prose } from '../text/blocks';
import { TitleCue } from '../text/title-cues';
import type { Spotted } from './spotter';

const round = (value: number): number => Math.round(value * 1000) / 1000;

export function rankedEntity({ entity: { uri, label, description }, score }: ScoredEntity): RankedEntity {
  return { uri, label, description: description || undefined, score: round(score) };
}

/** For each closing mark, a name that has opened its pair and not closed it. */
const UNCLOSED = new Map([
  [')', /\([^)]*$/],
  [']', /\[[^\]]*$/],
  ['”', /“[^”]*$/],
  ['"', /^[^"]*"[^"]*$/],
]);

/** A label's closing mark belongs to the mention when the text has it: "Apple Inc.", "Help!", "Sunn O)))". */
function closingMark(text: string, end: number, { label }: Entity, name: string): number {
  const mark = text[end];
  const unclosed = UNCLOSED.get(mark);
  if (unclosed) return Number(unclosed.test(name));
  if (mark !== '!' && mark !== '?' && mark !== '.') return 0;
  const endsSentence = mark === '.' && /^\s*(?:$|\p{Lu})/u.test(text.slice(end + 1, end + 4));
  return !endsSentence && label.replace(/ \(.*\)$/, '').endsWith(text.slice(end - 2, end + 1)) ? 1 : 0;
}

/** One block's mentions, and for each of its entity mentions what the linker was given and what it decided. */
interface Part {
  readonly mentions: Mention[];
  readonly named: { mention: EntityMention; spot: Spot; decision: Decision }[];
}

/** The result for one version of a document. A block's mentions are made when they are first asked for. */
export class Analysis {
  readonly #spotted: readonly Spotted[];
  readonly #decisions: readonly (readonly Decision[])[];
  readonly #scheme: TypeScheme;
  readonly #isGiven: boolean;
  readonly #parts = new Map<number, Part>();
  readonly #decisionOf = new Map<Mention, Decision>();
  #mentions: Mention[] | undefined;

  /** `spotted` and `decisions` are by block. With `isGiven`, no mention is left out for its type. */
  constructor(
    readonly text: string,
    readonly prose: Prose,
    spotted: readonly Spotted[],
    decisions: readonly (readonly Decision[])[],
    scheme: TypeScheme,
    isGiven: boolean,
  ) {
    this.#spotted = spotted;
    this.#decisions = decisions;
    this.#scheme = scheme;
    this.#isGiven = isGiven;
  }

  /** In text order, and never overlapping unless they were given so. */
  get mentions(): Mention[] {
    if (this.#mentions) return this.#mentions;
    const mentions: Mention[] = [];
    const nils: Part['named'] = [];
    for (let block = 0; block < this.#spotted.length; block++) {
      const part = this.#part(block);
      for (const mention of part.mentions) mentions.push(mention);
      for (const named of part.named) if (named.mention.uri === null) nils.push(named);
    }
    clusterNils(
      nils.map(({ spot }) => spot),
      this.#scheme,
    ).forEach((id, i) => (nils[i].mention.nil = id));
    return (this.#mentions = mentions);
  }

  /** What the linker was given for each entity mention, in their order. */
  get spots(): Spot[] {
    return this.#spotted.flatMap((_, block) => this.#part(block).named.map(({ spot }) => spot));
  }

  /** The mention that holds an offset, or ends at it. */
  mentionAt(offset: number): Mention | undefined {
    return this.mentions.length > 0 ? this.glanceAt(offset) : undefined;
  }

  /** Like `mentionAt`, but it reads only one block, so a NIL may still lack its id. */
  glanceAt(offset: number): Mention | undefined {
    const block = placeOfBlock(this.prose, offset);
    // A long paragraph is cut into blocks that touch.
    return [block, block - 1]
      .flatMap((at) => (at < 0 ? [] : this.#part(at).mentions.toReversed()))
      .find(({ start, end }) => start <= offset && offset <= end);
  }

  /** The best candidates of one of this analysis's mentions, the link first. */
  candidates(mention: Mention, limit: number): RankedEntity[] {
    return this.#decision(mention)?.ranked.slice(0, limit).map(rankedEntity) ?? [];
  }

  reasons(mention: Mention): string[] {
    return this.#decision(mention)?.explain() ?? [];
  }

  #decision(wanted: Mention): Decision | undefined {
    if (wanted.kind === 'entity' && !this.#decisionOf.has(wanted)) {
      for (const { named } of this.#parts.values())
        for (const { mention, decision } of named) this.#decisionOf.set(mention, decision);
    }
    return this.#decisionOf.get(wanted);
  }

  #part(block: number): Part {
    const known = this.#parts.get(block);
    if (known) return known;
    const part: Part = { mentions: [], named: [] };
    const { spots, values } = this.#spotted[block];
    const offset = this.prose.blocks[block].start;
    let next = 0;
    const addValuesBefore = (limit: number): void => {
      for (; next < values.length && values[next].start < limit; next++) {
        const { kind, value } = values[next];
        const start = offset + values[next].start;
        const end = offset + values[next].end;
        part.mentions.push({ start, end, text: this.text.slice(start, end), kind, value });
      }
    };
    this.#decisions[block].forEach((decision, i) => {
      if (decision.outcome === 'drop') return;
      const mention = this.#entityMention(spots[i], decision, offset);
      if (!this.#isGiven && !this.#scheme.keeps(mention.type)) return;
      addValuesBefore(spots[i].start);
      part.mentions.push(mention);
      part.named.push({ mention, spot: spots[i], decision });
    });
    addValuesBefore(Infinity);
    this.#parts.set(block, part);
    return part;
  }

  #entityMention(
    spot: Spot,
    { outcome, ranked, confidence, type: inherited }: Decision,
    offset: number,
  ): EntityMention {
    const entity = outcome === 'link' ? ranked[0].entity : undefined;
    const start = offset + spot.start;
    // A title in quotation marks is spelt as its namesake is, even if it is not linked to it.
    const bearer =
      entity ??
      (spot.cues & TitleCue.SetOff ? ranked.find((one) => one.entity.label === `${spot.text}!`)?.entity : undefined);
    const end =
      offset + spot.end + (bearer && !this.#isGiven ? closingMark(this.text, offset + spot.end, bearer, spot.text) : 0);
    const text = this.text.slice(start, end);
    // The tagger knows names, and would only guess at a term or an acronym of the user's own.
    const isTerm =
      spot.isOwn &&
      this.#scheme.keeps('Other') &&
      (spot.words.length === 1 || casingOf(spot.words) !== Casing.Capitalised);
    const { type, types } = this.#scheme.describe(
      entity,
      inherited ?? (isTerm ? 'Other' : this.#scheme.keptType(spot)),
      spot.typeScores[spot.label],
    );
    if (!entity) return { start, end, text, kind: 'entity', type, types, uri: null, nil: '' };
    const mention: EntityMention = {
      start,
      end,
      text,
      kind: 'entity',
      type,
      types,
      uri: entity.uri,
      label: entity.label,
      confidence: round(confidence),
    };
    if (entity.description !== '') mention.description = entity.description;
    if (entity.sameAs.length > 0) mention.sameAs = entity.sameAs.slice();
    return mention;
  }
}
