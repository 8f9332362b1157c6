/** Touches as W3C actions with their durations spelled out. WebdriverIO's own helpers add seconds of waiting. */
import type { Point } from '../../screen/screen.js';
import type { Connection } from './connection.js';

const TAP_MS = 40;
/** Android takes two taps for a double tap if 40 to 300 ms lie between them. */
const BETWEEN_TAPS_MS = 80;
/** The user's touch and hold delay is 400 ms, or 1 s at its medium setting. */
const LONG_PRESS_MS = 1100;
const SCROLL_MS = 300;
/** A finger that rests before it lifts does not fling the list, so a scroll skips no row. */
const REST_MS = 150;

type Stroke = { type: string; duration?: number } & Partial<Point & { button: number }>;

const DOWN: Stroke = { type: 'pointerDown', button: 0 };
const UP: Stroke = { type: 'pointerUp', button: 0 };
const pause = (duration: number): Stroke => ({ type: 'pause', duration });
const moveTo = ({ x, y }: Point, duration = 0): Stroke => ({
  type: 'pointerMove',
  duration,
  x: Math.round(x),
  y: Math.round(y),
});

const PRESSES = {
  tap: [DOWN, pause(TAP_MS), UP],
  doubleTap: [DOWN, pause(TAP_MS), UP, pause(BETWEEN_TAPS_MS), DOWN, pause(TAP_MS), UP],
  longPress: [DOWN, pause(LONG_PRESS_MS), UP],
};

export function press(connection: Connection, kind: keyof typeof PRESSES, point: Point): Promise<void> {
  return touch(connection, [moveTo(point), ...PRESSES[kind]]);
}

export function swipe(connection: Connection, from: Point, to: Point, durationMs: number): Promise<void> {
  return touch(connection, [moveTo(from), DOWN, moveTo(to, durationMs), UP]);
}

export function scroll(connection: Connection, from: Point, to: Point): Promise<void> {
  return touch(connection, [moveTo(from), DOWN, moveTo(to, SCROLL_MS), pause(REST_MS), UP]);
}

function touch(connection: Connection, actions: Stroke[]): Promise<void> {
  const finger = { type: 'pointer', id: 'finger', parameters: { pointerType: 'touch' }, actions };
  const durationMs = actions.reduce((total, { duration = 0 }) => total + duration, 0);
  return connection.send((client) => client.performActions([finger]), durationMs);
}
