/** A person's press is withheld whole, and reported when the button comes up. */
import { centreOf, type Point } from '../../../../screen/screen.js';
import { type Bearing, OWN_TWIST, type PressReport } from '../../hand/protocol.js';
import { elementAt } from '../hit.js';
import { lineageOf } from '../nodes.js';
import { withhold } from '../withhold.js';
import { awaitField } from './caret.js';
import { isOpenTo, noteOwnInput, onRealEvents, pointOf, reportWithheld, shut, targetOf } from './door.js';
import { isBeingTypedIn, noteCorrection } from './fields.js';
import { noteDragging } from './scrolling.js';

type Fate = 'passed' | 'withheld' | 'hidden';

const CONTROLS = 'a[href],button,input,textarea,summary,[role=button],[role=checkbox],[role=menuitem],[role=option]';
const DRAG_PIXELS = 8;
const PRESSES_KEPT = 100;

const presses = new Map<number, { element: Element; point: Point; box: DOMRect }>();
let held: { element: Element; point: Point; at: number; count: number } | undefined;
/** The fate of the events that the browser derives from the latest pointer event. `hidden` ones keep their default. */
let fate: Fate = 'passed';
/** The same for the latest press of Node's, and of the person's. */
const fates: Record<'own' | 'person', Fate> = { own: 'passed', person: 'passed' };
let aimedAt: Element | undefined;
let aimedId = 0;
let missed = false;
let lastId = 0;

export function watchPresses(): void {
  onRealEvents(['pointerdown'], onDown);
  onRealEvents(['pointerup'], onUp);
  onRealEvents(['pointercancel'], () => {
    // A finger has begun to scroll.
    if (held) noteDragging(true);
    held = undefined;
  });
  onRealEvents<MouseEvent>(['pointermove', 'mousemove', 'touchstart', 'touchmove', 'touchend'], (event) => {
    if (isOpenTo('drag')) noteOwnInput();
    else if (event.type.startsWith('touch') || (held && event.buttons)) event.stopImmediatePropagation();
  });
  onRealEvents<MouseEvent>(['mousedown', 'mouseup', 'click', 'auxclick', 'dblclick', 'contextmenu'], (event) => {
    if (held && event.type === 'mousedown' && fate === 'withheld') held.count = event.detail;
    // A click without a count comes of a key, or of a label. A drag was judged as no click.
    if (event.type === 'click' && isOpenTo('drag')) withhold(event);
    else if (fate === 'withheld' && (event.type !== 'click' || event.detail > 0)) withhold(event);
    else if (fate === 'hidden' && event.type !== 'click') event.stopImmediatePropagation();
  });
}

/** The element that was pressed may have moved while the press waited, or have been drawn anew. */
export function aim(id: number): Bearing | undefined {
  const press = presses.get(id);
  if (!press) return undefined;
  const { element, point, box } = press;
  const now = element.getBoundingClientRect();
  const moved = { x: point.x + now.x - box.x, y: point.y + now.y - box.y };
  const reaches = (at: Point): boolean => {
    const found = elementAt(at);
    if (!element.isConnected)
      return found?.localName === element.localName && found.textContent === element.textContent;
    return found !== null && (subjectOf(found) === subjectOf(element) || element.contains(found));
  };
  const same = [point, moved].find(reaches);
  aimedAt = elementAt(same ?? point) ?? undefined;
  aimedId = id;
  missed = false;
  if (same) return { point: same, finds: 'same' };
  const holder = lineageOf(element).find((outer) => outer.checkVisibility({ visibilityProperty: true }));
  if (!holder || holder === element) return { point, finds: 'other' };
  return { point: centreOf(holder.getBoundingClientRect()), finds: 'folded' };
}

export function hasMissed(): boolean {
  const result = missed;
  missed = false;
  return result;
}

function onDown(event: PointerEvent): void {
  const element = targetOf(event);
  noteDragging(false);
  if (isOwn(event)) {
    missed = aimedAt !== undefined && subjectOf(aimedAt) !== subjectOf(element);
    aimedAt = undefined;
    fates.own = missed ? 'withheld' : 'passed';
    if (aimedId === lastId && !held && !missed) awaitField(false);
  } else if (event.button > 1) fates.person = 'hidden';
  else if (isOnScrollbar(event, element)) {
    fates.person = 'hidden';
    noteDragging(true);
  } else if (isBeingTypedIn(element)) {
    fates.person = 'passed';
    noteCorrection();
  } else {
    fates.person = 'withheld';
    held = { element, point: pointOf(event), at: event.timeStamp, count: 1 };
    shut();
    awaitField(kindOf(element) === 'field');
  }
  meetFate(event);
}

function onUp(event: PointerEvent): void {
  meetFate(event);
  if (isOwn(event) || !held) return;
  const { element, point, at, count } = held;
  held = undefined;
  const end = pointOf(event);
  const on = kindOf(element);
  const isWithin = on === 'control' && controlOf(element) === controlOf(targetOf(event));
  const isDrag = !isWithin && Math.hypot(end.x - point.x, end.y - point.y) > DRAG_PIXELS;
  presses.set(++lastId, { element, point: on === 'slider' ? end : point, box: element.getBoundingClientRect() });
  presses.delete(lastId - PRESSES_KEPT);
  reportWithheld({
    type: 'press',
    id: lastId,
    point,
    end: isDrag && on !== 'slider' ? end : undefined,
    on,
    count,
    heldMs: event.timeStamp - at,
    modifiers: [event.altKey, event.ctrlKey, event.metaKey, event.shiftKey].reduce(
      (bits, isHeld, position) => bits | (Number(isHeld) << position),
      0,
    ),
  });
}

/** To cancel a pointer event would also cancel the mouse event that counts the clicks. */
function meetFate(event: PointerEvent): void {
  fate = fates[isOwn(event) ? 'own' : 'person'];
  if (fate !== 'passed') event.stopImmediatePropagation();
  else if (isOwn(event)) noteOwnInput();
}

function isOwn({ twist }: PointerEvent): boolean {
  return twist === OWN_TWIST || isOpenTo('drag');
}

function kindOf(element: Element): PressReport['on'] {
  if (element.closest('select')) return 'list';
  if (element.matches('input[type=range]')) return 'slider';
  if (element.matches(':read-write')) return 'field';
  if (controlOf(element)) return 'control';
  if (element instanceof SVGElement) return 'shape';
  const { cursor, userSelect } = getComputedStyle(element);
  const hasWords = [...element.childNodes].some((node) => node instanceof Text && node.data.trim());
  const isSelectable = /auto|text/.test(cursor) && userSelect !== 'none' && !element.closest('[draggable=true]');
  return hasWords && isSelectable ? 'text' : 'other';
}

function subjectOf(element: Element): Element {
  return controlOf(element) ?? element;
}

function controlOf(element: Element): Element | undefined {
  return lineageOf(element).find((outer) => outer.matches(CONTROLS));
}

function isOnScrollbar({ clientX, clientY, offsetX, offsetY }: PointerEvent, element: Element): boolean {
  const { clientWidth, clientHeight, scrollWidth, scrollHeight } = element;
  const [x, y] = element === document.documentElement ? [clientX, clientY] : [offsetX, offsetY];
  const scrolls = element === document.documentElement || /auto|scroll/.test(getComputedStyle(element).overflow);
  return (
    scrolls && ((scrollHeight > clientHeight && x >= clientWidth) || (scrollWidth > clientWidth && y >= clientHeight))
  );
}
