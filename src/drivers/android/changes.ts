/** What differs between two reads. Android gives views no identity, so a view is known by its path from the window. */
import { isToast } from '../../screen/android/roles.js';
import { boundsOf } from '../../screen/android/views.js';
import type { Element, Screen } from '../../screen/screen.js';

export interface Placed {
  key: string;
  parent: string;
  element: Element;
}

export interface Change extends Placed {
  /** `reworded` may have moved as well, since a view takes the size of its text. */
  kind: 'added' | 'removed' | 'reworded' | 'restated' | 'moved';
  /** The element as it was. */
  was?: Element;
}

const TIME = /\d+(:\d\d)+/;
const AGE = /\b(ago|vor|hace|há|il y a|fa)\b|назад|منذ|前|전/i;
const LONGEST_TICK = 3;

const placings = new WeakMap<Screen, Map<string, Placed>>();

/** The elements that a model is shown, without the system's bars and a toast: neither is ever waited for. */
export function placedOf(screen: Screen): Map<string, Placed> {
  let placed = placings.get(screen);
  if (placed) return placed;
  placed = new Map();
  const path: string[] = [];
  const counts = new Map<string, number>();
  for (const element of screen.elements) {
    const { depth, view, id = '' } = element;
    const parent = depth === 0 ? `${view?.package} ${view?.window}` : (path[depth - 1] ?? '');
    const kind = `${parent}/${view?.className.replace(/.*\./, '')}#${id}`;
    const ordinal = counts.get(kind) ?? 0;
    counts.set(kind, ordinal + 1);
    const key = `${kind}:${ordinal}`;
    path[depth] = key;
    if (!element.unlisted && !element.live && !isToast(element)) placed.set(key, { key, parent, element });
  }
  placings.set(screen, placed);
  return placed;
}

export function changesBetween(earlier: Screen, later: Screen): Change[] {
  if (earlier === later) return [];
  const [from, to] = [placedOf(earlier), placedOf(later)];
  const changes: Change[] = [];
  for (const placed of from.values()) if (!to.has(placed.key)) changes.push({ ...placed, kind: 'removed' });
  for (const placed of to.values()) {
    const was = from.get(placed.key)?.element;
    const kind = was ? kindOfChange(was, placed.element) : 'added';
    if (kind) changes.push({ ...placed, kind, was });
  }
  return changes;
}

function kindOfChange(was: Element, now: Element): Change['kind'] | undefined {
  if (String(was.states) !== String(now.states) || was.role !== now.role) return 'restated';
  if (wordsOf(was) !== wordsOf(now)) return 'reworded';
  return boundsOf(was.box) === boundsOf(now.box) ? undefined : 'moved';
}

export function wordsOf({ name, text, placeholder }: Element): string {
  return [name, text, placeholder].filter(Boolean).join('\n');
}

/** Equal for two texts that differ only in their numbers. */
export function shapeOf(element: Element): string {
  return wordsOf(element).replace(/\p{Nd}+/gu, '0');
}

/** Whether only a number has changed. */
export function isCount({ kind, was, element }: Change): boolean {
  return kind === 'reworded' && was !== undefined && shapeOf(was) === shapeOf(element);
}

/** Whether a clock, a timer or an age such as "4 min ago" has gone on by a step. A time that an action set jumps. */
export function isTick(change: Change): boolean {
  if (!isCount(change)) return false;
  const [was, now] = [change.was as Element, change.element].map(wordsOf) as [string, string];
  const reading = (words: string): number =>
    (TIME.exec(words)?.[0] ?? (AGE.test(words) ? /\d+/.exec(words)?.[0] : undefined) ?? 'none')
      .split(':')
      .reduce((total, part) => total * 60 + Number(part), 0);
  return Math.abs(reading(now) - reading(was)) <= LONGEST_TICK;
}
