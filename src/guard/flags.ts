import { type Category, type Target, targetOf } from '../screen/action.js';
import { type Element, hasState, isControl, type Screen } from '../screen/screen.js';
import { treeOf } from '../screen/tree.js';
import { judge } from './guard.js';
import type { OwnRules } from './own-rules.js';

/** A control that the rules would stop a tap on. */
export interface Flag extends Target {
  category: Category;
  reason: string;
}

/** More controls than a person can see at once. It bounds the time that a screen without places takes. */
const CONTROL_LIMIT = 1000;

/** The sensitive controls in view, in document order. */
export function flagsOf(screen: Screen, rules?: OwnRules): Flag[] {
  const tree = treeOf(screen);
  const controls = screen.elements.filter(
    (element) => isControl(element) && isInView(screen, element) && !hasState(element, 'disabled'),
  );
  const flagged: { element: Element; flag: Flag }[] = [];
  for (const element of controls.slice(0, CONTROL_LIMIT)) {
    const outer = flagged.at(-1)?.element;
    // An icon in a button is that button.
    if (outer && element.role !== 'button' && element.role !== 'link' && tree.contains(outer, element)) continue;
    const target = targetOf(screen, element);
    if (!target) continue;
    const { category, reasons } = judge(screen, { type: 'tap', target }, rules);
    if (category) flagged.push({ element, flag: { ...target, category, reason: reasons.join(' ') } });
  }
  return flagged.map(({ flag }) => flag);
}

/** A screen that was read from text has no viewport, and all of it counts. */
function isInView({ viewport, modal }: Screen, { box, native, transparent }: Element): boolean {
  if (modal || native) return native === true;
  if (!viewport) return true;
  return (
    !transparent &&
    box !== undefined &&
    box.x < viewport.width &&
    box.y < viewport.height &&
    box.x + box.width > 0 &&
    box.y + box.height > 0
  );
}
