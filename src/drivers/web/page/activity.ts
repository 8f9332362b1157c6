/** Reports the facts about an action's progress. What is worth waiting for is decided in Node, across all frames. */
import type { Activity, WorkFacts } from '../protocol.js';
import { animationWork, resetAnimations } from './animations.js';
import { busySign, resetBusySigns } from './busy-signs.js';
import { beginTurn, currentTurn, isOwn, pending, tickCount, type Work } from './causes.js';
import { type Change, changed, counts, pushes, resetChanges } from './changes.js';
import { noteCaptured } from './late.js';
import { hasScrolled, isMoving, resetMotion } from './motion.js';
import { now } from './natives.js';
import { documentId, isVisible } from './nodes.js';
import { rememberedVisibility } from './snapshot.js';
import { dismissingTimers, isInToast } from './toasts.js';
import { hasOpenChannel, hasOwnStream } from './watch-messages.js';
import { lastPoll } from './watch-requests.js';
import { inertTimers } from './watch-timers.js';

const WORK_LIMIT = 200;
const MESSAGE_LENGTH = 80;
/** Pushed messages this close together are parts of one answer. */
const PUSH_GAP_MS = 250;
const STREAM_GAP_MS = 1000;
const GROWING_WITHIN_MS = 1000;
const POLLING_WITHIN_MS = 10_000;
const SHORT_PERIOD_MS = 3000;

let fresh = true;
let wasVisible = rememberedVisibility();

export function beginAction(): void {
  beginTurn();
  fresh = false;
  wasVisible = rememberedVisibility();
  resetChanges();
  resetMotion();
  resetAnimations();
  resetBusySigns();
}

export function finishAction(number: number, released: number[]): void {
  const turn = currentTurn();
  if (!turn.open) return;
  const ids = new Set(released);
  for (const work of pending) {
    if (work.kind === 'navigation') pending.delete(work);
    if (work.turn !== turn || !(number === 0 || ids.has(work.id))) continue;
    work.turn = undefined;
    if (work.loop) work.loop.released = true;
  }
  const { appeared, shownAt } = visibleChanges();
  const isMessage = (element: Element): boolean =>
    Boolean(appeared.get(element)?.written) && (element.textContent?.length ?? 0) <= MESSAGE_LENGTH;
  noteCaptured(shownAt === undefined && !hasScrolled(), [...appeared.keys()].filter(isMessage));
  turn.number = number;
  turn.open = false;
  fresh = false;
  resetChanges();
}

export function activity(): Activity {
  const own = [...pending].filter(isOwn);
  const others = [...pending].filter((work) => !isOwn(work));
  const { appeared, shownAt } = visibleChanges();
  const dismissing = dismissingTimers(own, appeared);
  const { sentAt, sendEndedAt = 0 } = currentTurn();
  const periods = others
    .filter((work) => work.kind !== 'request' && work.duration <= SHORT_PERIOD_MS)
    .map((work) => work.duration);
  const inert = [...inertTimers];
  inertTimers.clear();
  return {
    document: documentId,
    fresh,
    parsing: document.readyState === 'loading',
    work: [
      ...own.slice(-WORK_LIMIT).map((work) => factsOf(work, dismissing.has(work))),
      ...animationWork(isInToast).slice(0, WORK_LIMIT),
    ],
    changes: counts.own,
    answers: counts.answers,
    ticks: tickCount(),
    shown: shownAt !== undefined || hasScrolled(),
    busy: currentTurn().open ? busySign(appeared) : undefined,
    moving: isMoving() || isBeingPushed(),
    unanswered: sentAt !== undefined && (shownAt ?? 0) <= sentAt ? now() - sendEndedAt : undefined,
    listening:
      hasOpenChannel() || now() - lastPoll() < POLLING_WITHIN_MS || others.some(({ kind }) => kind === 'request'),
    backgroundPeriod: periods.length > 0 ? periods.reduce((a, b) => Math.max(a, b)) : undefined,
    inert,
  };
}

/** An answer that comes word by word, or on a stream of its own, may pause for longer. */
function isBeingPushed(): boolean {
  const isStreamed = hasOpenChannel() && (pushes.appended || (!fresh && hasOwnStream()));
  return pushes.at !== undefined && now() - pushes.at < (isStreamed ? STREAM_GAP_MS : PUSH_GAP_MS);
}

/** The changed elements that can be seen, and when a person last saw something change. */
function visibleChanges(): { appeared: Map<Element, Change>; shownAt?: number } {
  const appeared = new Map<Element, Change>();
  let shownAt: number | undefined;
  for (const [element, change] of changed) {
    if (!element.isConnected) continue;
    const visible = isVisible(element);
    const flipped = !change.written && visible !== wasVisible.has(element) && Boolean(element.textContent?.trim());
    if (visible)
      appeared.set(element, { ...change, written: change.written || flipped, isNew: !wasVisible.has(element) });
    if (flipped || (visible && change.substantial)) shownAt = Math.max(shownAt ?? 0, change.at);
  }
  return { appeared, shownAt };
}

function factsOf({ id, kind, startedAt, duration, key, aside, loop, round }: Work, dismisses: boolean): WorkFacts {
  return {
    id,
    kind,
    age: now() - startedAt,
    duration,
    key,
    aside,
    dismisses,
    loop: loop && {
      key: loop.key,
      age: now() - loop.startedAt,
      round,
      endless: loop.endless,
      interval: loop.interval,
      growing: loop.grewAt !== undefined && now() - loop.grewAt < GROWING_WITHIN_MS,
      writes: loop.writes,
    },
  };
}
