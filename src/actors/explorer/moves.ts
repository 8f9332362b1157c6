/** What can be done on a screen. It depends on nothing but the screen, so a recording gives the same moves again. */
import { type Control, frontDialog } from '../../drift/controls.js';
import { addressOf, codeNameOf, structureOf } from '../../drift/structure.js';
import { judge } from '../../guard/guard.js';
import { missingAllowance } from '../../guard/verdict.js';
import { readLabel } from '../../guard/words/label.js';
import { spaced } from '../../privacy/secret-fields.js';
import { type Action, targetOf } from '../../screen/action.js';
import { type Element, hasState, isControlRole, isToggle, type Screen } from '../../screen/screen.js';
import { treeOf } from '../../screen/tree.js';
import { reasonToAvoid } from './care.js';
import { blanksAmong, fieldsFor, holdsText, isField, isTextField, otherOption } from './forms.js';
import { doubleTapsOf, hoversOf, scrollsOf } from './gestures.js';
import {
  type Draft,
  familyOf,
  findingKeyOf,
  GROUP_LIMIT,
  groupOf,
  kindOf,
  type Lead,
  type Move,
  PROMISE,
} from './lead.js';
import { isInside, type Territory } from './territory.js';

/** The names in the code are English whatever the page's language. */
const OPENER = /(menu|drawer|burger|overflow|\bmore|settings|preferences)( (button|btn|toggle|toggler|icon))?$/i;

export function movesOf(screen: Screen, territory: Territory): Move[] {
  const { page } = structureOf(screen);
  return draftsOf(screen, territory).map((draft) => ({ ...draft, id: `${page} ${draft.kind}` }));
}

function draftsOf(screen: Screen, territory: Territory): Draft[] {
  const { key, controls } = structureOf(screen);
  const isHome = isInside(territory, screen.url);
  const dialog = frontDialog(screen);
  const elements = controls.map(({ element }) => element);
  const sizes = new Map<string, number>();
  const moves = controls.flatMap((control, at) => {
    if (!isHome && !(dialog && screen.platform === 'android')) return [];
    const group = groupOf(screen, control);
    sizes.set(group.name, (sizes.get(group.name) ?? 0) + 1);
    return (sizes.get(group.name) as number) > GROUP_LIMIT ? [] : movesAt(screen, elements, at, group, territory);
  });
  const closing = { fields: [], promise: PROMISE.closing, closes: true };
  const back: Draft = { ...closing, kind: `back ${key}`, action: { type: 'back' } };
  // Of the system's dialog only what it would grant is of interest. Declining it would be remembered by the phone.
  if (!isHome) return screen.platform === 'android' ? [...moves.filter(({ stop }) => stop), back] : [];
  if (screen.platform === 'android') return [...moves, ...scrollsOf(screen, key), back];
  if (screen.modal) return moves;
  return [
    ...moves,
    ...hoversOf(screen, moves),
    ...(dialog ? [] : doubleTapsOf(screen, territory)),
    { ...closing, kind: `escape ${key}`, action: { type: 'pressKey', key: 'Escape' } },
  ];
}

function movesAt(screen: Screen, controls: Element[], at: number, group: Lead['group'], territory: Territory): Draft[] {
  const { element, row, position, isRecord } = structureOf(screen).controls[at] as Control;
  const tree = treeOf(screen);
  const target = targetOf(screen, element);
  const isAside = (control: Element): boolean =>
    control.role === 'link' || readLabel(tree.label(control)).kind === 'decline';
  const fields = fieldsFor(controls, at, isAside);
  const move = (action: Action, promise: number, given = fields): Draft => {
    const stop = judge(screen, action, territory.rules);
    const isFinding = missingAllowance(stop, territory.allow) !== undefined;
    const label = readLabel(tree.label(element));
    // "Remove" in a cart is harmless, and still takes a screen away.
    const undoes = label.kind === 'harmless' && label.reading.has('commands');
    const address = addressOf(element, screen);
    const closes = action.type === 'tap' && !address && !isField(element) && label.kind === 'decline';
    const isFixed = closes || undoes || stop.verdict === 'stop';
    return {
      kind: isFinding
        ? findingKeyOf(structureOf(screen).subject, action)
        : `${action.type} ${kindOf(screen, element, given)}`,
      action,
      element,
      fields: given,
      group: group && { name: `${action.type} ${group.name}`, slack: group.slack },
      promise: closes || undoes ? PROMISE.closing : promise / (1 + 0.1 * given.length),
      closes,
      family: isFixed ? undefined : familyOf(screen, element, `${action.type} ${element.role} ${promise}`),
      isLink: address !== undefined,
      address: address && URL.parse(address, screen.url)?.href,
      isRecord,
      ...(stop.verdict === 'stop' && { stop, promise: isFinding ? PROMISE.finding : PROMISE.deed }),
      avoided: isFinding ? undefined : reasonToAvoid(screen, element, given, territory),
    };
  };
  if (hasState(element, 'disabled') && blanksAmong(screen, fields, element).length === 0) return [];
  if (element.editable) {
    const hasButton = controls.some(
      (other, place) =>
        (other.submits || (place > at && place < at + 8)) && fieldsFor(controls, place, isAside).includes(element),
    );
    const isLast = !controls[at + 1]?.editable;
    const isLone =
      !hasButton &&
      isLast &&
      isTextField(element) &&
      (element.view || (element.inputType ?? 'textarea') !== 'textarea');
    return isLone && (!holdsText(element) || hasState(element, 'active'))
      ? [move({ type: 'pressKey', key: 'Enter', target }, PROMISE.entry, [element])]
      : [];
  }
  if (element.inputType === 'select') {
    const option = otherOption(screen, element);
    return option ? [move({ type: 'selectOption', options: [option], target }, PROMISE.choice)] : [];
  }
  if (element.inputType === 'file') return [];
  if (element.role === 'slider') return [move({ type: 'tap', target }, 0)].filter(({ stop }) => stop);
  const sort = sortOf(screen, element);
  const isInRow = group?.slack === 0 || (row !== undefined && position > 0);
  const promise = PROMISE[sort === 'icon' && isInRow && !element.id ? 'rowIcon' : sort];
  const { view } = element;
  return [
    ...(view?.longClickable && !view.clickable ? [] : [move({ type: 'tap', target }, promise)]),
    ...(view?.longClickable ? [move({ type: 'longPress', target }, PROMISE.longPress)] : []),
  ];
}

/** Tabs that do not say which of them is open mostly start on the first. */
function isCurrent(screen: Screen, element: Element): boolean {
  if (hasState(element, 'selected') || /(^| )(active|selected|current)( |$)/.test(element.className ?? '')) return true;
  const tree = treeOf(screen);
  const [row, list] = tree.ancestors(element);
  return /^#./.test(element.url ?? '') && list?.role === 'list' && tree.descendants(list, 1)[0] === row;
}

function sortOf(screen: Screen, element: Element): keyof typeof PROMISE {
  if (isToggle(element)) return 'choice';
  if (addressOf(element, screen)) return 'link';
  if (isCurrent(screen, element)) return 'current';
  if (OPENER.test(spaced(codeNameOf(element)))) return 'opener';
  if (!isControlRole(element.role) || element.url?.startsWith('/')) return 'clickable';
  return /\p{L}/u.test(treeOf(screen).label(element)) ? 'button' : 'icon';
}
