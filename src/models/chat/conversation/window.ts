/**
 * How many of the oldest turns to drop so that the rest cost at most `budget`. Only the newest turns are measured, so
 * the time does not grow with the history.
 *
 * Dropping one turn at a time would change the prompt's start on every turn and defeat the server's prefix cache.
 * So up to half of what fits is given up in order to start at a round number, which later turns choose too.
 */
export function turnsToDrop(turnCount: number, costOf: (position: number) => number, budget: number): number {
  let earliest = turnCount;
  for (let left = budget; earliest > 0; earliest--) {
    left -= costOf(earliest - 1);
    if (left < 0) break;
  }
  return earliest === 0 ? 0 : roundestBetween(earliest, Math.floor((earliest + turnCount) / 2));
}

/** The number in the range that the highest power of two divides. */
function roundestBetween(low: number, high: number): number {
  let roundest = low;
  for (let block = 2; Math.ceil(low / block) * block <= high; block *= 2) roundest = Math.ceil(low / block) * block;
  return roundest;
}
