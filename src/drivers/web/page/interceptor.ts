/** The page may move between the guard's verdict and the press. A press that lands elsewhere never reaches the app. */
import type { Press } from '../protocol.js';
import { reaches } from './hit.js';
import { nodeOf } from './nodes.js';

const PRESS_EVENTS = [
  'pointerdown',
  'touchstart',
  'mousedown',
  'pointerup',
  'touchend',
  'mouseup',
  'click',
  'dblclick',
  'contextmenu',
];

let expected: number | 'elsewhere' | undefined;
let first: Press = 'unseen';
/** The words that the first press landed on. */
let pressedText: string | null = null;
let isWithholding = false;

export function watchPresses(): void {
  for (const type of PRESS_EVENTS) window.addEventListener(type, onPressEvent, { capture: true, passive: false });
}

export function intercept(node: number | 'elsewhere' | undefined): void {
  expected = node;
  first = 'unseen';
  isWithholding = false;
}

export function hasMissed(): boolean {
  return first === 'missed';
}

export function endInterception(): Press {
  const press = first;
  intercept(undefined);
  return press;
}

function onPressEvent(event: Event): void {
  if (expected === undefined || !event.isTrusted) return;
  const [pressed] = event.composedPath();
  if (event.type === 'pointerdown' && pressed instanceof Element) onPress(pressed);
  if (!isWithholding) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** The second press of a double tap may land on the target drawn anew, but not on a button that the first one put there. */
function onPress(pressed: Element): void {
  const node = typeof expected === 'number' ? nodeOf(expected) : undefined;
  const isOnTarget = node !== undefined && reaches(pressed, node);
  if (first === 'unseen') {
    first = isOnTarget ? 'hit' : 'missed';
    pressedText = pressed.textContent;
  }
  isWithholding = first === 'missed' || !(isOnTarget || pressed.textContent === pressedText);
}
