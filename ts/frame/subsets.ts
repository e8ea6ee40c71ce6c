/** Every choice of `size` items, each in the items' own order. */
export function subsets<Item>(items: readonly Item[], size: number): Item[][] {
  const found: Item[][] = [];
  const extend = (chosen: Item[], from: number): void => {
    if (chosen.length === size) found.push(chosen);
    else for (let at = from; at < items.length; at++) extend([...chosen, items[at]], at + 1);
  };
  extend([], 0);
  return found;
}
