// Mends the faults that need no judgement.
import { isFitName } from './names';
import { knownTitles } from './rules';
import { byTitle, type CoreRow, type Tables, todaysTitle } from './tables';

/** One row for each entity. The row under today's title is kept, and gains the names and relations of the others. */
function foldRows({ core, former }: Tables): CoreRow[] {
  const rows = new Map<string, CoreRow>();
  for (const row of core.toSorted((a, b) => Number(former.has(a.title)) - Number(former.has(b.title)))) {
    const title = todaysTitle(row.title, former);
    const kept = rows.get(title) ?? { ...row, title };
    rows.set(title, {
      ...kept,
      names: [...kept.names, ...row.names],
      related: [...kept.related, ...row.related],
      fame: Math.max(kept.fame, row.fame),
    });
  }
  return [...rows.values()];
}

export function repair(tables: Tables): Tables {
  const { tail, former } = tables;
  const known = knownTitles(tables);
  const core = foldRows(tables).map((row): CoreRow => {
    const others = (list: string[]): string[] => [...new Set(list)].filter((item) => item !== row.title);
    return {
      ...row,
      names: others(row.names.map((name) => name.trim().normalize())).filter((name) => isFitName(name, row.title)),
      related: others(row.related.map((title) => todaysTitle(title.trim(), former))).filter((title) =>
        known.has(title),
      ),
    };
  });
  return {
    core: core.sort((a, b) => a.file.localeCompare(b.file) || byTitle(a, b)),
    tail,
    former: new Map([...former.keys()].sort().map((old) => [old, todaysTitle(old, former)])),
  };
}
