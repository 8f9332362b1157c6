/** Which view a touch goes to, and where to touch for a view to get it. */
import type { Direction } from '../action.js';
import { type Box, type Element, isControl, type Point, type Screen, viewportOf } from '../screen.js';
import { type Tree, treeOf } from '../tree.js';
import { areaOf, isOfApp, stackOf, windowAround } from './windows.js';

/** Where in a view a finger is tried, as shares of its size: the centre, then nearer to each edge and corner. */
const SPOTS = [0.5, 0.25, 0.75, 0.08, 0.92].flatMap((y, _row, shares) => shares.map((x) => ({ x, y })));
/** A scroll leaves this share of the list untouched at each end, where the system's own gestures start. */
const SCROLL_MARGIN = 0.2;

/**
 * As Android hands out a touch: to the front window, and there to the topmost view that takes it. Where none does,
 * the result is the topmost view that a model is shown.
 */
export function elementAt(screen: Screen, point: Point): Element | undefined {
  const tree = treeOf(screen);
  const root = stackOf(screen).find(({ box }) => covers(box, point))?.root;
  if (!root) return undefined;
  const under = [root, ...tree.descendants(root)].filter(({ box, unlisted }) => !unlisted && box && covers(box, point));
  const topmost = (elements: Element[]): Element | undefined =>
    elements.reduce<Element | undefined>((top, next) => (top && isAbove(tree, top, next) ? top : next), undefined);
  const taker = topmost(under.filter(takesTaps));
  if (taker && isControl(taker)) return taker;
  // A backdrop or a web view: what is in it says more.
  const within = taker ? under.filter((element) => element === taker || tree.contains(taker, element)) : under;
  return topmost(within.filter(isControl)) ?? topmost(within);
}

function takesTaps({ view, pointer, editable }: Element): boolean {
  return Boolean(view?.clickable ?? view?.longClickable ?? pointer ?? editable);
}

function covers({ x, y, width, height }: Box, point: Point): boolean {
  return point.x >= x && point.x < x + width && point.y >= y && point.y < y + height;
}

/** `earlier` comes first in the document. Only a stated drawing order, or being a drawer, puts it on top. */
function isAbove(tree: Tree, earlier: Element, later: Element): boolean {
  const pathTo = (element: Element): Element[] => [element, ...tree.ancestors(element)].reverse();
  const [first, second] = [pathTo(earlier), pathTo(later)];
  const fork = first.findIndex((element, depth) => element !== second[depth]);
  const [one, other] = [first[fork], second[fork]];
  if (!one || !other) return false;
  if (one.view?.order && other.view?.order) return one.view.order > other.view.order;
  return (
    /DrawerLayout$/.test(first[fork - 1]?.view?.className ?? '') && (one.box?.width ?? 0) < (other.box?.width ?? 0)
  );
}

/** A point at which a touch reaches the element, with what it hits there. Without a point, `hit` is what covers it. */
export function aimAtElement(
  screen: Screen,
  element: Element,
  offset?: Point,
): { point?: Point; hit: Element | undefined } {
  const tree = treeOf(screen);
  const box = element.box && overlap(element.box, viewportOf(screen));
  if (!box || areaOf(box) === 0) return { hit: undefined };
  const points = offset
    ? [{ x: (element.box as Box).x + offset.x, y: (element.box as Box).y + offset.y }]
    : SPOTS.map(({ x, y }) => ({ x: Math.floor(box.x + box.width * x), y: Math.floor(box.y + box.height * y) }));
  let inner: { point: Point; hit: Element } | undefined;
  let cover: Element | undefined;
  for (const point of points) {
    const hit = elementAt(screen, point);
    const isInside = hit !== undefined && tree.contains(element, hit);
    // A row's centre may lie on a button of its own, which is not what was meant.
    if (isInside && isControl(hit) && tree.controlOf(element)) inner ??= { point, hit };
    else if (hit === element || isInside || (hit && tree.contains(hit, element))) return { point, hit };
    else if (hit && !takesTaps(hit) && windowAround(screen, hit) === windowAround(screen, element))
      return { point, hit: element };
    else if (isCaptionOf(screen, element, hit)) return { point, hit };
    else cover ??= hit;
  }
  return inner ?? { hit: cover };
}

/** A caption may lie over its control without being in it. */
function isCaptionOf(screen: Screen, element: Element, hit: Element | undefined): boolean {
  const tree = treeOf(screen);
  if (!hit || tree.controlOf(element) || windowAround(screen, hit) !== windowAround(screen, element)) return false;
  return hit.editable === true || [tree.label(element), ''].includes(tree.label(hit));
}

/** The finger's way for a scroll: across `list`, else across the largest list of the front window that fits. */
export function scrollPath(screen: Screen, direction: Direction, list?: Element): { from: Point; to: Point } {
  const isVertical = direction === 'up' || direction === 'down';
  const stack = stackOf(screen);
  const front = stack.find(({ root }) => isOfApp(root))?.root;
  const lists = (front ? [front, ...treeOf(screen).descendants(front)] : []).filter(({ view }) => view?.scrollable);
  const isSideways = ({ view, box }: Element): boolean =>
    /Horizontal|ViewPager/.test(view?.className ?? '') || (box !== undefined && box.width > 2 * box.height);
  const fit = (element: Element): number => areaOf(element.box) * (isSideways(element) === isVertical ? 0.01 : 1);
  const chosen = list ?? lists.toSorted((a, b) => fit(b) - fit(a))[0] ?? front;
  const whole = viewportOf(screen);
  // A finger that slides over the keyboard types a word.
  const keyboard = stack.find(({ root }) => root.view?.window === 'keyboard')?.box;
  const { x, y, width, height } = overlap(chosen?.box ?? whole, { ...whole, height: keyboard?.y ?? whole.height });
  const at = (share: number): Point => ({
    x: Math.round(x + width * (isVertical ? 0.5 : share)),
    y: Math.round(y + height * (isVertical ? share : 0.5)),
  });
  const [near, far] = [at(SCROLL_MARGIN), at(1 - SCROLL_MARGIN)];
  return direction === 'down' || direction === 'right' ? { from: far, to: near } : { from: near, to: far };
}

function overlap(one: Box, other: Box): Box {
  const [x, y] = [Math.max(one.x, other.x), Math.max(one.y, other.y)];
  const right = Math.min(one.x + one.width, other.x + other.width);
  return { x, y, width: right - x, height: Math.min(one.y + one.height, other.y + other.height) - y };
}
