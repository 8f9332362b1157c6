import { type Box, type Element, hasState, type Screen, type Size } from '../../../screen/screen.js';
import { treeOf } from '../../../screen/tree.js';
import { bottom, right } from './geometry.js';
import { fontSizeIn, isLeaf, isOneLine, type Kind, kindOf, unitOf, wordsOf } from './look.js';
import type { Boxes } from './place.js';

export interface Shape {
  kind: Kind;
  box: Box;
  words: string;
  fontSize: number;
  /** Its states and its role, for the style sheet. */
  traits: string[];
}

const USUAL_SIZES = { web: { width: 1280, height: 720 }, android: { width: 1080, height: 2400 } };
const CELL = /^(cell|gridcell|columnheader|rowheader)$/;
/** A table's cells touch and their words must not, so these get only a share of the width. */
const CELL_SHARE = 0.82;
const DRAWN_STATES = ['checked', 'mixed', 'disabled', 'active', 'selected', 'pressed', 'invalid'] as const;

/** An imported hierarchy that holds only a dialog ends where the dialog does. A neighbouring screen knows better. */
export function sizeOfScreen(screen: Screen, neighbour?: Screen): Size {
  const { viewport, platform, elements } = screen;
  if (!viewport || !(viewport.width > 0 && viewport.height > 0)) return USUAL_SIZES[platform];
  const root = elements[0]?.box;
  const isCropped =
    platform === 'android' && root && root.x > 0 && right(root) === viewport.width && bottom(root) === viewport.height;
  if (!isCropped) return viewport;
  const other = neighbour && sizeOfScreen(neighbour);
  if (other && other.width >= viewport.width && other.height >= viewport.height) return other;
  // Most dialogs are centred.
  return root.x < root.width ? { width: viewport.width + root.x, height: viewport.height + root.y } : viewport;
}

/** Where a browser shows its own dialogs. */
export function modalBox({ width }: Size): Box {
  const panel = Math.min(450, width * 0.9);
  return { x: (width - panel) / 2, y: 12, width: panel, height: 130 };
}

/** In the order of painting: what floats comes last. */
export function shapesOf(screen: Screen, boxes: Boxes, size: Size): Shape[] {
  const unit = unitOf(screen, size);
  const tree = treeOf(screen);
  const [page, floating]: [Shape[], Shape[]] = [[], []];
  let panel: Element | undefined;
  for (const element of screen.elements) {
    const [box, kind] = [boxes.get(element), kindOf(screen, element)];
    if (panel && !tree.contains(panel, element)) panel = undefined;
    if (!box || !kind || element.transparent) continue;
    if (kind === 'panel') panel ??= element;
    const words = shownWords(screen, element, kind, box, unit);
    const isCell = CELL.test(element.role);
    const room = isCell ? { ...box, width: box.width * CELL_SHARE } : box;
    const fontSize = fontSizeIn(room, element, words, unit);
    const traits = [
      ...(isOneLine(box, fontSize) ? ['line'] : []),
      ...(isCell ? ['cell'] : []),
      ...DRAWN_STATES.filter((state) => hasState(element, state)),
      ...(/^(radio|switch)$/.test(element.role) ? [element.role] : []),
      ...(words &&
      (!element.text || element.text === element.placeholder) &&
      (kind === 'field' ? element.role !== 'combobox' : element.view)
        ? ['hint']
        : []),
      ...(kind === 'text' && box.width >= size.width ? ['banner'] : []),
      ...(kind === 'panel' && box.width * box.height > size.width * size.height * 0.9 ? ['veil'] : []),
    ];
    (panel ? floating : page).push({ kind, box, words, fontSize, traits });
  }
  if (screen.modal) {
    const words = screen.modal.message || screen.modal.type;
    floating.push({ kind: 'panel', box: modalBox(size), words, fontSize: 16, traits: [] });
  }
  return [...page, ...floating];
}

function shownWords(screen: Screen, element: Element, kind: Kind, box: Box, unit: number): string {
  if (!isLeaf(kind)) return element.text ?? '';
  // A bare box has its label beside it.
  if (kind === 'check' && box.width < Math.max(box.height * 2.5, 64 * unit)) return '';
  const chosen =
    element.role === 'combobox' &&
    treeOf(screen)
      .descendants(element)
      .find((option) => hasState(option, 'selected'));
  return wordsOf(chosen || element);
}
