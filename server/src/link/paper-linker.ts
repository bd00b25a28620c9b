import { splitTitle } from '../knowledge/entity';
import type { Indexes } from '../knowledge/indexes';
import { nameKey, wordKey } from '../knowledge/keys';
import { Cache } from '../text/cache';
import { foldName, joinFolded } from '../text/tokens';
import { formula1 } from './formula';
import type { Decider, Decision, Linker, ScoredEntity, Spot, SpottedBlock } from './linker';
import { byScore } from './ranking';
import { overrule, ruledEntities } from './rulings';

const KEPT = 30;

const foldTitle = (title: string): string => foldName(title.endsWith(')') ? splitTitle(title).name : title);
const keysOf = ({ key, words }: Spot): number[] => [
  key,
  ...words.filter(({ topic }) => topic !== 0).flatMap((word) => [wordKey(word), nameKey([word])]),
];

function decisionOf(ranked: readonly ScoredEntity[], minConfidence = 0): Decision {
  if (ranked.length === 0)
    return { outcome: 'nil', confidence: 0, ranked, explain: () => ['No name in the index has its words.'] };
  const confidence = ranked[0].score / (ranked.reduce((sum, { score }) => sum + score, 0) || 1);
  return {
    outcome: confidence < minConfidence ? 'nil' : 'link',
    confidence,
    ranked,
    explain: () => ['It has the highest product of string similarity and PageRank (formula 1).'],
  };
}

/** The paper's linker: every entity with the whole name or one of its words, ranked by formula 1, without context or pruning. */
export class PaperLinker implements Linker<Decision[]> {
  readonly #indexes: Indexes;
  readonly #decisions = new Cache<number, Decision>(5000);
  readonly #minConfidence: number | undefined;

  constructor(indexes: Indexes, minConfidence?: number) {
    this.#minConfidence = minConfidence;
    this.#indexes = indexes;
  }

  async draft(blocks: readonly SpottedBlock[]): Promise<Decision[][]> {
    const spots = blocks.flatMap((block) => block.spots);
    const decisions = new Map(spots.map(({ key }) => [key, this.#decisions.get(key)]));
    const fresh = [...new Map(spots.filter(({ key }) => !decisions.get(key)).map((spot) => [spot.key, spot])).values()];
    const names = await this.#indexes.lookUp(fresh.flatMap(keysOf));
    let next = 0;
    const inText = await this.#indexes.searchText(
      fresh.map(({ words }) => joinFolded(words)),
      KEPT,
    );
    const refs = fresh.map((spot, i) => [
      ...new Set(
        keysOf(spot)
          .flatMap(() => names[next++].senses())
          .concat(inText[i])
          .map(({ ref }) => ref),
      ),
    ]);
    const all = [...new Set(refs.flat())];
    const [entities, columns, ruled] = await Promise.all([
      this.#indexes.entities(all),
      this.#indexes.columns(all),
      ruledEntities(spots, this.#indexes),
    ]);

    fresh.forEach((spot, i) => {
      const mention = joinFolded(spot.words);
      const scored = refs[i]
        .flatMap((ref) => entities.get(ref) ?? [])
        .map((entity) => {
          const column = (name: string): string[] => columns.get(entity.ref)?.[name]?.map(foldTitle) ?? [];
          const [redirects, disambiguations] = [column('dbo:wikiPageRedirects'), column('dbo:wikiPageDisambiguates')];
          return {
            entity,
            score: formula1(mention, {
              title: foldTitle(entity.label),
              redirects,
              disambiguations,
              pageRank: entity.pageRank,
            }),
          };
        });
      const ranked = scored
        .sort(byScore)
        .slice(0, KEPT)
        .filter(({ entity }, at, list) => list.findIndex((other) => other.entity.uri === entity.uri) === at);
      decisions.set(spot.key, this.#decisions.set(spot.key, decisionOf(ranked, this.#minConfidence)));
    });
    return blocks.map((block) =>
      block.spots.map((spot) => {
        const decision = decisions.get(spot.key) ?? decisionOf([]);
        return spot.ruling ? overrule(decision, spot.ruling, ruled.get(spot)) : decision;
      }),
    );
  }

  decider(): Decider<Decision[]> {
    return { decide: async (drafts) => drafts };
  }
}
