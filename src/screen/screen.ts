export const PLATFORMS = ['web', 'android'] as const;
export type Platform = (typeof PLATFORMS)[number];

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

/** From the viewport's top left corner: in CSS pixels, also inside frames, or in a phone's own pixels. */
export interface Box extends Point, Size {}

export const STATES = [
  'checked',
  'mixed',
  'disabled',
  'expanded',
  'active',
  'invalid',
  'pressed',
  'required',
  'selected',
] as const;
export type State = (typeof STATES)[number];

/** The part of an element that a model reads and writes. */
export interface ShownElement {
  /** Elements are listed in document order, and the depth gives the tree. */
  depth: number;
  /** An ARIA role, `iframe`, or `text` for a run of text between other elements. */
  role: string;
  name?: string;
  /** The element's only text, or a field's value. */
  text?: string;
  states?: State[];
  level?: number;
  /**
   * On the web it stays with the element from turn to turn, and that of text is not shown to a model. On Android it
   * is the number of the element's line. An unlisted element's is never shown.
   */
  ref?: string;
  /** Styled as clickable. */
  pointer?: true;
  url?: string;
  placeholder?: string;
}

export interface Form {
  /** Equal for the controls of one form on one screen. */
  key: string;
  action: string;
  method: string;
}

export const LIMITS = ['min', 'max', 'step', 'minlength', 'maxlength', 'pattern', 'inputmode', 'readonly'] as const;
/** The attributes by which a web field says what it takes. */
export type Limits = Partial<Record<(typeof LIMITS)[number], string>>;

export type WindowKind = 'app' | 'dialog' | 'keyboard' | 'bar' | 'toast';

/** What Android says of an element beyond what the platforms share. */
export interface View {
  className: string;
  /** Whole, as in `com.example:id/save`. The element's `id` is the part after the slash. */
  resourceId?: string;
  clickable?: true;
  longClickable?: true;
  scrollable?: true;
  /** An empty field, which Android reports with its hint as its text. */
  showsHint?: true;
  inWebView?: true;
  /** Among its siblings, a higher one is drawn on top. */
  order?: number;
  /** These two are set on a window's root. */
  package?: string;
  window?: WindowKind;
}

/** An element as captured: what a model is shown, and what selectors, the guard and redaction need besides. */
export interface Element extends ShownElement {
  box?: Box;
  /** The name of a control or heading whose `name` is left out because its children spell it. */
  content?: string;
  id?: string;
  testId?: string;
  /** Kept for controls only: it often says what a bare icon does. */
  className?: string;
  /** Takes typed text. */
  editable?: true;
  /** An `<input>`'s type, or `textarea` or `select`. */
  inputType?: string;
  autocomplete?: string;
  fieldName?: string;
  limits?: Limits;
  /** An `<option>`'s value, where it differs from its name. */
  optionValue?: string;
  form?: Form;
  /** Submits its form. Enter in a field presses the form's first such control. */
  submits?: true;
  /** Floats over the page, as a dialog without a role, a menu or a toast does. */
  floating?: true;
  /** Takes up room but cannot be seen. */
  transparent?: true;
  /** Changes by itself, like a clock. */
  live?: true;
  /** A wrapper or an inline span that only selectors need. A model is not shown it, and a span's text is in its parent's. */
  unlisted?: true;
  /** Belongs to the browser's own dialog, and is rendered as the screen's `modal`. */
  native?: true;
  view?: View;
}

/** A dialog of the browser itself. While one is open, only its `native` elements can be acted on. */
export interface Modal {
  type: 'alert' | 'confirm' | 'prompt' | 'beforeunload' | 'fileChooser';
  message: string;
}

export interface Screen {
  platform: Platform;
  /** On Android, the package in front. */
  url: string;
  title: string;
  elements: Element[];
  /** Missing on a screen that was read from text. */
  viewport?: Size;
  modal?: Modal;
  /** What happened beside the page, such as a download. */
  events?: string[];
  /** Mostly pixels that the elements do not describe, such as a canvas. */
  opaque?: true;
}

export function hasState(element: ShownElement, state: State): boolean {
  return element.states?.includes(state) ?? false;
}

/** The elements that a model is shown, with depths that skip the others. */
export function listedElements(screen: Screen): { element: Element; depth: number }[] {
  const listed: { element: Element; depth: number }[] = [];
  const depths: number[] = [];
  for (const element of screen.elements) {
    const depth = depths[element.depth] ?? element.depth;
    const isListed = !element.unlisted && !element.native;
    depths[element.depth + 1] = isListed ? depth + 1 : depth;
    if (isListed) listed.push({ element, depth });
  }
  return listed;
}

/**
 * A focused frame comes before the focused element in it, and a dialog's elements come last. On Android a web view,
 * and a field in it, may still claim the focus beside the native field that has it.
 */
export function focusOf(screen: Screen): Element | undefined {
  const focused = screen.elements.filter((element) => hasState(element, 'active'));
  const fields = focused.filter(({ view, editable }) => view && editable);
  return fields.findLast(({ view }) => !view?.inWebView) ?? fields.at(-1) ?? focused.at(-1);
}

export function viewportOf({ viewport }: Screen): Box {
  return { x: 0, y: 0, width: 0, height: 0, ...viewport };
}

/** The part of a URL that says which page it is. */
export function withoutQuery(url: string): string {
  return url.split(/[?#]/)[0] ?? '';
}

export function centreOf(box: Box): Point {
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

export function holds({ x, y, width, height }: Box, point: Point): boolean {
  return point.x >= x && point.x <= x + width && point.y >= y && point.y <= y + height;
}

export function holdsCentreOf(outer: Box | undefined, inner: Box | undefined): boolean {
  return outer !== undefined && inner !== undefined && holds(outer, centreOf(inner));
}

const CONTROL_ROLES = new Set([
  'button',
  'checkbox',
  'combobox',
  'link',
  'listbox',
  'menuitem',
  'menuitemcheckbox',
  'menuitemradio',
  'option',
  'radio',
  'searchbox',
  'slider',
  'spinbutton',
  'switch',
  'tab',
  'textbox',
  'treeitem',
]);

export function isControlRole(role: string): boolean {
  return CONTROL_ROLES.has(role);
}

const TOGGLE_ROLES = new Set(['checkbox', 'switch', 'radio', 'menuitemcheckbox', 'menuitemradio']);

export function isToggle({ role }: { role: string }): boolean {
  return TOGGLE_ROLES.has(role);
}

/** Whether a tap on the element is meant to do something. */
export function isControl(element: Element): boolean {
  return isControlRole(element.role) || element.pointer === true || element.editable === true;
}
