import { z } from 'zod';
import { reject } from './values.js';

/** A coordinate in pixels, or as a percentage of the screen or of the step's element. */
export interface Coordinate {
  value: number;
  percent: boolean;
}

export interface Position {
  x: Coordinate;
  y: Coordinate;
}

const EXPECTED = 'expected "x, y" in pixels or percent, such as "100, 200" or "50%, 50%".';

export const position = z
  .string({ error: EXPECTED })
  .transform((written, context): Position => {
    const [x, y, ...more] = written.split(',').map(coordinateOf);
    if (!x || !y || more.length > 0) return reject(context, EXPECTED);
    if ([x, y].some(({ value, percent }) => percent && value > 100)) {
      return reject(context, 'a percentage must be from 0% to 100%.');
    }
    return { x, y };
  })
  .describe('"x, y" in pixels or percent');

function coordinateOf(written: string): Coordinate | undefined {
  const [, digits, percent] = /^(\d+(?:\.\d+)?) ?(%)?$/.exec(written.trim()) ?? [];
  return digits === undefined ? undefined : { value: Number(digits), percent: percent !== undefined };
}
