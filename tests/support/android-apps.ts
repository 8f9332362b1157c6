/** Small scripted apps for the simulated phone. */
import type { App, Input } from '../../devices/phone/app.js';
import { type Bounds, hierarchyXml, type View, viewAt } from '../../devices/phone/views.js';

export const SIZE = { width: 1080, height: 2400 };
export const APP_ID = 'com.example.app';

export const row = (line: number, left = 0, right = SIZE.width): Bounds => [
  left,
  200 + line * 150,
  right,
  350 + line * 150,
];
export const label = (text: string, line: number, more: Partial<View> = {}): View => ({
  text,
  bounds: row(line),
  ...more,
});
export const button = (text: string, line: number, more: Partial<View> = {}): View =>
  label(text, line, { class: 'android.widget.Button', clickable: true, ...more });
export const page = (children: View[], more: Partial<View> = {}): View => ({
  package: APP_ID,
  bounds: [0, 0, SIZE.width, SIZE.height],
  children,
  ...more,
});

export interface Scene {
  windows: View[];
  toast?: string;
}

/** `sceneAt` is given the time since the first tap, which is negative before it. */
export function afterTap(sceneAt: (ms: number) => View[] | Scene): App {
  let tappedAt = Number.POSITIVE_INFINITY;
  return {
    size: SIZE,
    source() {
      const scene = sceneAt(performance.now() - tappedAt);
      const { windows, toast } = Array.isArray(scene) ? { windows: [page(scene)], toast: undefined } : scene;
      return hierarchyXml(windows, { size: SIZE, toast });
    },
    receive({ type }) {
      if (type === 'tap') tappedAt = Math.min(tappedAt, performance.now());
    },
  };
}

/** An app whose views handle their own taps. */
export function interactive(windows: () => View[], onInput: (input: Input) => void = () => {}): App {
  return {
    size: SIZE,
    source: () => hierarchyXml(windows(), { size: SIZE }),
    receive(input) {
      if (input.type === 'tap') viewAt(windows(), input.x, input.y)?.onTap?.();
      onInput(input);
    },
  };
}
