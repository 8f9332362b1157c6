/** The controls of a screen that are in front, each with its place among the rows of a list. */
import { isOfApp, stackOf } from '../screen/android/windows.js';
import { hasBoxes } from '../screen/reading-order.js';
import { type Element, isControl, isControlRole, type Screen } from '../screen/screen.js';
import { type Tree, treeOf } from '../screen/tree.js';

export interface Control {
  element: Element;
  /** The repeated thing that it is part of: a table's row, a card, a menu's entry. */
  row?: Element;
  /** Among the controls of its row, from 0. */
  position: number;
  /** Its row holds more than one label, as a record does and a menu's entry does not. */
  isRecord: boolean;
}

const ROW_ROLES = /^(listitem|row|article|treeitem|option)$/;
const PASSING_ROLES = /^(status|alert|tooltip|timer|marquee|log)$/;
const ROW_REACH = 6;
const ROW_ELEMENTS = 60;
const CONTROL_LIMIT = 2000;

/** The topmost dialog, if one is open. On Android it may be any window that floats. */
export function frontDialog(screen: Screen): Element | undefined {
  if (screen.platform === 'web')
    return screen.elements.findLast(
      ({ role, native, box }) => role.endsWith('dialog') && (native || box || !hasBoxes(screen)),
    );
  const front = stackOf(screen).find(({ root }) => isOfApp(root))?.root;
  return front?.view?.window === 'dialog' ? front : undefined;
}

/** Only what a person can use: no page behind a dialog, no keyboard, no passing message. The innermost control counts. */
export function controlsOf(screen: Screen): Control[] {
  const tree = treeOf(screen);
  const dialog = frontDialog(screen);
  const rows = new Rows(tree);
  const counts = new Map<Element | undefined, number>();
  const controls: Control[] = [];
  const isLaidOut = hasBoxes(screen);
  for (const element of dialog ? tree.descendants(dialog) : screen.elements) {
    if (controls.length === CONTROL_LIMIT) break;
    if ((isLaidOut && !element.box && !element.native) || !isUsableControl(tree, element)) continue;
    const around = tree.ancestors(element);
    const root = around.at(-1) ?? element;
    if ((root.view && !isOfApp(root)) || around.some(({ role }) => PASSING_ROLES.test(role))) continue;
    // An icon in a button is that button.
    if (!isControlRole(element.role) && !element.editable && around.some(isPressed)) continue;
    const row = [element, ...around].slice(0, ROW_REACH).find((outer) => rows.has(outer));
    const position = counts.get(row) ?? 0;
    counts.set(row, position + 1);
    controls.push({ element, row, position: row ? position : 0, isRecord: row !== undefined && rows.isRich(row) });
  }
  return controls;
}

function isPressed({ role }: Element): boolean {
  return role === 'button' || role === 'link';
}

function isUsableControl(tree: Tree, element: Element): boolean {
  const { ref, box, transparent, inputType, role } = element;
  if (!(isControl(element) || isSummary(tree, element)) || ref === undefined || (transparent && !inputType))
    return false;
  if (box && (box.x + box.width <= 0 || box.width * box.height <= 1)) return false;
  // A box that is only styled as clickable gives way to the one control in it.
  const isWrapper = !isControlRole(role) && !element.editable && !tree.label(element);
  return !(isWrapper && tree.descendants(element, ROW_ELEMENTS).some(isControl));
}

/** What unfolds a `<details>` has neither a role nor a pointer's shape. It is the first in its group, and has a name. */
function isSummary(tree: Tree, element: Element): boolean {
  const before = element.role === 'generic' && element.name ? tree.elements[tree.positionOf(element) - 1] : undefined;
  return before?.role === 'group' && before.depth < element.depth;
}

/** Rows say so by their role, or are siblings that are built alike. */
class Rows {
  private readonly shapes = new Map<Element, string>();
  private readonly repeats = new Map<Element, Map<string, number>>();

  constructor(private readonly tree: Tree) {}

  has(element: Element): boolean {
    const parent = this.tree.parent(element);
    if (ROW_ROLES.test(element.role) || parent?.role === 'list') return true;
    return parent !== undefined && this.isRich(element) && (this.shapesIn(parent).get(this.shapeOf(element)) ?? 0) > 1;
  }

  isRich(element: Element): boolean {
    const inside = this.tree.descendants(element, ROW_ELEMENTS);
    const words = inside.flatMap(({ name, text, unlisted }) => (unlisted ? [] : (name ?? text ?? [])));
    return new Set(words.filter((word) => /[\p{L}\p{N}]/u.test(word))).size > 1;
  }

  private shapesIn(parent: Element): Map<string, number> {
    let counts = this.repeats.get(parent);
    if (!counts) {
      counts = new Map();
      for (const child of this.tree.descendants(parent)) {
        if (this.tree.parent(child) !== parent) continue;
        counts.set(this.shapeOf(child), (counts.get(this.shapeOf(child)) ?? 0) + 1);
      }
      this.repeats.set(parent, counts);
    }
    return counts;
  }

  private shapeOf(element: Element): string {
    let shape = this.shapes.get(element);
    if (shape === undefined) {
      const inside = this.tree.descendants(element, ROW_ELEMENTS).filter(({ unlisted }) => !unlisted);
      shape = [element, ...inside].map(({ role, depth }) => `${depth} ${role}`).join();
      this.shapes.set(element, shape);
    }
    return shape;
  }
}
