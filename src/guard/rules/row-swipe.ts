import type { Action } from '../../screen/action.js';
import { type Element, holds, type Screen } from '../../screen/screen.js';
import { treeOf } from '../../screen/tree.js';
import { identifierWords } from '../words/tokens.js';

export type Swipe = Extract<Action, { type: 'swipe' }>;

/** A row gives way once it is dragged about this share of its width. */
const LONG_SHARE = 0.3;
const USUAL_WIDTH = 400;
/** A row is at least this many times as wide as it is high. A page or a card of a carousel is not. */
const ROW_SHAPE = 2;
/** A swipe that starts this near to the edge goes back or opens a drawer. */
const EDGE = 24;
const SIDEWAYS = /\b(pager|horizontal|carousel|gallery|slider|swiper|slick)\b/;

/** The row of a vertical list that a long sideways swipe drags, if nothing around it takes such a move. */
export function draggedRow(screen: Screen, { from, to }: Swipe, hit: Element | undefined): Element | undefined {
  const tree = treeOf(screen);
  const under = screen.elements.findLast(
    (element) => element.box && holds(element.box, from) && (!hit || tree.contains(hit, element)),
  );
  const start = under ?? hit;
  if (!start || start.editable || start.role === 'slider') return undefined;
  const width = screen.viewport?.width ?? Number.POSITIVE_INFINITY;
  if (start.view && (from.x < EDGE || from.x > width - EDGE)) return undefined;
  const around = [start, ...tree.ancestors(start)];
  const row = around.find((element) => isRow(element, tree.parent(element)));
  if (!row || around.some(movesSideways)) return undefined;
  const { box } = row;
  if (box && (box.width < ROW_SHAPE * box.height || box.width > width || hasNeighbourBeside(screen, row)))
    return undefined;
  return Math.abs(to.x - from.x) >= LONG_SHARE * Math.min(box?.width ?? USUAL_WIDTH, start.view ? width : USUAL_WIDTH)
    ? row
    : undefined;
}

function isRow({ role, view }: Element, parent: Element | undefined): boolean {
  return role === 'listitem' || role === 'row' || (view !== undefined && parent?.role === 'list');
}

function movesSideways({ role, view, id, className }: Element): boolean {
  const names = identifierWords([view?.className, id, className].join(' ')).join(' ');
  return role === 'navigation' || role === 'tablist' || SIDEWAYS.test(names);
}

function hasNeighbourBeside(screen: Screen, row: Element): boolean {
  const tree = treeOf(screen);
  const list = tree.parent(row);
  const isBeside = (other: Element) =>
    other !== row && other.depth === row.depth && other.box?.y === row.box?.y && other.box?.x !== row.box?.x;
  return list !== undefined && tree.descendants(list).some(isBeside);
}
