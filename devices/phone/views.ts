import type { App } from './app.js';

export type Bounds = [left: number, top: number, right: number, bottom: number];

export interface View {
  /** A TextView by default if it has text, else a FrameLayout. */
  class?: string;
  /** Inherited from the parent. */
  package?: string;
  /** A bare name gets the package's prefix. */
  id?: string;
  text?: string;
  desc?: string;
  hint?: string;
  bounds: Bounds;
  /** True by default for a field, or a view with `onTap`. */
  clickable?: boolean;
  longClickable?: boolean;
  scrollable?: boolean;
  checkable?: boolean;
  checked?: boolean;
  focused?: boolean;
  /** Shows the text as bullets. */
  password?: boolean;
  disabled?: boolean;
  selected?: boolean;
  heading?: boolean;
  onTap?(): void;
  onLongPress?(): void;
  /** A sideways swipe that starts on it. */
  onSlide?(): void;
  children?: View[];
}

type Attributes = Record<string, string | number | boolean | undefined>;

/** Takes windows from the bottom up, and writes them topmost first, as UiAutomator2 does. */
export function hierarchyXml(windows: View[], { size, toast }: { size: App['size']; toast?: string }): string {
  const lines = windows.toReversed().flatMap((root, index) => viewLines(root, index, windows.length - index));
  if (toast !== undefined) {
    // The real server makes this node up, package and all.
    const name = 'android.widget.Toast';
    const attributes = { index: windows.length, package: 'com.android.settings', class: name, text: toast };
    lines.push(...element(name, { ...attributes, displayed: true }, []));
  }
  const root = element('hierarchy', { index: 0, class: 'hierarchy', rotation: 0, ...size }, lines);
  return ["<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>", ...root].join('\r\n');
}

/** The view that takes a touch here or, if none does, the innermost one. Windows go from the bottom up. */
export function viewAt(windows: View[], x: number, y: number): View | undefined {
  const window = windows.findLast((root) => contains(root.bounds, x, y));
  const under = (view: View): View[] =>
    contains(view.bounds, x, y) ? [view, ...(view.children ?? []).flatMap(under)] : [];
  const views = window ? under(window) : [];
  return views.findLast((view) => isClickable(view) || isLongClickable(view)) ?? views.at(-1);
}

export function allViews(views: View[]): View[] {
  return views.flatMap((view) => [view, ...allViews(view.children ?? [])]);
}

export function contains([left, top, right, bottom]: Bounds, x: number, y: number): boolean {
  return x >= left && x < right && y >= top && y < bottom;
}

export function boundsText([left, top, right, bottom]: Bounds): string {
  return `[${left},${top}][${right},${bottom}]`;
}

/** Characters that XML cannot hold become "?", as on the real server. */
export function escapeXml(text: string): string {
  const entities: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };
  return text
    .replace(/[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu, '?')
    .replace(/[&<>"\t\n\r\u{10000}-\u{10ffff}]/gu, (char) => entities[char] ?? `&#${char.codePointAt(0)};`);
}

const isField = (view: View) => view.class?.endsWith('EditText') ?? false;
const isClickable = (view: View) => view.clickable ?? (isField(view) || !!view.onTap);
const isLongClickable = (view: View) => view.longClickable ?? (isField(view) || !!view.onLongPress);

function viewLines(view: View, index: number, windowId: number, parentPackage?: string): string[] {
  const appId = view.package ?? parentPackage ?? 'android';
  const name = view.class ?? `android.widget.${view.text === undefined ? 'FrameLayout' : 'TextView'}`;
  const showingHint = !view.text && !!view.hint;
  const text = view.password ? '•'.repeat(view.text?.length ?? 0) : (view.text ?? '');
  const attributes: Attributes = {
    index,
    package: appId,
    class: name,
    text: showingHint ? view.hint : text,
    'content-desc': view.desc,
    'resource-id': view.id && (view.id.includes(':') ? view.id : `${appId}:id/${view.id}`),
    checkable: !!view.checkable,
    checked: !!view.checked,
    clickable: isClickable(view),
    enabled: !view.disabled,
    focusable: isClickable(view) || !!view.scrollable,
    focused: !!view.focused,
    'long-clickable': isLongClickable(view),
    password: !!view.password,
    scrollable: !!view.scrollable,
    selected: !!view.selected,
    bounds: boundsText(view.bounds),
    displayed: true,
    hint: view.hint,
    'a11y-important': !!(view.text || view.desc || view.scrollable) || isClickable(view),
    'screen-reader-focusable': false,
    'input-type': isField(view) ? (view.password ? 0x81 : 1) : undefined,
    'drawing-order': parentPackage === undefined ? 0 : index + 1,
    'showing-hint': showingHint,
    'text-entry-key': false,
    dismissable: false,
    'a11y-focused': false,
    heading: !!view.heading,
    'live-region': 0,
    'context-clickable': false,
    'content-invalid': false,
    'window-id': windowId,
  };
  const children = (view.children ?? []).flatMap((child, position) => viewLines(child, position, windowId, appId));
  return element(name.replace(/[$@#&]/g, '.'), attributes, children);
}

function element(tag: string, attributes: Attributes, children: string[]): string[] {
  const written = Object.entries(attributes)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}="${escapeXml(String(value))}"`);
  const opening = `<${tag} ${written.join(' ')}`;
  return children.length ? [`${opening}>`, ...children.map((line) => `  ${line}`), `</${tag}>`] : [`${opening} />`];
}
