import { casingOf } from '../knowledge/keys';
import type { Lexicon } from '../model/lexicon';
import type { Features } from '../model/network';
import { BLOCK_KINDS } from '../text/blocks';
import { mix } from '../text/hash';
import { Gap, type Token, wordsBetween } from '../text/tokens';
import { hasCapital, Shape } from '../text/words';
import type { Passage } from './passage';
import type { TokenSpan } from './spans';
import { EDGE, factsOf, type WordFacts } from './word-facts';

// Trained weights depend on these numbers: add to the end only.
enum Feature {
  Domain,
  Setting,
  Pattern,
  FirstWord,
  LastWord,
  OnlyWord,
  FirstCluster,
  LastCluster,
  FirstKind,
  LastKind,
  FirstName,
  LastName,
  Ending,
  Inner,
  Before,
  BeforeCluster,
  BeforeKind,
  SecondBefore,
  After,
  AfterCluster,
  AfterKind,
  SecondAfter,
  Around,
  Match,
  MatchType,
  MatchShare,
  Covered,
  Rarest,
  Foreign,
  LowerCluster,
  Beside,
  Joint,
}

function opensSentence(tokens: readonly Token[], i: number): number {
  const before = i > 0 ? tokens[i - 1].word : undefined;
  if (!before || /^[.!?]/.test(before.text)) return 1;
  if (before.folded === '')
    return /^[:"“‘'•*|—–\ufffc]/.test(before.text) || tokens[i - 1].gap & Gap.Line || i === 1
      ? 2
      : tokens[i].gap & Gap.Line
        ? 3
        : 0;
  return tokens[i].gap & Gap.Line ? 3 : 0;
}

const level = (value: number, step: number): number => Math.ceil(value / step);

/** Describes the spans of a passage to the tagger. */
export class SpanDescriber {
  readonly #lexicon: Lexicon;
  #passage: Passage = { text: '', kind: 'paragraph', tokens: [], matches: [] };
  #facts: WordFacts[] = [];
  #setting = 0;
  #style = 0;
  #foreignness = 0;

  constructor(lexicon: Lexicon) {
    this.#lexicon = lexicon;
  }

  /** From 0 when the passage is plainly English to 3 when it plainly is not. */
  get foreignness(): number {
    return this.#foreignness;
  }

  /** Turns to a passage, and notes whether it is in title case or in another language. */
  read(passage: Passage): void {
    this.#passage = passage;
    let [lower, capitalised, upper, english, strange] = [0, 0, 0, 0, 0];
    this.#facts = passage.tokens.map(({ word }, i) => {
      const facts = (word.memo ??= factsOf(word, this.#lexicon)) as WordFacts;
      if (word.shape === Shape.Lower) {
        if (word.folded.length > 3) lower++;
        if (!facts.isEnglish) strange++;
        else if (word.folded.length > 2) english++;
      } else if (word.shape === Shape.Upper) upper += word.folded.length > 1 && facts.commonness > 1 ? 1 : 0;
      else if (i > 0 && facts.commonness > 1 && hasCapital(word)) capitalised++;
      return facts;
    });
    this.#style = upper > lower + capitalised ? 3 : lower > 0 ? 0 : capitalised > 1 ? 2 : 1;
    this.#foreignness =
      strange < 3 ? 0 : Math.max(0, Math.min(3, Math.floor((strange / (strange + english + 1)) * 6) - 1));
    this.#setting = mix(BLOCK_KINDS.indexOf(passage.kind) * 4 + this.#style, Math.min(3, passage.tokens.length >> 2));
  }

  describe({ first, last, name }: TokenSpan, domain: number, out: Features): void {
    const { tokens } = this.#passage;
    const facts = this.#facts;
    const at = (i: number): WordFacts => (i >= 0 && i < facts.length ? facts[i] : EDGE);
    const [head, tail, before, after] = [facts[first], facts[last], at(first - 1), at(last + 1)];
    const opening = opensSentence(tokens, first);
    const size = Math.min(4, last - first);
    const single = Number(size === 0);
    // A capital means less where every word, or every first word, has one.
    const excuse = this.#style > 1 ? this.#style + 2 : Math.min(opening, 2);
    const gaps = tokens[first].gap * 8 + (last + 1 < tokens.length ? tokens[last + 1].gap : 7);

    out.length = 0;
    out.choice(Feature.Domain, domain);
    out.choice(Feature.Setting, mix(this.#setting, opening * 2 + single));
    out.choice(Feature.Around, gaps);
    if (this.#foreignness > 0) out.choice(Feature.Foreign, this.#foreignness * 2 + single);

    let pattern = size;
    let rarest = 3;
    for (let i = first; i <= last; i++) {
      if (i - first < 3 || i === last) pattern = mix(pattern, facts[i].roughKind);
      rarest = Math.min(rarest, facts[i].commonness);
      if (i > first && tokens[i].gap & (Gap.Line | Gap.Emphasis)) out.choice(Feature.Inner, tokens[i].gap);
      if (i > first && i < last && i - first < 6)
        out.choice(Feature.Inner, hasCapital(tokens[i].word) ? facts[i].cluster : facts[i].identity);
    }
    out.choice(Feature.Pattern, pattern);
    out.choice(Feature.Rarest, mix(rarest * 8 + size, excuse));
    out.choice(Feature.FirstKind, mix(head.kind, excuse * 2 + single));
    out.choice(Feature.FirstCluster, head.cluster + single);
    out.choice(Feature.FirstName, head.name + single);
    out.choice(Feature.LowerCluster, tail.lowerCluster * 2 + single);
    out.choice(Feature.Ending, tail.ending);
    if (single) out.choice(Feature.OnlyWord, head.identity);
    else {
      out.choice(Feature.FirstWord, head.identity);
      out.choice(Feature.LastWord, tail.identity);
      out.choice(Feature.LastCluster, tail.cluster);
      out.choice(Feature.LastKind, tail.kind);
      out.choice(Feature.LastName, tail.name);
    }

    out.choice(Feature.Before, before.identity);
    out.choice(Feature.BeforeCluster, before.cluster);
    out.choice(Feature.BeforeKind, mix(before.roughKind, first > 0 ? opensSentence(tokens, first - 1) : 0));
    out.choice(Feature.SecondBefore, at(first - 2).cluster);
    out.choice(Feature.After, after.identity);
    out.choice(Feature.AfterCluster, after.cluster);
    out.choice(Feature.AfterKind, mix(after.roughKind, at(last + 2).roughKind));
    out.choice(Feature.SecondAfter, at(last + 2).cluster);
    // In a list, the name two tokens away is usually of the same type.
    for (const i of [first - 2, last + 2]) {
      if (i >= 0 && i < tokens.length && hasCapital(tokens[i].word)) out.choice(Feature.Beside, facts[i].name);
    }

    const fame = name ? level(name.popularity + 1, 24) : -1;
    if (name) {
      const fits = Number(name.hasCasing(casingOf(wordsBetween(tokens, first, last))));
      out.choice(Feature.Match, mix(name.ways & 0x11333, fits * 8 + size));
      out.choice(Feature.MatchType, mix(name.type * 4 + fits * 2 + single, fame));
      // "Macy's" or "Marks & Spencer" is one name where an index knows it, and otherwise seldom.
      const joint = tokens.slice(first + 1, last + 1).find(({ word }) => !hasCapital(word))?.word;
      if (joint)
        out.choice(
          Feature.Joint,
          mix(
            joint.hash,
            Math.sign(fame - 1) * 4 +
              (tail.kind === joint.hash ? 1 + Math.sign(tokens.at(last + 1)?.word.topic ?? 0) : 0),
          ),
        );
      if (name.linkShare >= 0) out.choice(Feature.MatchShare, level(Math.sqrt(name.linkShare), 0.15) * 2 + single);
    }
    out.choice(Feature.Match, mix(fame, rarest * 8 + size));
    this.#describeOverlaps(first, last, out);
  }

  /** The best-known name that reaches beyond the span on each side. */
  #describeOverlaps(first: number, last: number, out: Features): void {
    const { matches, tokens } = this.#passage;
    let [left, right] = [-1, -1];
    for (const match of matches) {
      if (match.first > last) break;
      if (match.last < first || match.name.popularity < 0) continue;
      const worth =
        level(match.name.popularity, 50) * 4 +
        Number(match.first <= first && match.last >= last) * 2 +
        Number(hasCapital(tokens[match.last].word));
      if (match.first < first) left = Math.max(left, worth);
      if (match.last > last) right = Math.max(right, worth);
    }
    if (left >= 0) out.choice(Feature.Covered, left * 2);
    if (right >= 0) out.choice(Feature.Covered, right * 2 + 1);
  }
}
