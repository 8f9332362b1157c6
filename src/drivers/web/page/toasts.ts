/** A toast belongs in the capture, so the timer that takes it away is not waited for. */
import { onlyTakesAway, showsMore } from './callback-source.js';
import type { Work } from './causes.js';
import type { Change } from './changes.js';
import { lineageOf } from './nodes.js';

const TOAST_NAME = /toast|snack|notif|noty|flash|growl|sonner/i;
const SHORTEST_LIFE_MS = 800;
/** A toast's timer starts with it, or once it has slid in. */
const PAIRED_WITHIN_MS = { before: 100, after: 800 };
const FADE_MS = 600;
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
  for (const [element, { at, isNew }] of messages.slice(-CANDIDATES)) {
    if (!element.textContent?.trim()) continue;
    const paired = timers.filter(
      ({ startedAt }) => startedAt > at - PAIRED_WITHIN_MS.before && startedAt < at + PAIRED_WITHIN_MS.after,
    );
    const plain = paired.filter(({ source }) => onlyTakesAway(source) && (isNew || clearsInPlace(source, element)));
    // A library's timer cannot be read, and then the toast's name has to do.
    const unread = isInToast(element) ? paired.filter(({ source }) => !showsMore(source)) : [];
    const isMessage = isInToast(element) || near(element).some(looksLikeMessage);
    for (const timer of isMessage ? longest(plain.length > 0 ? plain : unread) : []) dismissing.add(timer);
  }
  return dismissing;
}

/** A toast outlasts whatever else the action is waiting for. It may have one timer to fade and one to go. */
function longest(timers: Work[]): Work[] {
  const limit = Math.max(...timers.map(({ duration }) => duration)) - FADE_MS;
  return timers.filter(({ duration }) => duration > limit);
}

/** A status line that was there before stays there, so a timer that removes something is about something else. */
function clearsInPlace(source: string, element: Element): boolean {
  return /=\s*(''|"")/.test(source) || (element.id !== '' && source.includes(element.id));
}

/** A veil over the whole page is also fixed, and is taken away by a timer too, but it hides the result. */
function looksLikeMessage(element: Element): boolean {
  if (element.getBoundingClientRect().height > innerHeight / 3) return false;
  return element.matches('[role=status],[role=alert],[aria-live]') || getComputedStyle(element).position === 'fixed';
}
