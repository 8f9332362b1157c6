import type { Transition } from '../drift/score.js';
import { type ParsedScreen, parseScreen } from '../screen/parse.js';
import type { Platform } from '../screen/screen.js';
import type { Captures } from './captures.js';
import type { StoredTurn } from './format.js';
import type { Prediction } from './prediction.js';

/** From the screen before the first of the turns to that after the last, which must have one. */
export function transitionOver(turns: StoredTurn[], captures: Captures): Transition {
  const [first, last] = [turns[0], turns.at(-1)] as [StoredTurn, StoredTurn];
  return {
    before: captures.screen(first.before.screen),
    earlierActions: turns.slice(0, -1).map(({ action }) => action),
    action: last.action,
    after: captures.screen(last.after?.screen as string),
    at: timeOf(last),
  };
}

/** An imported turn was not timed, and its start is only that of the import. */
export function timeOf({ startedAt, durationMs }: Pick<StoredTurn, 'startedAt' | 'durationMs'>): number {
  return durationMs === undefined ? Number.NaN : Date.parse(startedAt);
}

/** Undefined for a prediction that failed. The faults are those of the reply, and of the screen's own lines. */
export function parsedOf(
  { status, text, formatFaults = [] }: Pick<Prediction, 'status' | 'text' | 'formatFaults'>,
  platform: Platform,
): ParsedScreen | undefined {
  if (status !== 'ok') return undefined;
  const parsed = parseScreen(text, platform);
  return { screen: parsed.screen, formatFaults: [...formatFaults, ...parsed.formatFaults] };
}
