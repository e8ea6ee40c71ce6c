/** Which items have been joined, directly or through others. */
export class DisjointSets<Item> {
  readonly #parents = new Map<Item, Item>();

  root(item: Item): Item {
    let root = item;
    while (this.#parents.has(root)) root = this.#parents.get(root) as Item;
    if (root !== item) this.#parents.set(item, root);
    return root;
  }

  joined(a: Item, b: Item): boolean {
    return this.root(a) === this.root(b);
  }

  join(first: Item, ...others: Item[]): void {
    for (const other of others) if (!this.joined(first, other)) this.#parents.set(this.root(other), this.root(first));
  }
}
