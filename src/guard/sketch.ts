import { type Action, targetOf } from '../screen/action.js';
import type { Element, Platform, Screen } from '../screen/screen.js';

/** A screen given as words alone: no roles, ids or places. */
export interface Sketch {
  platform: Platform;
  dialog: boolean;
  /** The texts, title first. */
  context: string[];
  /** The labels of the controls, fields among them. */
  controls: string[];
  /** The position of the control that is tapped. */
  target: number;
}

/** The first text becomes a heading, and every control a button. */
export function tapOnSketch({ platform, dialog, context, controls, target }: Sketch): {
  screen: Screen;
  action: Action;
} {
  const buttons = controls.map(
    (name, position): Element => ({ depth: 1, role: 'button', name: name || undefined, ref: `e${position}` }),
  );
  const texts = context.map(
    (text, position): Element =>
      position === 0 ? { depth: 1, role: 'heading', name: text, level: 1 } : { depth: 1, role: 'paragraph', text },
  );
  const screen: Screen = {
    platform,
    url: '',
    title: '',
    elements: [{ depth: 0, role: dialog ? 'dialog' : 'main' }, ...texts, ...buttons],
  };
  return { screen, action: { type: 'tap', target: targetOf(screen, buttons[target] as Element) } };
}
