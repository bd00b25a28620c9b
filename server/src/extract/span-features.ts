import { casingOf, LONGEST_NAME } from '../knowledge/keys';
import type { Name } from '../knowledge/name';
import type { Lexicon } from '../model/lexicon';
import type { Features } from '../model/network';
import { BLOCK_KINDS } from '../text/blocks';
import { mix } from '../text/hash';
import { Gap, type Token, wordsBetween } from '../text/tokens';
import { hasCapital, Shape } from '../text/words';
import { firstMatchFrom, type Passage } from './passage';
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

const SENTENCE_ENDS = new Set('.!?');
const OPENING_MARKS = new Set(':"“‘\'•*|—–\ufffc');

/** 1 at the start of a sentence, 2 after a mark that may open one, 3 at the start of a line, and else 0. */
function opensSentence(tokens: readonly Token[], i: number): number {
  if (i === 0) return 1;
  const { word, gap } = tokens[i - 1];
  if (word.shape === Shape.Punctuation) {
    if (SENTENCE_ENDS.has(word.mark)) return 1;
    if (OPENING_MARKS.has(word.mark) || gap & Gap.Line || i === 1) return 2;
  }
  return tokens[i].gap & Gap.Line ? 3 : 0;
}

const level = (value: number, step: number): number => Math.ceil(value / step);
const sizeOf = (first: number, last: number): number => Math.min(4, last - first);
const fameOf = (name: Name): number => level(name.popularity + 1, 24);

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
    if (passage === this.#passage) return;
    this.#passage = passage;
    const { tokens } = passage;
    let lower = 0;
    let capitalised = 0;
    let upper = 0;
    let english = 0;
    let strange = 0;
    this.#facts = new Array<WordFacts>(tokens.length);
    for (let i = 0; i < tokens.length; i++) {
      const { word } = tokens[i];
      const facts = (this.#facts[i] = (word.memo ??= factsOf(word, this.#lexicon)) as WordFacts);
      if (word.shape === Shape.Lower) {
        if (word.folded.length > 3) lower++;
        if (!facts.isEnglish) strange++;
        else if (word.folded.length > 2) english++;
      } else if (word.shape === Shape.Upper) upper += word.folded.length > 1 && facts.commonness > 1 ? 1 : 0;
      else if (i > 0 && facts.commonness > 1 && hasCapital(word)) capitalised++;
    }
    this.#style = upper > lower + capitalised ? 3 : lower > 0 ? 0 : capitalised > 1 ? 2 : 1;
    this.#foreignness =
      strange < 3 ? 0 : Math.max(0, Math.min(3, Math.floor((strange / (strange + english + 1)) * 6) - 1));
    this.#setting = mix(BLOCK_KINDS.indexOf(passage.kind) * 4 + this.#style, Math.min(3, tokens.length >> 2));
  }

  describe({ first, last, name }: TokenSpan, domain: number, out: Features): void {
    let rarest = 3;
    for (let i = first; i <= last; i++) rarest = Math.min(rarest, this.#facts[i].commonness);
    const build = rarest * 8 + sizeOf(first, last);
    out.length = 0;
    out.choice(Feature.Domain, domain);
    this.#describeInside(first, last, build, out);
    this.#describeEdges(first, last, out);
    if (name) this.#describeMatch(first, last, name, out);
    out.choice(Feature.Match, mix(name ? fameOf(name) : -1, build));
    this.#describeOverlaps(first, last, out);
  }

  #factsAt(i: number): WordFacts {
    return i >= 0 && i < this.#facts.length ? this.#facts[i] : EDGE;
  }

  /** `build` stands for the span's size and its rarest word. */
  #describeInside(first: number, last: number, build: number, out: Features): void {
    const { tokens } = this.#passage;
    const facts = this.#facts;
    const head = facts[first];
    const tail = facts[last];
    const opening = opensSentence(tokens, first);
    const single = first === last ? 1 : 0;
    // A capital means less where every word, or every first word, has one.
    const excuse = this.#style > 1 ? this.#style + 2 : Math.min(opening, 2);
    out.choice(Feature.Setting, mix(this.#setting, opening * 2 + single));
    if (this.#foreignness > 0) out.choice(Feature.Foreign, this.#foreignness * 2 + single);

    let pattern = sizeOf(first, last);
    for (let i = first; i <= last; i++) {
      if (i - first < 3 || i === last) pattern = mix(pattern, facts[i].roughKind);
      // A given span may have any length, and the network takes only so many features.
      if (i > first && i - first < 2 * LONGEST_NAME && tokens[i].gap & (Gap.Line | Gap.Emphasis))
        out.choice(Feature.Inner, tokens[i].gap);
      if (i > first && i < last && i - first < 6)
        out.choice(Feature.Inner, hasCapital(tokens[i].word) ? facts[i].cluster : facts[i].identity);
    }
    out.choice(Feature.Pattern, pattern);
    out.choice(Feature.Rarest, mix(build, excuse));
    out.choice(Feature.FirstKind, mix(head.kind, excuse * 2 + single));
    out.choice(Feature.FirstCluster, (head.cluster + single) | 0);
    out.choice(Feature.FirstName, (head.name + single) | 0);
    out.choice(Feature.LowerCluster, tail.lowerCluster * 2 + single);
    out.choice(Feature.Ending, tail.ending);
    if (single) return out.choice(Feature.OnlyWord, head.identity);
    out.choice(Feature.FirstWord, head.identity);
    out.choice(Feature.LastWord, tail.identity);
    out.choice(Feature.LastCluster, tail.cluster);
    out.choice(Feature.LastKind, tail.kind);
    out.choice(Feature.LastName, tail.name);
  }

  #describeEdges(first: number, last: number, out: Features): void {
    const { tokens } = this.#passage;
    const before = this.#factsAt(first - 1);
    const secondBefore = this.#factsAt(first - 2);
    const after = this.#factsAt(last + 1);
    const secondAfter = this.#factsAt(last + 2);
    out.choice(Feature.Around, tokens[first].gap * 8 + (last + 1 < tokens.length ? tokens[last + 1].gap : 7));
    out.choice(Feature.Before, before.identity);
    out.choice(Feature.BeforeCluster, before.cluster);
    out.choice(Feature.BeforeKind, mix(before.roughKind, first > 0 ? opensSentence(tokens, first - 1) : 0));
    out.choice(Feature.SecondBefore, secondBefore.cluster);
    out.choice(Feature.After, after.identity);
    out.choice(Feature.AfterCluster, after.cluster);
    out.choice(Feature.AfterKind, mix(after.roughKind, secondAfter.roughKind));
    out.choice(Feature.SecondAfter, secondAfter.cluster);
    // In a list, the name two tokens away is usually of the same type.
    if (first >= 2 && hasCapital(tokens[first - 2].word)) out.choice(Feature.Beside, secondBefore.name);
    if (last + 2 < tokens.length && hasCapital(tokens[last + 2].word)) out.choice(Feature.Beside, secondAfter.name);
  }

  #describeMatch(first: number, last: number, name: Name, out: Features): void {
    const { tokens } = this.#passage;
    const single = first === last ? 1 : 0;
    const fame = fameOf(name);
    const fits = name.hasCasing(casingOf(wordsBetween(tokens, first, last))) ? 1 : 0;
    out.choice(Feature.Match, mix(name.ways & 0x11333, fits * 8 + sizeOf(first, last)));
    out.choice(Feature.MatchType, mix(name.type * 4 + fits * 2 + single, fame));
    if (name.linkShare >= 0) out.choice(Feature.MatchShare, level(Math.sqrt(name.linkShare), 0.15) * 2 + single);
    // "Macy's" or "Marks & Spencer" is one name where an index knows it, and otherwise seldom.
    let joint = first + 1;
    while (joint <= last && hasCapital(tokens[joint].word)) joint++;
    if (joint > last) return;
    const { hash } = tokens[joint].word;
    const ending = this.#facts[last].kind === hash ? 1 + Math.sign(tokens.at(last + 1)?.word.topic ?? 0) : 0;
    out.choice(Feature.Joint, mix(hash, Math.sign(fame - 1) * 4 + ending));
  }

  /** The best-known name that reaches beyond the span on each side. */
  #describeOverlaps(first: number, last: number, out: Features): void {
    const { matches, tokens } = this.#passage;
    let left = -1;
    let right = -1;
    // Twice the words of the longest name leaves room for its punctuation.
    for (let i = firstMatchFrom(matches, first - 2 * LONGEST_NAME); i < matches.length; i++) {
      const match = matches[i];
      if (match.first > last) break;
      if (match.last < first || match.name.popularity < 0) continue;
      const worth =
        level(match.name.popularity, 50) * 4 +
        (match.first <= first && match.last >= last ? 2 : 0) +
        (hasCapital(tokens[match.last].word) ? 1 : 0);
      if (match.first < first) left = Math.max(left, worth);
      if (match.last > last) right = Math.max(right, worth);
    }
    if (left >= 0) out.choice(Feature.Covered, left * 2);
    if (right >= 0) out.choice(Feature.Covered, right * 2 + 1);
  }
}
