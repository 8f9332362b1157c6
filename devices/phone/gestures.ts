import type { Input } from './app.js';

export interface ActionSource {
  type: string;
  actions: { type: string; duration?: number; x?: number; y?: number; origin?: unknown }[];
}

const LONG_PRESS_MS = 400;
const DOUBLE_TAP_MS = 300;
const TOUCH_SLOP_PX = 21;
const DOUBLE_TAP_SLOP_PX = 260;

/** What Android makes of one finger's W3C actions, with coordinates from the viewport or the pointer. */
export function decodeGestures({ actions }: ActionSource): Input[] {
  const inputs: Input[] = [];
  let at = { x: 0, y: 0 };
  let now = 0;
  let liftedAt = 0;
  let down: { x: number; y: number; time: number } | undefined;

  for (const { type, duration = 0, x = 0, y = 0, origin } of actions) {
    now += duration;
    if (type === 'pointerMove') at = origin === 'pointer' ? { x: at.x + x, y: at.y + y } : { x, y };
    if (type === 'pointerDown') down = { ...at, time: now };
    if (type !== 'pointerUp' || !down) continue;

    const start = { x: down.x, y: down.y };
    const distanceTo = (point: typeof at) => Math.hypot(point.x - start.x, point.y - start.y);
    const durationMs = now - down.time;
    const last = inputs.at(-1);
    if (distanceTo(at) > TOUCH_SLOP_PX) inputs.push({ type: 'swipe', ...start, x2: at.x, y2: at.y, durationMs });
    else if (durationMs >= LONG_PRESS_MS) inputs.push({ type: 'longPress', ...start });
    else if (last?.type === 'tap' && down.time - liftedAt <= DOUBLE_TAP_MS && distanceTo(last) <= DOUBLE_TAP_SLOP_PX) {
      last.type = 'doubleTap';
    } else inputs.push({ type: 'tap', ...start });
    liftedAt = now;
    down = undefined;
  }
  return inputs;
}
