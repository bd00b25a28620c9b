import type { EntityMention, Mention, RankedEntity, Span } from '../../../shared/src/annotation';
import type { Entity } from '../knowledge/entity';
import type { TypeScheme } from '../knowledge/type-scheme';
import type { Decision, ScoredEntity, Spot } from '../link/linker';
import { clusterNils } from '../link/nil-clusters';
import type { Prose } from '../text/blocks';
import { TitleCue } from '../text/title-cues';
import type { Spotted } from './spotter';

const round = (value: number): number => Math.round(value * 1000) / 1000;

export function rankedEntity({ entity: { uri, label, description }, score }: ScoredEntity): RankedEntity {
  return { uri, label, description: description || undefined, score: round(score) };
}

/** A label's closing mark belongs to the mention when the text has it: "Apple Inc.", "Help!", "Sunn O)))". */
function closingMark(text: string, end: number, { label }: Entity, name: string): number {
  const mark = text[end];
  if (mark === ')') return Number(/\([^)]*$/.test(name));
  if (mark !== '!' && mark !== '?' && mark !== '.') return 0;
  const endsSentence = mark === '.' && /^\s*(?:$|\p{Lu})/u.test(text.slice(end + 1, end + 4));
  return !endsSentence && label.replace(/ \(.*\)$/, '').endsWith(text.slice(end - 2, end + 1)) ? 1 : 0;
}

/** The result for one version of a document. */
export class Analysis {
  /** In text order, and never overlapping unless they were given so. */
  readonly mentions: Mention[] = [];
  /** What the linker was given for each entity mention, in their order. */
  readonly spots: Spot[] = [];
  readonly #decisions: (Decision | undefined)[] = [];
  readonly #scheme: TypeScheme;

  /** `decisions` has one for each spot of each block. With `isGiven`, no mention is left out for its type. */
  constructor(
    readonly text: string,
    readonly prose: Prose,
    spotted: readonly Spotted[],
    decisions: readonly Decision[],
    scheme: TypeScheme,
    isGiven: boolean,
  ) {
    this.#scheme = scheme;
    const nils: { mention: EntityMention; spot: Spot }[] = [];
    let next = 0;
    spotted.forEach(({ spots, values }, block) => {
      const offset = prose.blocks[block].start;
      let value = 0;
      const addValuesBefore = (limit: number): void => {
        for (; value < values.length && values[value].start < limit; value++) {
          const [start, end] = [offset + values[value].start, offset + values[value].end];
          this.#add(
            { start, end, text: text.slice(start, end), kind: values[value].kind, value: values[value].value },
            undefined,
          );
        }
      };
      for (const spot of spots) {
        const decision = decisions[next++];
        if (decision.outcome === 'drop') continue;
        const mention = this.#entityMention(spot, decision, offset, isGiven);
        if (!isGiven && !scheme.keeps(mention.type)) continue;
        addValuesBefore(spot.start);
        this.#add(mention, decision);
        this.spots.push(spot);
        if (mention.uri === null) nils.push({ mention, spot });
      }
      addValuesBefore(Infinity);
    });
    clusterNils(
      nils.map(({ spot }) => spot),
      scheme,
    ).forEach((id, i) => (nils[i].mention.nil = id));
  }

  /** The mention that holds an offset, or ends at it. */
  mentionAt(offset: number): Mention | undefined {
    const mention = this.mentions[this.#lastStartingBy(offset)] as Mention | undefined;
    return mention && offset <= mention.end ? mention : undefined;
  }

  /** The best candidates of one of this analysis's mentions, the link first. */
  candidates(mention: Span, limit: number): RankedEntity[] {
    return this.#decisionOf(mention)?.ranked.slice(0, limit).map(rankedEntity) ?? [];
  }

  reasons(mention: Span): string[] {
    return this.#decisionOf(mention)?.explain() ?? [];
  }

  #decisionOf({ start, end }: Span): Decision | undefined {
    let at = this.#lastStartingBy(start);
    while (at > 0 && this.mentions[at].end !== end && this.mentions[at - 1].start === start) at--;
    return this.#decisions[at];
  }

  #lastStartingBy(offset: number): number {
    let [low, high] = [0, this.mentions.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.mentions[middle].start <= offset) low = middle + 1;
      else high = middle;
    }
    return low - 1;
  }

  #add(mention: Mention, decision: Decision | undefined): void {
    this.mentions.push(mention);
    this.#decisions.push(decision);
  }

  #entityMention(
    spot: Spot,
    { outcome, ranked, confidence, type: inherited }: Decision,
    offset: number,
    isGiven: boolean,
  ): EntityMention {
    const entity = outcome === 'link' ? ranked[0].entity : undefined;
    const start = offset + spot.start;
    // A title in quotation marks is spelt as its namesake is, even if it is not linked to it.
    const bearer =
      entity ??
      (spot.cues & TitleCue.SetOff ? ranked.find((one) => one.entity.label === `${spot.text}!`)?.entity : undefined);
    const end =
      offset + spot.end + (bearer && !isGiven ? closingMark(this.text, offset + spot.end, bearer, spot.text) : 0);
    const text = this.text.slice(start, end);
    const { type, types } = this.#scheme.describe(
      entity,
      inherited ?? this.#scheme.keptType(spot),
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
