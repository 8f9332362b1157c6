import { groupedBy } from '../../../drift/grouped.js';
import type { Box, Point, Size } from '../../../screen/screen.js';
import { bottom, overlaps, right } from '../wireframe/geometry.js';
import type { Shape } from '../wireframe/shapes.js';
import { placed } from '../wireframe/wireframe.js';
import type { Mark, Side } from './comparison.js';

/** Among more marks than this, or under another, the place of an absent element is an outline without a label. */
const CROWD = 14;
/** Among more than this of one kind, labels would hide the screen. One is then drawn only where it hides nothing. */
const THRONG = 24;
const MOST_LABELS = 120;
const BADGE_HEIGHT = 15;

/** Each kind has a letter, a shape and an outline of its own. */
export function Badge({ kind, number, at }: Pick<Mark, 'kind' | 'number'> & { at?: Point }) {
  return (
    <span class={`badge ${kind}`} style={at && { left: `${at.x}px`, top: `${at.y}px` }} aria-hidden="true">
      {kind.charAt(0).toUpperCase()}
      {number}
    </span>
  );
}

interface Props {
  marks: Mark[];
  shapes: Shape[];
  side: Side;
  /** The part of the page that is in the frame. */
  view: Box;
  scale: number;
  chosen?: number;
  onChoose?(number: number): void;
}

/** For the pointer. The list of differences does the same by keyboard. */
export function Marks({ marks, shapes, side, view, scale, chosen, onChoose }: Props) {
  const drawn = marks
    .map((mark) => ({
      ...mark,
      box: scaled(pinned(mark.boxes[side] as Box, view), scale),
      isAbsent: !mark.items[side],
    }))
    .filter(({ box }) => overlaps(box, scaled(view, scale)))
    .sort((a, b) => b.box.width * b.box.height - a.box.width * a.box.height);
  const isFaint = (mark: (typeof drawn)[number]): boolean =>
    mark.isAbsent && (drawn.length > CROWD || drawn.some((other) => !other.isAbsent && overlaps(other.box, mark.box)));
  const labelled = drawn
    .filter((mark) => !isFaint(mark))
    .sort((a, b) => a.number - b.number)
    .slice(0, MOST_LABELS);
  const labels = labelPlaces(
    [...new Set([...labelled, ...drawn.filter(({ number }) => number === chosen)])],
    shapes.filter(({ words, box }) => words && overlaps(box, view)).map(({ box }) => scaled(box, scale)),
    scaled(view, scale),
    chosen,
  );
  return (
    <span class={labelled.length > THRONG ? 'throng' : undefined} aria-hidden="true">
      {drawn.map((mark) => {
        const { number, kind, box, isAbsent } = mark;
        const traits = [kind, isAbsent && 'absent', isFaint(mark) && 'faint', number === chosen && 'chosen'];
        const label = labels.get(number);
        return (
          <button
            key={number}
            type="button"
            tabIndex={-1}
            class={['mark', ...traits.filter(Boolean)].join(' ')}
            style={placed(box, 1)}
            title={kind}
            onClick={() => onChoose?.(number)}
          >
            {label && <Badge kind={kind} number={number} at={{ x: label.x - box.x, y: label.y - box.y }} />}
          </button>
        );
      })}
    </span>
  );
}

/** Each label goes to the first side of its mark where it is in the frame and hides no other. */
function labelPlaces(
  marks: (Pick<Mark, 'number' | 'kind'> & { box: Box })[],
  worded: Box[],
  frame: Box,
  chosen?: number,
): Map<number, Box> {
  const labels = new Map<number, Box>();
  const kinds = groupedBy(marks, ({ kind }) => kind);
  for (const { number, kind, box } of marks) {
    const isThrong = (kinds.get(kind)?.length ?? 0) > THRONG;
    const size = { width: 18 + 6.5 * String(number).length, height: BADGE_HEIGHT };
    const y = Math.max(box.y + Math.min((box.height - size.height) / 2, 0), frame.y);
    const places = [
      { x: box.x - size.width - 2, y },
      { x: right(box) + 2, y },
      // The far end of a wide row is mostly empty.
      ...(box.width > 5 * size.width ? [{ x: right(box) - size.width, y }] : []),
      { x: box.x - 1, y: box.y - size.height - 1 },
      { x: box.x - 1, y: bottom(box) + 1 },
      ...[1, 2, 3].map((slot) => ({ x: right(box) - slot * size.width, y })),
    ]
      .map((place) => ({ ...place, ...size }))
      .filter(
        (place) =>
          place.x >= 0 && right(place) <= frame.width + 1 && place.y >= frame.y && bottom(place) <= bottom(frame),
      );
    const free = places.filter((place) => ![...labels.values()].some((taken) => overlaps(taken, place)));
    const others = marks.filter((other) => isThrong || (other.number !== number && other.box.height < 3 * size.height));
    const obstacles = [...others.map((other) => other.box), ...(isThrong ? worded : [])];
    const clear = free.find((place) => !obstacles.some((obstacle) => overlaps(obstacle, place)));
    if (clear || !isThrong || number === chosen)
      labels.set(number, clear ?? free[0] ?? places[0] ?? { x: box.x, y, ...size });
  }
  return labels;
}

/** What lies beside the screen is pinned to its edge. */
function pinned(box: Box, { width }: Size): Box {
  const sliver = width / 100;
  const x = Math.min(Math.max(box.x, 0), width - sliver);
  return { ...box, x, width: Math.max(Math.min(right(box), width) - x, sliver) };
}

function scaled({ x, y, width, height }: Box, scale: number): Box {
  return { x: x * scale, y: y * scale, width: width * scale, height: height * scale };
}
