/** More than there are UTF-16 code units. */
const UNITS = 0x10000;

/** Words by their letters, so that a look-up takes no longer with more of them. */
export class Trie<Item> {
  longest = 0;
  private readonly edges = new Map<number, number>();
  private readonly items = new Map<number, Item[]>();

  add(word: string, item: Item): void {
    let node = 0;
    for (let place = 0; place < word.length; place++) {
      const edge = node * UNITS + word.charCodeAt(place);
      node = this.edges.get(edge) ?? this.edges.size + 1;
      this.edges.set(edge, node);
    }
    const alike = this.items.get(node) ?? [];
    alike.push(item);
    this.items.set(node, alike);
    this.longest = Math.max(this.longest, word.length);
  }

  /** Returns where the text from `start` on stops being the beginning of a word. `onWord` hears of each whole one. */
  follow(text: string, start: number, onWord?: (items: Item[]) => void): number {
    let end = start - 1;
    for (let node: number | undefined = 0; node !== undefined; ) {
      const items = this.items.get(node);
      if (items) onWord?.(items);
      node = this.edges.get(node * UNITS + text.charCodeAt(++end));
    }
    return end;
  }

  /** The items of the words that occur in a text. */
  foundIn(text: string): Item[] {
    const found = new Set<Item[]>();
    const note = (items: Item[]): unknown => found.add(items);
    for (let start = 0; start < text.length; start++) this.follow(text, start, note);
    return [...found].flat();
  }
}
