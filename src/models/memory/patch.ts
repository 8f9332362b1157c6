/**
 * Makes on the current screen the change that a remembered turn made on its own. A part of that turn's screen `was`,
 * then `became` another, and is `now` a third. A box that lasted keeps what it holds now, with the change made in it.
 * Any other gets what it got then, reworded.
 */
import { type Element, hasState, type Point, STATES, type State } from '../../screen/screen.js';
import type { Change } from './change.js';
import { type Part, within } from './outline.js';
import type { Pairing } from './pairing.js';
import { counted, type Pair, type Reword, WORDS } from './rewording.js';

export interface Wording {
  reword: Reword;
  /** The field that was typed in then, and the text that plain typing gives it. */
  field: Part | undefined;
  typed: Pair;
}

/** A part of the current screen that the change does not speak of. */
interface Spare {
  spare: Part;
  depth: number;
}

const NOTICES = new Set(['status', 'alert']);

export function patched(change: Change, toCurrent: Pairing, wording: Wording): Element[] {
  return new Patch(change, toCurrent, wording).elements();
}

class Patch {
  private readonly made: (Element | Spare)[] = [];
  private readonly used = new Set<Part>();
  /** The rows that join a list which the remembered screen did not have yet. */
  private readonly joining = new Map<Part, Part[]>();

  constructor(
    private readonly change: Change,
    private readonly toCurrent: Pairing,
    private readonly wording: Wording,
  ) {}

  elements(): Element[] {
    this.addChildren(this.change.after.root, 0, { x: 0, y: 0 });
    return this.made.flatMap((made) => ('spare' in made ? this.kept(made.spare, made.depth) : made));
  }

  private counterpartsOf(became: Part): { was?: Part; now?: Part } {
    const was = this.change.pairing.back.get(became);
    return { was, now: was && this.toCurrent.forth.get(was) };
  }

  /** `shift` is how far the box around it stands from where it stood then. */
  private add(became: Part, depth: number, shift: Point): void {
    const { was, now } = this.counterpartsOf(became);
    if (now) this.used.add(now);
    const carries = was && now && this.change.lasted(was.parent);
    const [from, to, box] = [was?.element.box, now?.element.box, became.element.box];
    const moved = carries && from && to ? { x: to.x - from.x, y: to.y - from.y } : shift;
    const size = carries && box?.width === from?.width && box?.height === from?.height ? to : box;
    this.made.push({
      ...(carries ? this.changed(was, became, now) : this.reworded(became.element)),
      depth,
      box: box && { ...(size ?? box), x: box.x + moved.x, y: box.y + moved.y },
    });
    this.addChildren(became, depth + 1, moved);
  }

  private addChildren(became: Part, depth: number, shift: Point): void {
    const { was, now } = this.counterpartsOf(became);
    const [typedThen = '', typedNow = ''] = this.wording.typed;
    if (was && now && typedThen !== typedNow && isFiltered(was, became, typedThen)) {
      for (const row of now.children) if (mentions(row, typedNow)) this.made.push(...elementsOf(row, depth));
    } else if (was && now && this.change.lasted(was)) this.merge(was, became, now, depth, shift);
    else {
      const isWrapper = was !== undefined && this.isWrapper(was);
      for (const child of became.children) if (!(isWrapper && this.isForeign(child))) this.add(child, depth, shift);
    }
  }

  /** A box that lasted, and that this screen lacks though it has some of the content: it is only nested otherwise. */
  private isWrapper(was: Part): boolean {
    return this.change.lasted(was) && within(was).some((part) => this.toCurrent.forth.has(part));
  }

  /** A box that only stood beside the change, and is not on this screen. A lone control goes with its neighbours. */
  private isForeign(became: Part): boolean {
    const { was, now } = this.counterpartsOf(became);
    return was !== undefined && !now && was.children.length > 0 && this.change.leftAlone(was);
  }

  private merge(was: Part, became: Part, now: Part, depth: number, shift: Point): void {
    const staying = new Map<Part, Part>();
    const following = new Map<Part | undefined, Part[]>();
    const spares = now.children.filter((child) => !this.toCurrent.back.has(child));
    let [anchor, reached]: [Part | undefined, number] = [undefined, -1];
    for (const child of became.children) {
      const { was: old, now: current } = this.counterpartsOf(child);
      if (old?.parent === was && old.position > reached && current?.parent === now) {
        staying.set(current, child);
        [anchor, reached] = [current, old.position];
      } else if (old?.parent === was && current?.parent !== now && this.change.leftAlone(old)) {
        reached = Math.max(reached, old.position);
      } else if (old || !this.isThereAlready(child, was, spares)) {
        // What was added at the end of a list is added at the end of this one.
        const place = reached === was.children.length - 1 ? now.children.at(-1) : anchor;
        if (!following.get(place)?.push(child)) following.set(place, [child]);
      }
    }
    for (const child of [undefined, ...now.children]) {
      const stays = child && staying.get(child);
      if (stays) this.add(stays, depth, shift);
      else if (child) this.made.push({ spare: child, depth });
      for (const next of following.get(child) ?? []) this.add(next, depth, shift);
    }
  }

  /** What was new then may be on this screen by now: a row that a scroll brought in, or a list that got its first row. */
  private isThereAlready(added: Part, box: Part, spares: Part[]): boolean {
    const rivals = spares.filter(({ kind }) => kind === added.kind);
    if (rivals.length === 0) return false;
    if (NOTICES.has(added.element.role)) {
      for (const rival of rivals) this.used.add(rival);
      return false;
    }
    const isEqual = ({ digest }: Part): boolean => digest === added.digest;
    if (!this.isReworded(added)) return rivals.some(isEqual) && !box.children.some(isEqual);
    const [rows, list] = [
      listIn(added)?.children.filter((row) => this.isReworded(row)),
      rivals.map(listIn).find(Boolean),
    ];
    if (!list || !rows?.length || box.element.role === 'list') return false;
    this.joining.set(list, rows);
    return true;
  }

  /** A spare part stays, unless it has found a place elsewhere or the change took it away. */
  private kept(part: Part, depth: number): Element[] {
    const was = this.toCurrent.back.get(part);
    if (this.used.has(part) || (was && !this.change.leftAlone(was))) return [];
    return [
      { ...part.element, depth, states: part.element.states?.filter((state) => !this.change.moved(state, part)) },
      ...part.children.flatMap((child) => this.kept(child, depth + 1)),
      ...(this.joining.get(part) ?? []).flatMap((row) =>
        elementsOf(row, depth + 1).map((element) => this.reworded(element)),
      ),
    ];
  }

  private isReworded(part: Part): boolean {
    return within(part).some(({ element }) =>
      WORDS.some((key) => element[key] && this.wording.reword(element[key]) !== element[key]),
    );
  }

  private reworded(element: Element): Element {
    const copy = { ...element };
    for (const key of WORDS) if (element[key]) copy[key] = this.wording.reword(element[key]) || undefined;
    return copy;
  }

  private changed(was: Part, became: Part, now: Part): Element {
    const [from, to, current] = [was.element, became.element, now.element];
    const isAsItWas = was.saying === became.saying && from.role === to.role && from.unlisted === to.unlisted;
    if (
      isAsItWas &&
      from.url === to.url &&
      from.content === to.content &&
      !(from.states ?? to.states ?? current.states)
    )
      return current;
    const element = { ...(isAsItWas ? current : to), ref: current.ref };
    for (const key of WORDS) {
      const [old, next, present] = [from[key], to[key], current[key]];
      const count = old && next && present && old !== present && !to.editable && counted(old, next, present);
      element[key] = old === next ? present : count || (next && this.wording.reword(next)) || undefined;
    }
    const [typedThen, typedNow] = this.wording.typed;
    // A field shows what is typed now, unless it hid or refused what was typed then.
    const showed =
      (to.text ?? '') === typedThen ||
      (to.text !== from.text && /[\p{L}\p{N}]/u.test(to.text ?? '') && this.wording.reword(to.text ?? '') === to.text);
    if (was === this.wording.field && typedThen !== typedNow && showed) element.text = typedNow || undefined;
    const isSet = (state: State): boolean =>
      hasState(hasState(from, state) !== hasState(to, state) || this.change.moved(state, became) ? to : current, state);
    const states = STATES.filter(isSet);
    return { ...element, states: states.length > 0 ? states : undefined };
  }
}

/** Whether typing left just the rows that have the typed text in them. */
function isFiltered({ children: all }: Part, { children: left }: Part, typed: string): boolean {
  if (left.length === 0 || left.length >= all.length) return false;
  const matching = all.filter((row) => mentions(row, typed));
  return matching.length === left.length && matching.every(({ digest }, position) => digest === left[position]?.digest);
}

function mentions(part: Part, text: string): boolean {
  const sought = text.trim().toLowerCase();
  return within(part).some(({ element }) =>
    `${element.name ?? ''} ${element.text ?? ''}`.toLowerCase().includes(sought),
  );
}

function listIn(part: Part): Part | undefined {
  return within(part).find(({ element }) => element.role === 'list');
}

function elementsOf(part: Part, depth: number): Element[] {
  return [{ ...part.element, depth }, ...part.children.flatMap((child) => elementsOf(child, depth + 1))];
}
