import { type Element, isControl, type Screen } from '../../screen/screen.js';
import { treeOf } from '../../screen/tree.js';
import { read } from '../words/reading.js';
import { sentencesOf } from '../words/sentence.js';

/** How many elements count as "beside" a control. It also bounds the time that a large screen takes. */
const REACH = 60;
/** A larger floating container is a layout, not a dialog. */
const POPUP_LIMIT = 60;
const FORM_LIMIT = 200;
const CONTENT_LIMIT = 300;
const TEXT_LIMIT = 1000;

const LANDMARKS = new Set(['main', 'banner', 'navigation', 'contentinfo', 'search', 'dialog', 'alertdialog']);
const CHOICE_ROLES = new Set(['checkbox', 'radio', 'switch', 'menuitemcheckbox', 'menuitemradio']);
const PASSIVE_ROLES = new Set(['tab', 'treeitem', 'combobox', 'listbox', 'textbox', 'searchbox', 'spinbutton']);

export function isChoice(element: Element): boolean {
  return CHOICE_ROLES.has(element.role);
}

/** A control on which a tap only moves the focus or changes the view. */
export function isPassive(element: Element): boolean {
  return element.editable === true || PASSIVE_ROLES.has(element.role);
}

export function isButton(element: Element): boolean {
  return isControl(element) && !isPassive(element) && !isChoice(element);
}

export function hasDialogRole({ role }: Element): boolean {
  return role === 'dialog' || role === 'alertdialog';
}

export function dialogAround(screen: Screen, element: Element): Element | undefined {
  const tree = treeOf(screen);
  const ancestors = tree.ancestors(element);
  const isPopup = (outer: Element) =>
    outer.floating && !LANDMARKS.has(outer.role) && tree.descendants(outer, POPUP_LIMIT).length < POPUP_LIMIT;
  return ancestors.find(hasDialogRole) ?? ancestors.findLast(isPopup);
}

/** The elements near one in document order, within its landmark, dialog or window. */
export function neighboursOf(screen: Screen, element: Element, reach = REACH): Element[] {
  if (treeOf(screen).positionOf(element) < 0) return [];
  return [
    ...neighboursOnSide(screen, element, -1, reach).reverse(),
    element,
    ...neighboursOnSide(screen, element, 1, reach),
  ];
}

/** Those of them that come before it (-1) or after it (1), nearest first. */
export function neighboursOnSide(screen: Screen, element: Element, side: 1 | -1, reach = REACH): Element[] {
  const tree = treeOf(screen);
  const position = tree.positionOf(element);
  if (position < 0) return [];
  const ancestors = tree.ancestors(element);
  const bound = ancestors.find(({ role }) => LANDMARKS.has(role)) ?? (element.view && ancestors.at(-1));
  const passed: Element[] = [];
  for (let at = position + side; passed.length < reach; at += side) {
    const near = screen.elements[at];
    if (!near || (bound && !tree.contains(bound, near))) break;
    if (!near.unlisted) passed.push(near);
  }
  return passed;
}

/** What is in a container, without the wrappers that say nothing. */
export function contentsOf(screen: Screen, container: Element): Element[] {
  return treeOf(screen)
    .descendants(container, CONTENT_LIMIT)
    .filter(({ unlisted }) => !unlisted);
}

/** The heading over an element. Android seldom marks one, so there it is the window's first text. */
export function titleOver(screen: Screen, element: Element): string {
  const tree = treeOf(screen);
  const heading = sectionBefore(screen, element).find(isHeading);
  if (heading) return tree.label(heading);
  const window = element.view && tree.ancestors(element).at(-1);
  const first =
    window && tree.descendants(window, REACH).find((inner) => inner.role === 'text' && !tree.controlOf(inner));
  return first && tree.positionOf(first) < tree.positionOf(element) ? tree.label(first) : '';
}

/** A link to another page, as opposed to one that a script makes a button of. */
export function isPlainLink({ role, url = '#' }: Element): boolean {
  return role === 'link' && !/^(#|javascript:)/.test(url);
}

/** The elements before one, from the nearest heading on. */
export function sectionBefore(screen: Screen, element: Element): Element[] {
  const before = neighboursOnSide(screen, element, -1).reverse();
  return before.slice(Math.max(0, before.findLastIndex(isHeading)));
}

export function isHeading({ role }: Element): boolean {
  return role === 'heading';
}

/** The controls of an element's form and everything between them, such as a frame of card fields. */
export function formAround(screen: Screen, element: Element): Element[] {
  const inForm = (other: Element) => other.form !== undefined && other.form.key === element.form?.key;
  const near = neighboursOf(screen, element, FORM_LIMIT);
  return near.slice(Math.max(0, near.findIndex(inForm)), near.findLastIndex(inForm) + 1);
}

/** The outermost buttons among the elements. */
export function buttonsAmong(screen: Screen, elements: Element[]): Element[] {
  const tree = treeOf(screen);
  const buttons: Element[] = [];
  for (const element of elements) {
    const last = buttons.at(-1);
    if (isButton(element) && !(last && tree.contains(last, element))) buttons.push(element);
  }
  return buttons;
}

/** What the elements say, apart from the labels and values of controls. */
export function proseOf(screen: Screen, elements: Element[]): string[] {
  const tree = treeOf(screen);
  const runs: string[] = [];
  let control: Element | undefined;
  let previous: Element | undefined;
  for (const element of elements) {
    if (element.unlisted || (control && tree.contains(control, element))) continue;
    if (isControl(element)) control = element;
    const text = control === element ? '' : textOf(element);
    // Markup splits a sentence into pieces, as in "Delete <b>3 photos</b>?".
    const continues =
      previous && (INLINE_ROLES.has(element.role) || INLINE_ROLES.has(previous.role) || /^[?？]/.test(text));
    if (text) runs.push(continues ? `${runs.pop()} ${text}` : text);
    previous = text ? element : undefined;
  }
  return runs.flatMap(sentencesOf);
}

const INLINE_ROLES = new Set(['strong', 'emphasis', 'code', 'mark']);

/** What a field is called, without its value, or what any other element says. */
export function captionOf(element: Element): string {
  return element.editable ? (element.name ?? element.placeholder ?? '') : textOf(element);
}

export function isMessageBox({ name = '', placeholder = '' }: Element): boolean {
  return read(`${name}, ${placeholder}`).has('composers');
}

export function textOf({ name, text }: Element): string {
  return (name && text ? `${name}\n${text}` : (name ?? text ?? '')).slice(0, TEXT_LIMIT);
}
