/** Sorts in place, stably. The built-in sort takes a kilobyte and many steps to start, which a few items do not repay. */
export function sortSmall<Item>(items: Item[], compare: (a: Item, b: Item) => number): Item[] {
  if (items.length > 16) return items.sort(compare);
  for (let i = 1; i < items.length; i++) {
    const item = items[i];
    let at = i;
    for (; at > 0 && compare(items[at - 1], item) > 0; at--) items[at] = items[at - 1];
    items[at] = item;
  }
  return items;
}
