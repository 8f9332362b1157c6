/** Counts screens as a person would. Panels that open independently give endless layouts, and few screens. */
import type { Screen } from '../screen/screen.js';
import { routeOf } from './screen-name.js';
import { structureOf } from './structure.js';

interface Page {
  /** Of all its screens. */
  traits: Set<string>;
  screens: { key: string; traits: Set<string> }[];
}

/** A layout that shares less than this with each known screen is one of its own, though it shows nothing new. */
const LIKENESS = 0.5;

export class DistinctScreens {
  private readonly pages = new Map<string, Page>();
  private readonly keys = new Map<string, string>();

  /** The screen's own key if it shows something that its page had not shown, and else that of the likest so far. */
  keyOf(screen: Screen): string {
    const { key, subject, features, tabs } = structureOf(screen);
    // Two lists under one pattern of address may differ only in what one lacks, so the whole route names the page.
    const page = `${routeOf(screen.url)}\n${subject}`;
    const known = this.keys.get(key) ?? this.place(key, page, new Set([...features, ...tabs]));
    this.keys.set(key, known);
    return known;
  }

  private place(key: string, name: string, traits: Set<string>): string {
    const page = this.pages.get(name) ?? { traits: new Set(), screens: [] };
    this.pages.set(name, page);
    let likest = { key, likeness: LIKENESS };
    for (const other of [...traits].every((trait) => page.traits.has(trait)) ? page.screens : []) {
      const shared = [...traits].filter((trait) => other.traits.has(trait)).length;
      const likeness = shared / (traits.size + other.traits.size - shared);
      if (likeness > likest.likeness) likest = { key: other.key, likeness };
    }
    if (likest.key !== key) return likest.key;
    page.screens.push({ key, traits });
    for (const trait of traits) page.traits.add(trait);
    return key;
  }
}
