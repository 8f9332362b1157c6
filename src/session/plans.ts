/** From a step and a screen to the action that would be sent. Nothing here acts, apart from scrolling a target into view. */
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { InputError, StepError } from '../errors.js';
import { type Action, type Direction, targetOf } from '../screen/action.js';
import { DIALOG_REFS } from '../screen/modal.js';
import { type Box, type Element, hasState, type Point, type Screen } from '../screen/screen.js';
import type { Step } from '../screen/step.js';
import { treeOf } from '../screen/tree.js';
import { Setback, type Stage } from './stage.js';
import { aimFor, answerFirst, hitElement, pointIn } from './targets.js';

export interface Plan {
  action: Action;
  point?: Point;
}

export type StepOf<Command extends Step['command']> = Step & { command: Command };
export type ActingStep = StepOf<
  | keyof typeof GESTURES
  | 'inputText'
  | 'eraseText'
  | 'pressKey'
  | 'selectOption'
  | 'upload'
  | 'swipe'
  | 'scroll'
  | 'back'
  | 'openLink'
  | 'launchApp'
>;

const GESTURES = { tapOn: 'tap', doubleTapOn: 'doubleTap', longPressOn: 'longPress', hover: 'hover' } as const;
const DIALOG_KEYS: Record<string, string> = { Enter: DIALOG_REFS.accept, Escape: DIALOG_REFS.dismiss };
/** Maestro's default. */
const ERASED_BY_DEFAULT = 50;
/** Where Maestro's swipes start and end, as shares of the screen. */
const SWIPES: Record<Direction, [from: Point, to: Point]> = {
  left: [
    { x: 0.9, y: 0.5 },
    { x: 0.1, y: 0.5 },
  ],
  right: [
    { x: 0.1, y: 0.5 },
    { x: 0.9, y: 0.5 },
  ],
  down: [
    { x: 0.5, y: 0.2 },
    { x: 0.5, y: 0.9 },
  ],
  up: [
    { x: 0.5, y: 0.5 },
    { x: 0.5, y: 0.1 },
  ],
};

export async function planFor(stage: Stage, screen: Screen, step: ActingStep): Promise<Plan | Setback> {
  if (screen.modal && !canAnswer(screen, step)) throw new StepError(answerFirst(screen));
  switch (step.command) {
    case 'tapOn':
    case 'doubleTapOn':
    case 'longPressOn':
    case 'hover':
      return planGesture(stage, screen, step);
    case 'inputText':
      return planTyping(stage, screen, step);
    case 'eraseText': {
      const field = focusedField(screen);
      if (field instanceof Setback) return field;
      const count = Math.min(step.count ?? ERASED_BY_DEFAULT, [...(field.text ?? treeOf(screen).label(field))].length);
      return { action: { type: 'eraseText', count, target: targetOf(screen, field) } };
    }
    case 'pressKey':
      return planKey(screen, step.key);
    case 'selectOption':
      return planChoice(stage, screen, step);
    case 'upload':
      return planUpload(stage, screen, step);
    case 'swipe':
      return planSwipe(stage, screen, step);
    case 'scroll':
      return { action: { type: 'scroll', direction: step.direction } };
    case 'back':
      return { action: { type: 'back' } };
    case 'openLink':
      return { action: { type: 'openLink', url: addressOf(step.link, screen.url, stage.driver.home) } };
    case 'launchApp':
      return {
        action: {
          type: 'launchApp',
          url: addressOf(step.appId ?? stage.driver.home, screen.url, stage.driver.home),
          clearState: step.clearState,
        },
      };
  }
}

function canAnswer({ modal }: Screen, step: ActingStep): boolean {
  if (step.command === 'tapOn') return step.selector !== undefined;
  if (step.command === 'pressKey')
    return step.key === 'Escape' || (step.key === 'Enter' && modal?.type !== 'fileChooser');
  if (step.command === 'upload') return modal?.type === 'fileChooser';
  return modal?.type === 'prompt' && (step.command === 'inputText' || step.command === 'eraseText');
}

async function planGesture(stage: Stage, screen: Screen, step: StepOf<keyof typeof GESTURES>): Promise<Plan | Setback> {
  const type = GESTURES[step.command];
  if (step.selector) {
    const aimed = await aimFor(stage, screen, {
      selector: step.selector,
      position: step.point,
      presses: type !== 'hover',
    });
    return aimed instanceof Setback
      ? aimed
      : { action: { type, target: targetOf(screen, aimed.element) }, point: aimed.point };
  }
  const point = pointOnScreen(screen, step.point as NonNullable<typeof step.point>);
  const element = await elementAt(stage, screen, point);
  return element instanceof Setback
    ? element
    : { action: { type, point, target: element && targetOf(screen, element) }, point };
}

async function planTyping(stage: Stage, screen: Screen, { text, into }: StepOf<'inputText'>): Promise<Plan | Setback> {
  const accepts = (element: Element): boolean => element.editable === true;
  const aimed = into
    ? await aimFor(stage, screen, { selector: into, accepts, noun: 'text field', presses: true })
    : undefined;
  if (aimed instanceof Setback) return aimed;
  const field = aimed?.element ?? focusedField(screen);
  if (field instanceof Setback) return field;
  const editable = [field, ...treeOf(screen).ancestors(field)].find(accepts);
  if (!editable)
    return new Setback(() => `The field is covered by ${field.role} ${JSON.stringify(treeOf(screen).label(field))}.`);
  if (/[\r\n]/.test(text) && editable.inputType && editable.inputType !== 'textarea') {
    throw new StepError(
      'The text has a line break, and the field takes one line. Type the text, then use pressKey: Enter.',
    );
  }
  return {
    action: { type: 'inputText', text, replace: into !== undefined, target: targetOf(screen, editable) },
    point: aimed?.point,
  };
}

function planKey(screen: Screen, key: string): Plan {
  const tree = treeOf(screen);
  if (screen.modal) {
    const button = (tree.byRef(DIALOG_KEYS[key]) ?? tree.byRef(DIALOG_REFS.accept)) as Element;
    return { action: { type: 'tap', target: targetOf(screen, button) } };
  }
  const element = focused(screen);
  // With nothing focused the body is, and that is no target.
  const isBody = element?.role === 'generic' && !tree.parent(element);
  return { action: { type: 'pressKey', key, target: element && !isBody ? targetOf(screen, element) : undefined } };
}

async function planChoice(
  stage: Stage,
  screen: Screen,
  { options, into }: StepOf<'selectOption'>,
): Promise<Plan | Setback> {
  const tree = treeOf(screen);
  const accepts = (element: Element): boolean => element.inputType === 'select';
  const optionsOf = (list: Element): Element[] => tree.descendants(list).filter(({ role }) => role === 'option');
  const pick = (list: Element, wanted: string): Element | undefined =>
    optionsOf(list).find(({ name }) => name === wanted) ??
    optionsOf(list).find(
      ({ name, optionValue }) => name?.toLowerCase() === wanted.trim().toLowerCase() || optionValue === wanted,
    );
  const offering = screen.elements.filter((list) => accepts(list) && options.every((wanted) => pick(list, wanted)));
  const implied =
    offering.find((list) => hasState(list, 'active')) ?? (offering.length === 1 ? offering[0] : undefined);
  const selector = into ?? (implied && { ref: implied.ref });
  if (!selector)
    return new Setback(
      () => `${offering.length || 'No'} lists offer ${JSON.stringify(options.join(', '))}. Name one with into.`,
    );
  const aimed = await aimFor(stage, screen, { selector, accepts, noun: '<select> list', presses: true });
  if (aimed instanceof Setback) return aimed;
  const list = [aimed.element, ...tree.ancestors(aimed.element)].find(accepts) ?? aimed.element;
  const chosen = options.map((wanted) => pick(list, wanted));
  const missing = options.find((_wanted, position) => !chosen[position] || hasState(chosen[position], 'disabled'));
  if (missing !== undefined) {
    const offered = optionsOf(list)
      .filter((option) => !hasState(option, 'disabled'))
      .slice(0, 20);
    return new Setback(
      () =>
        `The list does not offer ${JSON.stringify(missing)}. It has: ${offered.map(({ name }) => JSON.stringify(name ?? '')).join(', ')}.`,
    );
  }
  return {
    action: {
      type: 'selectOption',
      options: chosen.map((option) => option?.name ?? ''),
      target: targetOf(screen, list),
    },
  };
}

async function planUpload(stage: Stage, screen: Screen, step: StepOf<'upload'>): Promise<Plan | Setback> {
  const files = step.files.map((file) => resolve(file));
  const missing = files.find((file) => !statSync(file, { throwIfNoEntry: false }));
  if (missing) throw new InputError(`${missing}: no such file to upload.`);
  if (!step.into || screen.modal) return { action: { type: 'upload', files } };
  const aimed = await aimFor(stage, screen, { selector: step.into, presses: true });
  return aimed instanceof Setback
    ? aimed
    : { action: { type: 'upload', files, target: targetOf(screen, aimed.element) }, point: aimed.point };
}

async function planSwipe(stage: Stage, screen: Screen, step: StepOf<'swipe'>): Promise<Plan | Setback> {
  const { width, height } = viewportOf(screen);
  const scaled = ({ x, y }: Point): Point => ({ x: Math.round(x * width), y: Math.round(y * height) });
  const [usualStart, usualEnd] = SWIPES[step.direction ?? 'up'].map(scaled) as [Point, Point];
  const aimed =
    step.from && (await aimFor(stage, screen, { selector: step.from, position: step.point, presses: true }));
  if (aimed instanceof Setback) return aimed;
  const from = aimed?.point ?? (step.start ? pointOnScreen(screen, step.start) : usualStart);
  const isSideways = usualStart.y === usualEnd.y;
  const to = step.end
    ? pointOnScreen(screen, step.end)
    : isSideways
      ? { x: usualEnd.x, y: from.y }
      : { x: from.x, y: usualEnd.y };
  const element = aimed?.element ?? (await elementAt(stage, screen, from));
  if (element instanceof Setback) return element;
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const direction = Math.abs(dx) > Math.abs(dy) ? (dx < 0 ? 'left' : 'right') : dy < 0 ? 'up' : 'down';
  return {
    action: {
      type: 'swipe',
      from,
      to,
      direction,
      durationMs: step.duration,
      target: element && targetOf(screen, element),
    },
  };
}

async function elementAt(stage: Stage, screen: Screen, point: Point): Promise<Element | undefined | Setback> {
  const aim = await stage.driver.aimAt(point);
  return aim.status === 'ready' ? hitElement(screen, aim.ref) : new Setback(() => 'The page does not answer.');
}

function viewportOf({ viewport }: Screen): Box {
  return { x: 0, y: 0, width: 0, height: 0, ...viewport };
}

function pointOnScreen(screen: Screen, position: Parameters<typeof pointIn>[1]): Point {
  const viewport = viewportOf(screen);
  const point = pointIn(viewport, position);
  if (point.x < viewport.width && point.y < viewport.height) return point;
  throw new StepError(
    `The point ${point.x},${point.y} is outside the screen, which is ${viewport.width}x${viewport.height}.`,
  );
}

/** A focused frame comes before the focused element in it, and a dialog's elements come last. */
function focused(screen: Screen): Element | undefined {
  return screen.elements.findLast((element) => hasState(element, 'active'));
}

function focusedField(screen: Screen): Element | Setback {
  const element = focused(screen);
  return element?.editable
    ? element
    : new Setback(() => 'No text field has the focus. Tap one first, or name it with into.');
}

/** A page from the web must not lead a flow to local files, nor a variable to a script. */
function addressOf(link: string, current: string, home: string): string {
  const base = /^(https?|file):/.test(current) ? current : home;
  const url = URL.canParse(link, base) ? new URL(link, base) : undefined;
  if (
    url &&
    (/^https?:$/.test(url.protocol) || url.href === home || (url.protocol === 'file:' && home.startsWith('file:')))
  )
    return url.href;
  throw new StepError(`${JSON.stringify(link)} cannot be opened: only http and https links can.`);
}
