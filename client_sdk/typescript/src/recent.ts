/** The newest items of a stream, oldest first. */
export class Recent<Item> {
  #items: Item[] = [];
  #oldest = 0;

  constructor(readonly capacity: number) {}

  get length(): number {
    return this.#items.length;
  }

  get newest(): Item | undefined {
    return this.length > 0 ? this.get(this.length - 1) : undefined;
  }

  /** `index` is from 0 to before `length`. */
  get(index: number): Item {
    return this.#items[(this.#oldest + index) % this.length] as Item;
  }

  /** Returns the item that had to go, if one did. */
  push(item: Item): Item | undefined {
    if (this.length < this.capacity) {
      this.#items.push(item);
      return undefined;
    }
    const dropped = this.get(0);
    this.#items[this.#oldest] = item;
    this.#oldest = (this.#oldest + 1) % this.capacity;
    return dropped;
  }

  /** Itself if it has this capacity, or else a copy of its newest items that does. */
  withCapacity(capacity: number): Recent<Item> {
    if (capacity === this.capacity) return this;
    const copy = new Recent<Item>(capacity);
    for (let index = 0; index < this.length; ++index) copy.push(this.get(index));
    return copy;
  }

  dropNewest(): void {
    this.#items = this.drain().slice(0, -1);
  }

  /** Removes them all. */
  drain(): Item[] {
    const items = this.#items.splice(this.#oldest).concat(this.#items);
    this.#items = [];
    this.#oldest = 0;
    return items;
  }

  /** The first index from which `holds` is true of every item, or `end`; by bisection. */
  search(holds: (item: Item) => boolean, first = 0, end: number = this.length): number {
    let [low, high] = [first, end];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (holds(this.get(middle))) high = middle;
      else low = middle + 1;
    }
    return low;
  }
}
