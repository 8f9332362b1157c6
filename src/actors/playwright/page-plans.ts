/** A call to the mouse, the keyboard, the history or a dialog, as an action on the screen. */
import { type AttachedDriver, MovedError } from '../../drivers/web/attached/attached-driver.js';
import { baseUrlOf, type Call, type Page } from '../../drivers/web/attached/wire.js';
import { directionOf, type Target, targetOf } from '../../screen/action.js';
import { DIALOG_REFS } from '../../screen/modal.js';
import { type Element, focusOf, type Point, type Screen } from '../../screen/screen.js';
import { treeOf } from '../../screen/tree.js';
import { planKey } from '../../session/plans/keyboard.js';
import type { Plan } from '../../session/plans/plan.js';
import { hitElement } from '../../session/targets.js';
import { keyNamed, paramsOf } from './calls.js';
import { dragOf, filesOf, ORIGIN, planKeysOutsideField, planText, pressOf, rounded } from './element-plans.js';

/** What Playwright remembers of a page's mouse and keyboard, and does not tell. */
export interface Hands {
  pointer: Point;
  pressedAt?: { point: Point; target: Target | undefined };
  modifiers: Set<string>;
}

const MODIFIER = /^(Shift|Control|Alt|Meta|ControlOrMeta)(Left|Right)?$/;
/** A button that is let go this near to where it was pressed has clicked. */
const CLICK_SLOP = 5;
const hands = new WeakMap<Page, Hands>();

function handsOn(page: Page): Hands {
  if (!hands.has(page)) hands.set(page, { pointer: ORIGIN, modifiers: new Set() });
  return hands.get(page) as Hands;
}

/** To be told of each call as it is sent, with its plan if it has one. */
export function noteSent(call: Call, page: Page, plan?: Plan): void {
  const held = handsOn(page);
  const modifier = MODIFIER.exec(paramsOf(call).key ?? '')?.[1];
  if (modifier && call.method === 'keyboardDown') held.modifiers.add(modifier);
  if (modifier && call.method === 'keyboardUp') held.modifiers.delete(modifier);
  if (call.method === 'mouseDown') held.pressedAt = { point: held.pointer, target: plan?.action.target };
  if (call.method === 'mouseUp') held.pressedAt = undefined;
  const end = plan?.action.type === 'swipe' ? plan.action.to : plan?.point;
  if (end && !/^(touchscreenTap|tap)$/.test(call.method)) held.pointer = end;
}

export async function planOnPage(call: Call, screen: Screen, page: Page, driver: AttachedDriver): Promise<Plan> {
  const params = paramsOf(call);
  const { key, text = '', deltaX = 0, deltaY = 0, url = '' } = params;
  const { modifiers } = handsOn(page);
  const keyOn = (name: string): Plan => planKey({ ...screen, modal: undefined }, [...modifiers, name].join('+'));
  switch (call.method) {
    case 'accept':
    case 'dismiss': {
      const button = (ref: string): Element | undefined => treeOf(screen).byRef(ref);
      // An alert has one button, however it is closed.
      const answer = button(DIALOG_REFS[call.method]) ?? (button(DIALOG_REFS.accept) as Element);
      return { action: { type: 'tap', target: targetOf(screen, answer) } };
    }
    case 'keyboardDown':
    case 'keyboardPress':
      return keyOn(keyNamed(key));
    case 'keyboardType':
      return planText(screen, focusOf(screen), text, false) ?? planKeysOutsideField(text, keyOn);
    case 'keyboardInsertText':
      return planText(screen, focusOf(screen), text, false) ?? planKeysOutsideField('', keyOn);
    case 'mouseWheel':
      return { action: { type: 'scroll', direction: directionOf(ORIGIN, { x: deltaX, y: deltaY }) } };
    case 'setInputFiles':
      return { action: { type: 'upload', files: filesOf(params) } };
    case 'goBack':
      return { action: { type: 'back' } };
    case 'goForward':
      return { action: { type: 'openLink', url: (await driver.nextUrl()) ?? page.url() } };
    case 'reload':
      return { action: { type: 'openLink', url: page.url() } };
    case 'goto':
      return { action: { type: 'openLink', url: addressOf(url, page) } };
    default:
      return planPointer(call, screen, handsOn(page), driver);
  }
}

export function addressOf(url: string, page: Page): string {
  const base = baseUrlOf(page.context());
  return URL.canParse(url, base) ? new URL(url, base).href : url;
}

async function planPointer(
  call: Call,
  screen: Screen,
  { pointer, pressedAt }: Hands,
  driver: AttachedDriver,
): Promise<Plan> {
  const params = paramsOf(call);
  const point = { x: params.x ?? pointer.x, y: params.y ?? pointer.y };
  const aim = await driver.aimAt(point);
  if (aim.status !== 'ready') throw new MovedError('The page does not answer, so nothing was sent.');
  const element = hitElement(screen, aim.ref);
  const target = element && targetOf(screen, element);
  const from = call.method === 'mouseUp' ? pressedAt : undefined;
  const isDrag = from && Math.hypot(point.x - from.point.x, point.y - from.point.y) > CLICK_SLOP;
  // However far the mouse has moved, a button that it has not left is clicked.
  const isOnButton = /^(button|link|menuitem)$/.test(target?.role ?? '') && from?.target?.ref === target?.ref;
  if (isDrag && !isOnButton) return { action: dragOf(from.point, point, from.target) };
  const type = call.method === 'mouseMove' ? 'hover' : call.method === 'mouseDown' ? 'longPress' : pressOf(params);
  return { action: { type, point: rounded(point), target }, point };
}
