import { steady } from '../../drift/screen-name.js';
import { hashOf, structureOf } from '../../drift/structure.js';
import { judge } from '../../guard/guard.js';
import { type Action, targetOf } from '../../screen/action.js';
import { type Element, isToggle, type Screen } from '../../screen/screen.js';
import { treeOf } from '../../screen/tree.js';
import { reasonToAvoid } from './care.js';
import { type Draft, GROUP_LIMIT, MENU_SLACK, PROMISE } from './lead.js';
import type { Territory } from './territory.js';

/** An entry is in its menu, or in a row of it. */
const MENU_DEPTH = 2;

/** A shape in a drawing, or the words beside a row's tick, often opens its editor on a double click. */
export function doubleTapsOf(screen: Screen, territory: Territory): Draft[] {
  const tree = treeOf(screen);
  const ticked = new Set(
    structureOf(screen).controls.flatMap(
      ({ element, row }) => (isToggle(element) && row?.role === 'listitem' && row) || [],
    ),
  );
  const isSubject = (element: Element): boolean => {
    const around = element.text && element.ref && element.box ? tree.ancestors(element) : [];
    if (!around.some((outer) => outer.role === 'img' || ticked.has(outer)) || tree.controlOf(element)) return false;
    // A drawing with one caption has that for its text, and only the last element to repeat it is the caption itself.
    return screen.elements[tree.positionOf(element) + 1]?.text !== element.text;
  };
  return screen.elements
    .filter(isSubject)
    .slice(0, GROUP_LIMIT)
    .flatMap((element) => {
      const action: Action = { type: 'doubleTap', target: targetOf(screen, element) };
      if (judge(screen, action, territory.rules).verdict === 'stop' || reasonToAvoid(screen, element, [], territory))
        return [];
      const group = { name: `doubleTap ${structureOf(screen).place}`, slack: 0 };
      return {
        kind: `doubleTap ${steady(tree.label(element))}`,
        group,
        family: { sort: 'doubleTap', name: group.name },
        promise: PROMISE.doubleTap,
        action,
        element,
        fields: [],
      };
    });
}

/** An entry of an open menu may unfold under the pointer, where a tap only closes the menu. */
export function hoversOf(screen: Screen, taps: Draft[]): Draft[] {
  const tree = treeOf(screen);
  const isMenu = ({ role, floating }: Element): boolean => role === 'menu' || (role === 'list' && floating === true);
  return taps.flatMap(({ kind, action, element, family, isLink, avoided }) => {
    if (action.type !== 'tap' || !element || !family || isLink || avoided) return [];
    if (!tree.ancestors(element).slice(0, MENU_DEPTH).some(isMenu)) return [];
    return {
      kind: `hover ${kind}`,
      family: { sort: 'hover', name: `hover ${family.name}` },
      insteadOf: { kind, family: family.name },
      promise: PROMISE.hover,
      action: { type: 'hover', target: action.target },
      element,
      fields: [],
    };
  });
}

/** A phone tells only what is in view. Each stretch of a list is a move of its own. */
export function scrollsOf(screen: Screen, key: string): Draft[] {
  const tree = treeOf(screen);
  const list = screen.elements.find(({ view }) => view?.scrollable);
  if (!list) return [];
  const last = tree.descendants(list).flatMap(({ name, text }) => name ?? text ?? []);
  return [
    {
      kind: `scroll ${key} ${hashOf(last.slice(-3).join())}`,
      group: { name: `scroll ${key}`, slack: MENU_SLACK },
      promise: PROMISE.scroll,
      action: { type: 'scroll', direction: 'down' },
      fields: [],
    },
  ];
}
