/** Numbers items from 0, in the order in which they are first asked about. */
export const numberIn = <Item>(numbers: Map<Item, number>, item: Item): number =>
  numbers.get(item) ?? numbers.set(item, numbers.size).size - 1;
