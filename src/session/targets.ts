/** From a selector to the one element that a gesture will hit. */
import { judge } from '../guard/guard.js';
import { type Action, describeTarget, targetOf } from '../screen/action.js';
import { windowAround } from '../screen/android/windows.js';
import { describeSelector, nearestElements } from '../screen/find.js';
import { type Box, type Element, hasState, isControl, type Point, type Screen } from '../screen/screen.js';
import type { Selector } from '../screen/selector.js';
import type { Position } from '../screen/step.js';
import { treeOf } from '../screen/tree.js';
import { Setback, type Stage } from './stage.js';

export interface Aimed {
  /** What the gesture really hits, which may be a control inside or around what the selector named. */
  element: Element;
  point: Point;
}

export interface Search {
  selector: Selector;
  /** Narrows the matches, as typing does to fields. */
  accepts?: (element: Element) => boolean;
  /** What the step is looking for, for messages. */
  noun?: string;
  /** Where within the element to press. */
  position?: Position;
  /** The gesture presses the element, so it must be enabled and must not be mistaken for a sensitive one. */
  presses: boolean;
}

const LISTED = 5;
const JUDGED = 200;
const AIMED_AT = 3;
const SIDES = ['above', 'below', 'leftOf', 'rightOf'] as const;

export async function aimFor(stage: Stage, screen: Screen, search: Search): Promise<Aimed | Setback> {
  const candidates = await candidatesFor(stage, screen, search);
  if (candidates instanceof Setback) return candidates;
  let first: Setback | undefined;
  for (const candidate of candidates.slice(0, AIMED_AT)) {
    const aimed = await aimAt(stage, screen, candidate, search);
    if (!(aimed instanceof Covered)) return aimed;
    first ??= aimed;
  }
  return first as Setback;
}

class Covered extends Setback {}

async function candidatesFor(
  stage: Stage,
  screen: Screen,
  { selector, accepts, noun, presses }: Search,
): Promise<Element[] | Setback> {
  const isOnTop = (element: Element): boolean => !screen.modal || element.native === true;
  let matches = await stage.find(screen, selector, (element) => isOnTop(element) && (accepts?.(element) ?? true));
  if (accepts && matches.length === 0)
    matches = fieldsAfter(screen, await stage.find(screen, selector, isOnTop), accepts);
  if (matches.length === 0) return notFound(screen, selector, noun);
  const ranked = rank(screen, matches, selector);
  if (presses && ranked.length > 1 && ranked.slice(0, JUDGED).some((element) => isSensitive(stage, screen, element))) {
    return new Setback(
      () =>
        `${describeSelector(selector)} matches ${ranked.length} elements, and one is sensitive. Say which with index, role, id or childOf:\n${listOf(screen, ranked)}`,
    );
  }
  return ranked;
}

/** A caption that is not tied to its field names the field that follows it. */
function fieldsAfter(screen: Screen, captions: Element[], accepts: (element: Element) => boolean): Element[] {
  const tree = treeOf(screen);
  return captions.flatMap((caption) => {
    const start = tree.positionOf(caption) + 1;
    const next = screen.elements.slice(start, start + 3).find((element) => isControl(element) || element.inputType);
    return next && accepts(next) && !isControl(caption) ? [next] : [];
  });
}

/** What a person could mean: matches in an open dialog before those behind it, and controls before mere text. */
function rank(screen: Screen, matches: Element[], selector: Selector): Element[] {
  const tree = treeOf(screen);
  const prefer = (elements: Element[], test: (element: Element) => boolean): Element[] => {
    const preferred = elements.filter(test);
    return preferred.length > 0 ? preferred : elements;
  };
  // With a side given, the nearest match is the one meant.
  if (SIDES.some((side) => selector[side])) return matches.slice(0, 1);
  const controls = prefer(matches, (element) => tree.controlOf(element) !== undefined);
  const inDialog = prefer(controls, (element) => tree.ancestors(element).some(({ role }) => role.endsWith('dialog')));
  const enabled = prefer(inDialog, (element) => !hasState(tree.controlOf(element) ?? element, 'disabled'));
  return [
    ...new Map(enabled.toReversed().map((element) => [tree.controlOf(element) ?? element, element])).values(),
  ].sort((a, b) => tree.positionOf(a) - tree.positionOf(b));
}

function isSensitive({ rules }: Stage, screen: Screen, element: Element): boolean {
  const tap: Action = { type: 'tap', target: targetOf(screen, element) };
  return judge(screen, tap, rules).verdict === 'stop';
}

async function aimAt(
  stage: Stage,
  screen: Screen,
  match: Element,
  { position, presses }: Search,
): Promise<Aimed | Setback> {
  const tree = treeOf(screen);
  const reachable = [match, ...tree.ancestors(match)].find(({ ref }) => ref !== undefined);
  const name = describeElement(screen, match);
  if (presses && hasState(tree.controlOf(match) ?? match, 'disabled')) return new Setback(() => `${name} is disabled.`);
  const offset = position && reachable?.box && pointIn({ ...reachable.box, x: 0, y: 0 }, position);
  const aim = reachable?.ref === undefined ? undefined : await stage.driver.aim(reachable.ref, offset);
  if (aim?.status === 'ready') return { element: hitElement(screen, aim.ref) ?? match, point: aim.point };
  if (aim?.status === 'scrolled') return new Setback(() => `${name} does not stay in view.`);
  if (aim?.status !== 'covered')
    return new Covered(() => `${name} is out of reach: it is outside the page, or has no size.`);
  const cover = tree.byRef(aim.by);
  if (cover && windowAround(screen, cover).view?.window === 'keyboard')
    return new Covered(() => `${name} is covered by the keyboard. Close it first, with hideKeyboard.`);
  return new Covered(() => `${name} is covered by ${cover ? describeElement(screen, cover) : 'another element'}.`);
}

/** The element that answers for a press on `ref`: the control around it, else the nearest one that a model knows. */
export function hitElement(screen: Screen, ref: string | undefined): Element | undefined {
  const tree = treeOf(screen);
  const element = tree.byRef(ref);
  const control = element && tree.controlOf(element);
  // A row that is merely styled as clickable says less than the words that were pressed.
  return control?.ref && (control.role !== 'generic' || element?.role === 'text') ? control : element;
}

export function pointIn(box: Box, { x, y }: Position): Point {
  // 100% is the last pixel, not the one after it.
  const along = ({ value, percent }: Position['x'], size: number): number =>
    percent ? Math.min((value * size) / 100, size - 1) : value;
  return { x: Math.round(box.x + along(x, box.width)), y: Math.round(box.y + along(y, box.height)) };
}

export function notFound(screen: Screen, selector: Selector, noun = 'element'): Setback {
  return new Setback(() => {
    const wanted = `No ${noun} matches ${describeSelector(selector)} on ${screen.url}.`;
    if (screen.modal) return `${wanted} ${answerFirst(screen)}`;
    const isOption = ({ role, box, name }: Element): boolean =>
      role === 'option' && !box && name?.toLowerCase() === selector.text?.toLowerCase();
    if (screen.elements.some(isOption)) return `${wanted} It is an option of a list: choose it with selectOption.`;
    const near = nearestElements(screen, selector, LISTED);
    return near.length > 0 ? `${wanted} The nearest are:\n${listOf(screen, near)}` : wanted;
  });
}

export function answerFirst({ modal, elements }: Screen): string {
  const answers = elements
    .filter(({ native, role }) => native && role === 'button')
    .map(({ name }) => `tapOn: ${name}`);
  if (modal?.type === 'fileChooser') return `A file chooser is open. Answer it with upload, or ${answers[0]}.`;
  return `The browser's ${modal?.type} dialog ${JSON.stringify(modal?.message)} is open. Answer it with ${answers.join(' or ')}.`;
}

function describeElement(screen: Screen, element: Element): string {
  return describeTarget({ role: element.role, label: treeOf(screen).label(element) });
}

function listOf(screen: Screen, elements: Element[]): string {
  const tree = treeOf(screen);
  const lines = elements.slice(0, LISTED).map((element) => {
    const row = elements.some((other) => other !== element && tree.label(other) === tree.label(element))
      ? rowOf(screen, element)
      : '';
    return `  ${describeElement(screen, element)}${element.id ? `, id ${element.id}` : ''}${row && `, in ${JSON.stringify(row)}`}`;
  });
  return [...lines, ...(elements.length > LISTED ? [`  and ${elements.length - LISTED} more`] : [])].join('\n');
}

function rowOf(screen: Screen, element: Element): string {
  const tree = treeOf(screen);
  return (
    tree
      .ancestors(element)
      .map((ancestor) => tree.label(ancestor))
      .find((label) => label !== tree.label(element)) ?? ''
  );
}
