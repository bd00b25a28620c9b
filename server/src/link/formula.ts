import leven from 'leven';

/** The paper's `L`: one less the share of the longer string that must be edited. Both strings are folded. */
export function similarity(a: string, b: string): number {
  return a === b ? 1 : 1 - leven(a, b) / Math.max(a.length, b.length);
}

function nearest(mention: string, names: readonly string[]): number {
  return names.reduce((best, name) => Math.max(best, similarity(mention, name)), 0);
}

export interface FormulaInput {
  readonly title: string;
  readonly redirects: readonly string[];
  readonly disambiguations: readonly string[];
  readonly pageRank: number;
}

/** Formula 1. A list that is empty gives its weight to the other, and the title stands alone without both. */
export function formula1(mention: string, { title, redirects, disambiguations, pageRank }: FormulaInput): number {
  const lists = [redirects, disambiguations].filter(({ length }) => length > 0);
  const weights = [[21], [16, 5], [16, 4, 1]][lists.length];
  return [[title], ...lists].reduce((sum, names, i) => sum + (weights[i] / 21) * nearest(mention, names), 0) * pageRank;
}
