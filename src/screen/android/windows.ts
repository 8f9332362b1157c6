/** A screen's windows: the app's, its dialogs, the keyboard, the system's bars and a toast. */
import { type Box, type Element, holdsCentreOf, type Screen, viewportOf, type WindowKind } from '../screen.js';
import { treeOf } from '../tree.js';
import { isSurface, isToast } from './roles.js';

const SYSTEM_UI = 'com.android.systemui';
const KEYBOARD_PACKAGE = /inputmethod|keyboard|honeyboard|swiftkey|wetype|\.(ime|input)([._]|$)/i;
const DIALOG_IDS = new Set(['parentPanel', 'design_bottom_sheet', 'grant_dialog']);
/** A status bar or a camera cut-out moves an app's window in by less than this. */
const INSET = 200;
/** A bar is at least this many times as long as it is thick. */
const BAR_SHAPE = 6;
const WORDS_OVER_A_PICTURE = 3;

/** Names each window's kind. It is for the parser only, since screens do not change once they are made. */
export function markWindows(screen: Screen): void {
  const tree = treeOf(screen);
  for (const root of windowsOf(screen)) {
    const inside = tree.descendants(root);
    const kind = kindOf(root, inside);
    if (root.view) root.view.window = kind;
    if (kind === 'dialog' && root.role === 'generic') root.role = 'dialog';
    if (kind === 'bar') for (const element of [root, ...inside]) element.live = true;
  }
}

function kindOf(root: Element, inside: Element[]): WindowKind {
  const { x = 0, y = 0, width = 0, height = 0 } = root.box ?? {};
  const owner = root.view?.package ?? '';
  if (isToast(root)) return 'toast';
  if (owner === SYSTEM_UI && Math.max(width, height) > BAR_SHAPE * Math.min(width, height)) return 'bar';
  // A keyboard's package also has ordinary screens, for its settings.
  const hasKeys = inside.some(({ view }) => view?.resourceId === 'android:id/inputArea');
  if (hasKeys || (KEYBOARD_PACKAGE.test(owner) && (keysOf(inside)?.y ?? y) > INSET * 2)) return 'keyboard';
  const floats = x > INSET || y > INSET || (x > 0 && y > 0);
  return floats || inside.some(({ id }) => DIALOG_IDS.has(id ?? '')) ? 'dialog' : 'app';
}

export function windowsOf(screen: Screen): Element[] {
  return screen.elements.filter(({ depth }) => depth === 0);
}

export function windowAround(screen: Screen, element: Element): Element {
  return treeOf(screen).ancestors(element).at(-1) ?? element;
}

export function isOfApp({ view }: Element): boolean {
  return view?.window === 'app' || view?.window === 'dialog';
}

/**
 * The windows that take touches, from the front to the back, with the part of the display where they do. The XML has
 * no layers, and tools list windows in different orders. But a window that is hidden wholly is left out, so the
 * smaller of two is in front.
 */
export function stackOf(screen: Screen): { root: Element; box: Box }[] {
  const tree = treeOf(screen);
  return windowsOf(screen)
    .flatMap((root) => {
      const inside = tree.descendants(root);
      // The keyboard's root may reach far above its keys.
      const keys = root.view?.window === 'keyboard' ? keysOf(inside) : undefined;
      const box =
        keys && root.box ? { ...root.box, y: keys.y, height: root.box.y + root.box.height - keys.y } : root.box;
      const isEmpty = [root, ...inside].every(({ unlisted }) => unlisted);
      return box && !isEmpty && !isToast(root) ? { root, box } : [];
    })
    .sort((a, b) => Number(isOfApp(a.root)) - Number(isOfApp(b.root)) || areaOf(a.box) - areaOf(b.box));
}

/** The topmost key. */
function keysOf(inside: Element[]): Box | undefined {
  const boxes = inside.flatMap(({ name, text, box }) => ((name ?? text) && box) || []);
  return boxes.reduce<Box | undefined>((top, box) => (top && top.y <= box.y ? top : box), undefined);
}

export function frontPackage(screen: Screen): string {
  const front = stackOf(screen).find(({ root }) => isOfApp(root))?.root ?? windowsOf(screen).find(isOfApp);
  return front?.view?.package ?? '';
}

/** What the app and its dialogs show, without the keyboard, the bars and a toast. */
export function appElements(screen: Screen): Element[] {
  let isInApp = false;
  return screen.elements.filter((element) => {
    if (element.depth === 0) isInApp = isOfApp(element);
    return isInApp && !element.unlisted;
  });
}

/** A game, a map or a web page that has not told Android what it shows. */
export function isOpaque(screen: Screen): boolean {
  const shown = appElements(screen);
  const half = areaOf(viewportOf(screen)) / 2;
  const worded = shown.filter(
    (element) => !isSurface(element) && (element.name ?? element.text ?? element.placeholder),
  );
  if (worded.length === 0)
    return shown.every((element) => isSurface(element) || element.role === 'generic' || areaOf(element.box) > half);
  return shown.some(
    (surface) =>
      isSurface(surface) &&
      areaOf(surface.box) > half &&
      !worded.some((element) => treeOf(screen).contains(surface, element)) &&
      worded.filter(({ box }) => holdsCentreOf(surface.box, box)).length < WORDS_OVER_A_PICTURE,
  );
}

export function areaOf(box: Box | undefined): number {
  return box ? Math.max(box.width, 0) * Math.max(box.height, 0) : 0;
}
