import { type EntityMention, MOST_CANDIDATES, type Span } from '../../../shared/src/annotation';
import { entityMentions, type GoldDocument, type GoldMention } from '../knowledge/gold';
import type { Annotator } from '../pipeline/annotator';
import { Identity } from './identity';
import { matchUp, overlaps, type Pairing, sameEntity, type Score, scoreAll } from './scoring';

export interface Share {
  readonly count: number;
  readonly of: number;
}

export interface Mistake extends Span {
  readonly kind: 'missed' | 'spurious' | 'wrong link' | 'not linked' | 'not in the index' | 'linked NIL';
  readonly document: GoldDocument;
  readonly expected?: string | null;
  readonly found?: string | null;
  readonly confidence?: number;
}

export interface Evaluation {
  readonly documents: number;
  readonly mentions: number;
  readonly scores: Record<string, Score>;
  /** Of the gold links: those whose entity the index holds, and describes. */
  readonly held: Share;
  readonly described: Share;
  /** Of those held: how many have their entity among the candidates for the gold span. */
  readonly candidateRecall: Share;
  /** Of the links with a confidence of 0.9 or more: how many are right. */
  readonly confident: Share;
  readonly mistakes: readonly Mistake[];
}

export interface EvaluationOptions {
  /** Another system's mentions for each document, to be scored in place of the annotator's. */
  readonly predictions?: readonly (readonly GoldMention[])[];
  readonly sameAs?: readonly (readonly [string, string])[];
  readonly givenSpans?: boolean;
}

function shareOf<Item>(items: readonly Item[], holds: (item: Item) => unknown): Share {
  return { count: items.filter(holds).length, of: items.length };
}

function mistakesIn(document: GoldDocument, pairing: Pairing, identity: Identity): Mistake[] {
  const pairs = matchUp(pairing, overlaps);
  const matched = new Set(pairs.values());
  const wrong = pairing.gold.flatMap((gold): Mistake[] => {
    const found = pairs.get(gold);
    const place = { document, start: gold.start, end: gold.end, expected: gold.uri };
    if (!found) return [{ ...place, kind: 'missed' }];
    if (gold.uri === undefined || sameEntity(identity)(gold, found)) return [];
    const kind = !gold.uri
      ? 'linked NIL'
      : found.uri
        ? 'wrong link'
        : identity.isHeld(gold.uri)
          ? 'not linked'
          : 'not in the index';
    return [{ ...place, kind, found: found.uri, confidence: found.confidence }];
  });
  const spurious = pairing.predicted.filter((mention) => !matched.has(mention));
  return [
    ...wrong,
    ...spurious.map(({ start, end, uri, confidence }): Mistake => ({
      kind: 'spurious',
      document,
      start,
      end,
      found: uri,
      confidence,
    })),
  ].sort((a, b) => a.start - b.start);
}

/** Scores an annotator, or another system's predictions, against gold documents. */
export async function evaluate(
  documents: readonly GoldDocument[],
  annotator: Annotator,
  options: EvaluationOptions = {},
): Promise<Evaluation> {
  const pairings: Pairing[] = [];
  const goldLinks: { uri: string; candidates: string[] }[] = [];
  for (const [i, document] of documents.entries()) {
    const gold = entityMentions(document);
    const given = (await annotator.annotate(document, { spans: gold, candidates: MOST_CANDIDATES })) as EntityMention[];
    const mentions = options.predictions?.[i] ?? (options.givenSpans ? given : await annotator.annotate(document));
    pairings.push({ gold, predicted: entityMentions({ text: '', mentions: [...mentions] }) });
    for (const { start, end, uri } of gold) {
      const candidates = given.find((mention) => mention.start === start && mention.end === end)?.candidates ?? [];
      if (uri) goldLinks.push({ uri, candidates: candidates.map((candidate) => candidate.uri) });
    }
  }
  const uris = pairings.flatMap(({ gold, predicted }) => [...gold, ...predicted].flatMap(({ uri }) => uri ?? []));
  const identity = await Identity.of(uris, options.sameAs ?? [], annotator.indexes);
  const sure = pairings.flatMap(({ gold, predicted }) =>
    predicted.filter(({ uri, confidence = 0 }) => uri && confidence >= 0.9).map((mention) => ({ mention, gold })),
  );
  return {
    documents: documents.length,
    mentions: pairings.reduce((sum, { gold }) => sum + gold.length, 0),
    scores: scoreAll(pairings, identity),
    held: shareOf(goldLinks, ({ uri }) => identity.isHeld(uri)),
    described: shareOf(goldLinks, ({ uri }) => identity.isDescribed(uri)),
    candidateRecall: shareOf(
      goldLinks.filter(({ uri }) => identity.isHeld(uri)),
      ({ uri, candidates }) => candidates.some((other) => identity.same(uri, other)),
    ),
    confident: shareOf(sure, ({ mention, gold }) =>
      gold.some((other) => overlaps(other, mention) && sameEntity(identity)(other, mention)),
    ),
    mistakes: pairings.flatMap((pairing, i) => mistakesIn(documents[i], pairing, identity)),
  };
}
