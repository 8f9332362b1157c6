/** Learns from every read what moves by itself on the screen, and what stands still. */
import type { Screen } from '../../screen/screen.js';
import { type Change, changesBetween, isTick, placedOf, shapeOf } from './changes.js';
import { isProgress } from './signs.js';

/** What has not changed for this long is no clock. */
export const STEADY_MS = 1100;
/** While no action is under way, what moves for this long has no end. */
const ENDLESS_AT_REST_MS = 1200;
/** A total that counts up, or a view that glides to its place, is there by then. */
const ENDLESS_MS = 3000;
/** A longer pause ends a run of changes. */
const PAUSE_MS = 1500;

interface History {
  /** When it last changed or came, and when the present run of changes began. */
  changedAt: number;
  runSince: number;
  rewordings: number;
}

export class Motion {
  /** Views that change by themselves, and, under `inside`, views whose children come and go. */
  private readonly live = new Set<string>();
  private readonly histories = new Map<string, History>();
  private last: Screen | undefined;
  private isAtRest = true;

  /** Returns what has changed since the last read, apart from what always does. */
  see(screen: Screen, now: number): Change[] {
    const changes = changesBetween(this.last ?? { ...screen, elements: [] }, screen);
    const isFirst = !this.last;
    this.last = screen;
    for (const change of changes) this.note(change, now, isFirst);
    return changes.filter((change) => !this.isBackground(change));
  }

  /** Returns the views that had stood still for long enough that a change in them is the action's doing. */
  beginAction(now: number): Set<string> {
    this.setRest(false);
    const steady = [...this.histories].filter(([, { changedAt }]) => now - changedAt >= STEADY_MS);
    return new Set(steady.map(([key]) => key));
  }

  /** Another screen may have a view at the same path as a clock on this one. */
  endAction(before: Screen, after: Screen): void {
    this.setRest(true);
    const [was, now] = [placedOf(before), placedOf(after)];
    const changes = this.since(before, after);
    const isOtherScreen = changes.length > now.size / 2;
    for (const key of this.live) {
      const [old, current] = [was.get(key)?.element, now.get(key)?.element];
      const isSameView = current && (!old || shapeOf(old) === shapeOf(current));
      if (isOtherScreen && !isSameView) this.live.delete(key);
    }
    for (const key of this.histories.keys()) if (!now.has(key)) this.histories.delete(key);
  }

  /** What was still changing when a wait ran out is not waited for again. */
  giveUp(now: number): void {
    for (const [key, { changedAt }] of this.histories) if (now - changedAt < STEADY_MS) this.live.add(key);
  }

  /** What differs between two screens, apart from what always does. */
  since(earlier: Screen, later: Screen): Change[] {
    return changesBetween(earlier, later).filter((change) => !this.isBackground(change));
  }

  private isBackground(change: Change): boolean {
    if (change.kind === 'restated' || change.element.editable) return false;
    if (change.kind === 'added' || change.kind === 'removed') return this.live.has(inside(change.parent));
    return isTick(change) || this.live.has(change.key) || this.live.has(inside(change.parent));
  }

  /** The screen with its self-changing elements marked, for the scores and the loop. */
  marked(screen: Screen): Screen {
    const placed = [...placedOf(screen).values()];
    const live = new Set(placed.filter(({ key }) => this.live.has(key)).map(({ element }) => element));
    if (live.size === 0) return screen;
    return {
      ...screen,
      elements: screen.elements.map((element) => (live.has(element) ? { ...element, live: true } : element)),
    };
  }

  private setRest(isAtRest: boolean): void {
    this.isAtRest = isAtRest;
    for (const history of this.histories.values()) Object.assign(history, { runSince: Number.NaN, rewordings: 0 });
  }

  private note(change: Change, now: number, isFirst: boolean): void {
    const { kind, key, parent } = change;
    const hasComeOrGone = kind === 'added' || kind === 'removed';
    if (kind === 'added') this.histories.set(key, { changedAt: now, runSince: Number.NaN, rewordings: 0 });
    if (isFirst || kind === 'restated') return;
    const subject = hasComeOrGone ? inside(parent) : key;
    const history = this.histories.get(subject) ?? { changedAt: now, runSince: Number.NaN, rewordings: 0 };
    this.histories.set(subject, history);
    if (Number.isNaN(history.runSince) || now - history.changedAt > PAUSE_MS) history.runSince = now;
    history.changedAt = now;
    if (kind === 'reworded') history.rewordings++;
    const lastedMs = now - history.runSince;
    const isLive = this.isAtRest
      ? isTick(change) || history.rewordings > 1 || lastedMs >= ENDLESS_AT_REST_MS
      : (isTick(change) && history.rewordings > 1) || (!hasComeOrGone && !isProgress(change) && lastedMs >= ENDLESS_MS);
    if (isLive) this.live.add(subject);
  }
}

function inside(key: string): string {
  return `${key}/*`;
}
