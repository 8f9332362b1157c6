import type { Box, Point } from '../../screen/screen.js';
import type { Placement } from './protocol.js';

/** From a frame's coordinates to those of what holds it. */
export function outOf({ x, y, scale }: Placement, point: Point): Point {
  return { x: x + point.x * scale, y: y + point.y * scale };
}

export function into({ x, y, scale }: Placement, point: Point): Point {
  return { x: (point.x - x) / scale, y: (point.y - y) / scale };
}

export function boxOutOf(placement: Placement, box: Box): Box {
  const { x, y } = outOf(placement, box);
  const [width, height] = [box.width * placement.scale, box.height * placement.scale];
  return { x: Math.round(x), y: Math.round(y), width: Math.round(width), height: Math.round(height) };
}
