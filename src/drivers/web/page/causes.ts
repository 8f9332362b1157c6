/**
 * Which action, if any, each piece of asynchronous work descends from.
 *
 * Work is background only where that can be shown: it runs in a callback of work that is older than the action.
 * Everything else counts as the action's, so a source that nobody wrapped makes the wait longer and never shorter.
 */
import type { LoopFacts, WorkKind } from '../protocol.js';
import { currentEvent, NativePromise, nativeThen, now } from './natives.js';

export interface Turn {
  /** The session's number for it, known once it is finished. */
  number: number;
  open: boolean;
  /** When it last told a server or a worker something, and when that last ended. */
  sentAt?: number;
  sendEndedAt?: number;
}

export interface Loop {
  turn: Turn;
  site: string;
  key: string;
  startedAt: number;
  rounds: number;
  endless: boolean;
  interval?: LoopFacts['interval'];
  released: boolean;
  grewAt?: number;
  writes: boolean;
}

export interface Cause {
  /** Undefined for background work. */
  turn: Turn | undefined;
  /** The sites of its nearest ancestors. Meeting one again reveals a loop. */
  trail: string[];
  loop?: Loop;
  /** It is a message from a server or a worker, which may or may not be about the action. */
  pushed?: boolean;
  /** It is a server's answer, or follows hard on one. */
  answered?: boolean;
  /** Nothing is known of it, not even that it is background. */
  untraced?: boolean;
  /** It changed the page or began more work. */
  hadEffect?: boolean;
}

export interface Work extends Cause {
  id: number;
  kind: WorkKind;
  startedAt: number;
  round: number;
  duration: number;
  key: string;
  aside: boolean;
  /** A timer's callback as text. */
  source: string;
}

export interface WorkOptions extends Partial<Pick<Work, 'duration' | 'key' | 'aside' | 'source'>> {
  /** Equal for work begun by the same code. */
  site?: string;
  /** Known to repeat, before it is seen to. */
  repeats?: Pick<Loop, 'endless' | 'interval'>;
}

const TRAIL_LENGTH = 8;
const PAUSE_MS = 600;
/** How many rounds of promise callbacks after a callback still share its cause. */
const MICROTASK_ROUNDS = 48;
const BACKGROUND: Cause = { turn: undefined, trail: [] };

export const pending = new Set<Work>();
/** For event handlers, which run as the work that their target stands for. */
export const owners = new WeakMap<EventTarget, () => Cause>();

/** A new document was opened by an action, so its loading belongs to that action. */
let turn: Turn = { number: 0, open: true };
let entered: Cause | undefined;
let lastId = 0;
let ticks = 0;
let sleeper: (() => void) | undefined;

export function currentTurn(): Turn {
  return turn;
}

export function beginTurn(): void {
  turn.open = false;
  turn = { number: 0, open: true };
  entered = undefined;
}

export function turnOf(cause: Cause): Turn | undefined {
  return cause.loop?.released ? undefined : cause.turn;
}

export function isOwn(cause: Cause): boolean {
  return turn.open && turnOf(cause) === turn;
}

export function currentCause(): Cause {
  if (entered) return entered;
  const event = currentEvent();
  if (event?.type === 'timeupdate' || event?.type === 'animationiteration') return BACKGROUND;
  const owner = event?.target && owners.get(event.target);
  if (owner) return owner();
  return turn.open ? { turn, trail: [] } : { ...BACKGROUND, untraced: !(event instanceof UIEvent) };
}

/** Runs once the current task's promise callbacks have run, without letting another task in first. */
export function afterMicrotasks(callback: () => void): void {
  const resolved = NativePromise.resolve();
  let rounds = MICROTASK_ROUNDS;
  const next = (): void => {
    if (rounds-- > 0) nativeThen.call(resolved, next);
    else callback();
  };
  next();
}

/** Makes `cause` the parent of all work that the running task begins. */
export function enter(cause: Cause): void {
  if (entered && isOwn(entered) && !isOwn(cause)) return;
  entered = cause;
  afterMicrotasks(() => {
    if (entered === cause) entered = undefined;
  });
}

export function begin(kind: WorkKind, options: WorkOptions = {}): Work {
  const parent = currentCause();
  parent.hadEffect = true;
  const { site = kind, duration = 0, key = '', aside = false, source = '' } = options;
  const work: Work = {
    id: ++lastId,
    kind,
    turn: turnOf(parent),
    trail: [],
    startedAt: now(),
    round: 0,
    duration,
    key,
    aside,
    source,
  };
  if (work.turn) {
    work.trail = [site, ...parent.trail].slice(0, TRAIL_LENGTH);
    work.loop = loopOf(parent, site, options, work.turn);
    work.round = work.loop?.rounds ?? 0;
  } else work.loop = parent.loop;
  // A pause or a loop of timers acts because time has passed, whatever came before it.
  const isTimed = duration >= PAUSE_MS || (work.loop !== undefined && kind !== 'message');
  work.answered = kind === 'request' || (!isTimed && (parent.answered || parent.pushed));
  pending.add(work);
  return work;
}

function loopOf(parent: Cause, site: string, { repeats }: WorkOptions, turn: Turn): Loop | undefined {
  if (parent.loop) {
    if (parent.loop.site === site) parent.loop.rounds++;
    return parent.loop;
  }
  if (!repeats && !parent.trail.includes(site)) return undefined;
  const { endless = false, interval } = repeats ?? {};
  return {
    turn,
    site,
    key: callSite(),
    startedAt: now(),
    rounds: 0,
    endless,
    interval,
    released: false,
    writes: false,
  };
}

/** Names the running code by its stack, which is too slow to take for every piece of work. */
export function callSite(): string {
  const limits = Error as { stackTraceLimit?: number };
  const limit = limits.stackTraceLimit;
  limits.stackTraceLimit = 12;
  const stack = String(new Error().stack);
  limits.stackTraceLimit = limit;
  return stack;
}

export function end(work: Work | undefined): void {
  if (work && pending.delete(work) && isOwn(work)) tick();
}

/** Notes that the action told a server or a worker something. What it shows in the same breath is no answer. */
export function noteSent(): void {
  const cause = currentCause();
  // A poll or a heartbeat is no news.
  if (!isOwn(cause) || cause.loop) return;
  const sender = turn;
  afterMicrotasks(() => {
    sender.sentAt = now();
    sender.sendEndedAt = sender.sentAt;
  });
}

export function tick(): void {
  ticks++;
  sleeper?.();
  sleeper = undefined;
}

export function tickCount(): number {
  return ticks;
}

export function wake(since: number): Promise<void> {
  sleeper?.();
  return new NativePromise((resolve) => {
    if (ticks === since) sleeper = resolve;
    else resolve();
  });
}
