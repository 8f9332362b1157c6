/** A toast belongs in the capture, so the timer that takes it away is not waited for. */
import { onlyTakesAway, writesText } from './callback-source.js';
import type { Work } from './causes.js';
import type { Change } from './changes.js';
import { lineageOf } from './nodes.js';

const TOAST_NAME = /toast|snack|notif|noty|flash|growl|sonner/i;
const SHORTEST_LIFE_MS = 800;
/** A toast's timer starts with it, or once it has slid in. */
const PAIRED_WITHIN_MS = { before: 100, after: 800 };
const REACH = 4;
const CANDIDATES = 20;

function isNamedToast(element: Element): boolean {
  return TOAST_NAME.test(
    `${element.tagName} ${element.id} ${element.getAttribute('class')} ${element.getAttributeNames()}`,
  );
}

function near(element: Element): Element[] {
  return [
    ...lineageOf(element).slice(0, REACH),
    ...(element.firstElementChild ? [element.firstElementChild] : []),
  ].filter((candidate) => candidate !== document.body && candidate !== document.documentElement);
}

export function isInToast(element: Element): boolean {
  return near(element).some(isNamedToast);
}

/** Those of the action's timers that only end a message which the action put up. */
export function dismissingTimers(work: Work[], appeared: Map<Element, Change>): Set<Work> {
  const timers = work.filter(({ kind, duration }) => kind === 'timer' && duration >= SHORTEST_LIFE_MS);
  const dismissing = new Set<Work>();
  if (timers.length === 0) return dismissing;
  const messages = [...appeared].filter(([element, change]) => change.written && element !== document.body);
  for (const [element, { at }] of messages.slice(-CANDIDATES)) {
    if (!element.textContent?.trim()) continue;
    const paired = timers.filter(
      ({ startedAt }) => startedAt > at - PAIRED_WITHIN_MS.before && startedAt < at + PAIRED_WITHIN_MS.after,
    );
    const plain = paired.filter(({ source }) => onlyTakesAway(source));
    if (isInToast(element)) {
      // A library's timer cannot be read, but its toast outlasts whatever else the action is waiting for.
      const longest = paired.filter(({ source }) => !writesText(source)).sort((a, b) => b.duration - a.duration);
      for (const timer of plain.length > 0 ? plain : longest.slice(0, 1)) dismissing.add(timer);
    } else if (near(element).some(looksLikeMessage)) {
      for (const timer of plain) dismissing.add(timer);
    }
  }
  return dismissing;
}

/** A veil over the whole page is also fixed, and is taken away by a timer too, but it hides the result. */
function looksLikeMessage(element: Element): boolean {
  if (element.getBoundingClientRect().height > innerHeight / 3) return false;
  return element.matches('[role=status],[role=alert],[aria-live]') || getComputedStyle(element).position === 'fixed';
}
