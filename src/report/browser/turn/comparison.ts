/** A turn's screens as they are drawn, with each difference's place on both. */
import { type Differences, differences } from '../../../drift/differences.js';
import { parsedOf, timeOf } from '../../../recording/transition.js';
import type { Item } from '../../../screen/diff.js';
import type { Box, Screen, Size } from '../../../screen/screen.js';
import { treeOf } from '../../../screen/tree.js';
import type { Forecast } from '../../protocol.js';
import type { LoadedTurn } from '../data/turn.js';
import { bottom } from '../wireframe/geometry.js';
import { type Boxes, drawnBoxes, placePrediction } from '../wireframe/place.js';
import { modalBox, type Shape, shapesOf, sizeOfScreen } from '../wireframe/shapes.js';

export type Side = 'predicted' | 'truth';

export interface Mark {
  number: number;
  kind: keyof Differences;
  items: Partial<Record<Side, Item>>;
  /** On the side that lacks the element, its place on the other. An event has none. */
  boxes: Partial<Record<Side, Box>>;
}

export interface Drawing {
  screen: Screen;
  size: Size;
  boxes: Boxes;
  shapes: Shape[];
}

export interface Comparison {
  before: Drawing;
  predicted?: Drawing;
  truth?: Drawing;
  formatFaults: string[];
  marks: Mark[];
}

/** Pages park hidden things far above their top, and a browser cannot scroll without end. */
const FARTHEST = 1_000_000;

export function compare({ detail, before, after }: LoadedTurn, forecast: Forecast | undefined): Comparison {
  const drawn = (screen: Screen, size: Size): Drawing => drawingOf(screen, drawnBoxes(screen, size), size);
  const truth = after && drawn(after, sizeOfScreen(after, before));
  const known = { before: drawn(before, sizeOfScreen(before, after)), truth };
  const parsed = forecast && parsedOf(forecast.prediction, detail.platform);
  if (!parsed) return { ...known, formatFaults: [], marks: [] };
  const { screen, formatFaults } = parsed;
  const found = after && differences({ before, action: detail.action, after, at: timeOf(detail) }, screen);
  const wrong = new Map(
    found?.wrong.flatMap((pair) =>
      pair.predicted.element && pair.truth.element ? [[pair.predicted.element, pair.truth.element]] : [],
    ),
  );
  const { size } = truth ?? known.before;
  const predicted = drawingOf(screen, placePrediction(screen, { before, after, wrong, size }), size);
  return {
    ...known,
    predicted,
    formatFaults,
    marks: found && truth ? marksOf(found, predicted, truth) : [],
  };
}

function drawingOf(screen: Screen, boxes: Boxes, size: Size): Drawing {
  return { screen, size, boxes, shapes: shapesOf(screen, boxes, size) };
}

function marksOf({ wrong, missed, invented }: Differences, predicted: Drawing, truth: Drawing): Mark[] {
  const all: Pick<Mark, 'kind' | 'items'>[] = [
    ...wrong.map((items) => ({ kind: 'wrong' as const, items })),
    ...missed.map((item) => ({ kind: 'missed' as const, items: { truth: item } })),
    ...invented.map((item) => ({ kind: 'invented' as const, items: { predicted: item } })),
  ];
  return all.map(({ kind, items }, position) => {
    const [guessed, real] = [placeOf(items.predicted, predicted), placeOf(items.truth, truth)];
    return { number: position + 1, kind, items, boxes: { predicted: guessed ?? real, truth: real ?? guessed } };
  });
}

/** An element without a box, such as an option, is marked on what holds it. */
function placeOf(item: Item | undefined, { screen, boxes, size }: Drawing): Box | undefined {
  if (!item || item.role === 'event') return undefined;
  if (!item.element) return modalBox(size);
  const holder = [item.element, ...treeOf(screen).ancestors(item.element)].find((element) => boxes.has(element));
  return holder && boxes.get(holder);
}

/** From the top of the page to its bottom, the viewport included. */
export function extentOf(drawings: (Drawing | undefined)[], size: Size): [top: number, bottom: number] {
  let [top, end] = [0, size.height];
  for (const { box } of drawings.flatMap((drawing) => drawing?.shapes ?? [])) {
    if (box.x >= size.width || box.x + box.width <= 0) continue;
    [top, end] = [Math.min(top, box.y), Math.max(end, bottom(box))];
  }
  return [Math.max(top, -FARTHEST), Math.min(end, FARTHEST)];
}

export function whereabouts(box: Box | undefined, { width, height }: Size): string | undefined {
  if (!box) return 'not drawn';
  if (box.y >= height) return 'below the screen';
  if (bottom(box) <= 0) return 'above the screen';
  return box.x >= width || box.x + box.width <= 0 ? 'beside the screen' : undefined;
}
