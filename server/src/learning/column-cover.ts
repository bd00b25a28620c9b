/**
 * Greedy set cover: few of the sets that together hold every item. The earlier set wins a tie, and the order of the
 * items does not matter.
 */
export function greedyCover<Name>(sets: ReadonlyMap<Name, readonly number[]>): Name[] {
  const itemsOf = (names: readonly Name[]): Set<number> => new Set(names.flatMap((name) => sets.get(name) ?? []));
  const open = itemsOf([...sets.keys()]);
  const total = open.size;
  let chosen: Name[] = [];
  while (open.size > 0) {
    const [best] = [...sets]
      .map(([name, items]) => ({ name, gain: items.filter((item) => open.has(item)) }))
      .sort((a, b) => b.gain.length - a.gain.length);
    chosen.push(best.name);
    for (const item of best.gain) open.delete(item);
  }
  // Later choices may together have made an earlier one needless.
  for (const name of chosen.toReversed()) {
    const others = chosen.filter((other) => other !== name);
    if (itemsOf(others).size === total) chosen = others;
  }
  return chosen;
}
