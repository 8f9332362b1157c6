/** Says which part of one screen is which part of another, in time that grows with their size. */
import { groupedBy } from '../../drift/grouped.js';
import { type Outline, type Part, within } from './outline.js';

type Trait = (part: Part) => string | number | undefined;

const BY_CONTENT: Trait = ({ digest, worded }) => (worded > 0 ? digest : undefined);
export const BY_WORDS: Trait = ({ saying }) => saying || undefined;
const BY_ID: Trait = ({ kind }) => (kind.endsWith('#') ? undefined : kind);
const AMONG_SIBLINGS: Trait[] = [({ digest }) => digest, BY_WORDS, ({ kind }) => kind];

export class Pairing {
  readonly forth = new Map<Part, Part>();
  readonly back = new Map<Part, Part>();

  /** `pinned` are paired whatever they say, innermost first, and so is what is in them. */
  constructor(from: Outline, to: Outline, pinned: [Part, Part][] = []) {
    this.pair(from.root, to.root);
    for (const [one, other] of pinned) this.pair(one, other);
    const [row] = pinned.at(-1) ?? [];
    for (const part of row ? within(row) : []) this.pairChildren(part);
    for (const [one, other] of uniquePairs(from, to, BY_CONTENT)) {
      if (this.pair(one, other)) for (const part of within(one)) this.pairChildren(part);
    }
    for (const trait of [BY_WORDS, BY_ID])
      for (const [one, other] of uniquePairs(from, to, trait)) this.pair(one, other);
    for (const part of from.parts.toReversed()) this.pairByChildren(part);
    for (const part of from.parts) this.pairChildren(part);
  }

  private pair(one: Part, other: Part): boolean {
    if (this.forth.has(one) || this.back.has(other)) return false;
    this.forth.set(one, other);
    this.back.set(other, one);
    return true;
  }

  /** A box is the box that most of its content went to, unless that is mostly other content. */
  private pairByChildren(part: Part): void {
    if (this.forth.has(part)) return;
    const votes = new Map<Part, number>();
    let best: Part | undefined;
    for (const child of part.children) {
      const box = this.forth.get(child)?.parent;
      if (box?.element.role !== part.element.role || this.back.has(box)) continue;
      votes.set(box, (votes.get(box) ?? 0) + child.worded);
      if (!best || (votes.get(box) ?? 0) > (votes.get(best) ?? 0)) best = box;
    }
    if (best && 3 * (votes.get(best) ?? 0) >= Math.max(part.worded, best.worded)) this.pair(part, best);
  }

  /** What is left in two paired boxes is paired in order: equals first, and then what has taken another's place. */
  private pairChildren(part: Part): void {
    const counterpart = this.forth.get(part);
    if (!counterpart?.children.length) return;
    for (const trait of AMONG_SIBLINGS) {
      const ours = part.children.filter((child) => !this.forth.has(child));
      if (ours.length === 0) return;
      const theirs = groupedBy(counterpart.children.filter((child) => !this.back.has(child)).reverse(), trait);
      for (const child of ours) {
        const key = trait(child);
        const other = key === undefined ? undefined : theirs.get(key)?.pop();
        if (other) this.pair(child, other);
      }
    }
  }
}

/** Pairs two screens so that the two targets correspond, and with them the rows that they are in. */
export function pairingAround(from: Outline, to: Outline, one?: Part, other?: Part): { pairing: Pairing; row?: Part } {
  const natural = new Pairing(from, to);
  const pinned: [Part, Part][] = [];
  while (one && other && natural.forth.get(one) !== other && (pinned.length === 0 || one.kind === other.kind)) {
    pinned.push([one, other]);
    [one, other] = [one.parent, other.parent];
  }
  return pinned.length > 0 ? { pairing: new Pairing(from, to, pinned), row: pinned.at(-1)?.[0] } : { pairing: natural };
}

/** The parts that share a trait which no other part of either screen has. */
export function uniquePairs(from: Outline, to: Outline, trait: Trait): [Part, Part][] {
  const [ours, theirs] = [soleOwners(from, trait), soleOwners(to, trait)];
  const pairs: [Part, Part][] = [];
  for (const [key, one] of ours) {
    const other = theirs.get(key);
    if (one && other) pairs.push([one, other]);
  }
  return pairs;
}

/** Null where several have the trait. */
function soleOwners({ parts }: Outline, trait: Trait): Map<ReturnType<Trait>, Part | null> {
  const owners = new Map<ReturnType<Trait>, Part | null>();
  for (const part of parts) {
    const key = trait(part);
    if (key !== undefined) owners.set(key, owners.has(key) ? null : part);
  }
  return owners;
}
