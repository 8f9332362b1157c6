/**
 * Gives a predicted screen its boxes. A web prediction has none, and a phone's may be nonsense, so they are borrowed
 * from the real screens. What is left flows in after its neighbours.
 */
import type { Box, Element, Screen, Size } from '../../../screen/screen.js';
import { treeOf } from '../../../screen/tree.js';
import { type Matches, sameElements, standIns } from './borrow.js';
import { flowIn } from './flow.js';
import { bottom, hasArea, overlaps, Room, right } from './geometry.js';
import { isLeaf, isPanel, kindOf, sizeOf, unitOf } from './look.js';

export type Boxes = Map<Element, Box>;

export interface Surroundings {
  before: Screen;
  after?: Screen;
  /** From each wrong element to the true one that it stands for. */
  wrong: Matches;
  size: Size;
}

interface Lender {
  screen: Screen;
  matches: Matches;
  /** What brings its boxes to the true screen's scroll position, so that the two can be compared. */
  shift: number;
}

/** So many elements with the very same bounds were not really placed. */
const PILE = 3;

function ownBoxes(screen: Screen): Boxes {
  return new Map(
    screen.elements.flatMap((element) => (hasArea(element.box) && !element.native ? [[element, element.box]] : [])),
  );
}

/** A page that a language model imagined has no boxes of its own. */
export function drawnBoxes(screen: Screen, size: Size): Boxes {
  const own = ownBoxes(screen);
  return own.size > 0 ? own : placePrediction(screen, { before: screen, wrong: new Map(), size });
}

export function placePrediction(predicted: Screen, { before, after, wrong, size }: Surroundings): Boxes {
  const boxes = plausibleBoxes(predicted, { x: 0, y: 0, ...size });
  const room = new Room();
  const takesRoom = (element: Element): boolean => isLeaf(kindOf(predicted, element));
  for (const [element, box] of boxes) if (takesRoom(element)) room.take(box);

  // The screen that it is most like lends first. Boxes of one screen fit together, and the other's must find room.
  const truth = after && { screen: after, matches: new Map([...sameElements(predicted, after), ...wrong]), shift: 0 };
  const lenders: Lender[] = [
    ...(truth ? [truth] : []),
    { screen: before, matches: sameElements(predicted, before), shift: after ? topOf(after) - topOf(before) : 0 },
  ].sort((one, other) => other.matches.size - one.matches.size);

  // What stands in a dialog takes no place on the page behind it.
  const isSameLayer = (element: Element, screen: Screen, real: Element): boolean =>
    !isFloating(predicted, element) || isFloating(screen, real);
  const borrow = ({ screen, matches, shift }: Lender, accepts: (element: Element, box: Box) => boolean): void => {
    const lent = [...matches].flatMap(([element, real]) => {
      if (boxes.has(element) || !hasArea(real.box) || !isSameLayer(element, screen, real)) return [];
      // A bar that is at one height on both screens does not scroll with the page.
      const moved = truth?.matches.get(element)?.box?.y === real.box.y ? 0 : shift;
      const box = lowered(real.box, moved);
      return accepts(element, box) ? { element, real, box, moved } : [];
    });
    for (const { element, real, box, moved } of lent) {
      boxes.set(element, box);
      if (takesRoom(element)) room.take(box);
      borrowFrames(boxes, [predicted, element], [screen, real], moved);
    }
  };
  const isFree = (element: Element, box: Box): boolean => takesRoom(element) && !room.obstacleTo(box);
  const unit = unitOf(predicted, size);
  const isRoomy = (element: Element, box: Box): boolean => {
    const needed = sizeOf(element, 'text', size.width, unit);
    return isFree(element, box) && box.width * box.height * 2 > needed.width * needed.height;
  };
  const ownBounds = boxes.size > 0;
  lenders.forEach((lender, rank) => {
    borrow(lender, rank === 0 && !ownBounds ? () => true : isFree);
  });
  for (const lender of lenders)
    borrow({ ...lender, matches: standIns(predicted, lender.screen, lender.matches) }, isRoomy);
  flowIn(predicted, boxes, room, size);
  return boxes;
}

/** An element's containers take the boxes of its lender's, as far up as their roles agree. */
function borrowFrames(
  boxes: Boxes,
  [predicted, element]: [Screen, Element],
  [screen, real]: [Screen, Element],
  shift: number,
): void {
  const theirs = treeOf(screen)
    .ancestors(real)
    .filter(({ unlisted }) => !unlisted);
  for (const [level, own] of treeOf(predicted).ancestors(element).entries()) {
    const lender = theirs[level];
    if (boxes.has(own) || lender?.role !== own.role || !hasArea(lender.box)) return;
    boxes.set(own, lowered(lender.box, shift));
  }
}

/** Where a page begins, which is above the viewport once it has been scrolled. */
function topOf({ elements }: Screen): number {
  return Math.min(elements.find(({ box }) => hasArea(box))?.box?.y ?? 0, 0);
}

function lowered(box: Box, shift: number): Box {
  return { ...box, y: box.y + shift };
}

function plausibleBoxes(predicted: Screen, viewport: Box): Boxes {
  const piles = new Map<string, number>();
  const isInside = (box: Box): boolean =>
    overlaps(box, viewport) && right(box) < viewport.width * 1.2 && bottom(box) < viewport.height * 1.2;
  const own = [...ownBoxes(predicted)].filter(([, box]) => isInside(box));
  const pileOf = (box: Box): string => Object.values(box).join();
  for (const [element, box] of own) if (element.text) piles.set(pileOf(box), (piles.get(pileOf(box)) ?? 0) + 1);
  return new Map(own.filter(([, box]) => (piles.get(pileOf(box)) ?? 0) < PILE));
}

function isFloating(screen: Screen, element: Element): boolean {
  return [element, ...treeOf(screen).ancestors(element)].some((outer) => isPanel(outer));
}
