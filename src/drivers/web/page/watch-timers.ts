import type { WorkKind } from '../protocol.js';
import { alwaysRepeats, mayStopItself, neverStops } from './callback-source.js';
import { afterMicrotasks, begin, callSite, currentCause, end, enter, isOwn, tick, type Work } from './causes.js';
import { sourceOf, wrap } from './natives.js';

/** Shorter timers are always worth their wait, so nothing is learnt about them. */
const LEARNABLE_MS = 2000;
const SOURCE_LIMIT = 2000;

/** Keys of long timers that fired and did nothing. */
export const inertTimers = new Set<string>();

export function watchTimers(): void {
  // Timeouts and intervals share their ids, and either kind of clear cancels both.
  const timers = new Map<unknown, Work>();
  watchScheduler('setTimeout', 'clearTimeout', 'timer', timers);
  watchScheduler('setInterval', 'clearInterval', 'timer', timers);
  watchScheduler('requestAnimationFrame', 'cancelAnimationFrame', 'frame', new Map());
  watchScheduler('requestIdleCallback', 'cancelIdleCallback', 'idle', new Map());
}

function watchScheduler(schedule: string, cancel: string, kind: WorkKind, scheduled: Map<unknown, Work>): void {
  const isInterval = schedule === 'setInterval';
  wrap(window, schedule, (call, [callback, ...rest]) => {
    if (typeof callback !== 'function') return call();
    const duration = kind === 'timer' ? Math.max(Number(rest[0]) || 0, 0) : 0;
    const work = beginScheduled(kind, callback as () => void, duration, isInterval);
    const id = call([run, ...rest]);
    scheduled.set(id, work);
    return id;

    function run(this: unknown, ...args: unknown[]): unknown {
      if (isInterval) comeRound(work);
      else {
        scheduled.delete(id);
        end(work);
      }
      enter(work);
      if (work.key && !isInterval) afterMicrotasks(() => work.hadEffect || inertTimers.add(work.key));
      return Reflect.apply(callback as () => void, this, args);
    }
  });
  wrap(window, cancel, (call, [id]) => {
    end(scheduled.get(Number(id)));
    scheduled.delete(Number(id));
    return call();
  });
}

function beginScheduled(kind: WorkKind, callback: () => void, duration: number, isInterval: boolean): Work {
  const parent = currentCause();
  if (!isOwn(parent)) return begin(kind, { duration });
  const source = sourceOf(callback);
  const readable = source.length < SOURCE_LIMIT;
  const endless = readable && (isInterval ? neverStops(source) : !parent.loop && alwaysRepeats(callback.name, source));
  return begin(kind, {
    duration,
    source: readable ? source : '',
    site: `${duration} ${source.slice(0, SOURCE_LIMIT)}`,
    key: duration >= LEARNABLE_MS ? `${duration} ${callSite()}` : '',
    repeats:
      isInterval || endless
        ? { endless, interval: isInterval ? (mayStopItself(source) ? 'stops' : 'watches') : undefined }
        : undefined,
  });
}

function comeRound(interval: Work): void {
  if (!interval.loop || !isOwn(interval)) return;
  // What this round begins still counts as the round before, so that a poll's first answer is waited for.
  const { loop } = interval;
  afterMicrotasks(() => {
    interval.round = ++loop.rounds;
    tick();
  });
}
