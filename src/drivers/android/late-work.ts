import { isToast } from '../../screen/android/roles.js';
import { isExpiry } from '../../screen/diff.js';
import type { Screen } from '../../screen/screen.js';
import type { Motion } from './motion.js';
import { isOfKeyboard, isSnackbarGone } from './outlook.js';

/** Whether `later` shows that `after` was not yet the result of the action on `before`. */
export function isLateWork(before: Screen, after: Screen, later: Screen, motion: Motion): boolean {
  const toast = later.elements.find(isToast)?.text;
  if (toast !== undefined && toast !== after.elements.find(isToast)?.text) return true;
  // The keyboard's suggestions are not the app's.
  const changes = motion
    .since(after, later)
    .filter((change) => change.kind !== 'reworded' || !isOfKeyboard(change, after, later));
  if (!changes.some(({ kind }) => kind === 'removed')) return changes.length > 0;
  // What stood above a snackbar moves down when it goes.
  const hasOnlyGone = changes.every((change) => isSnackbarGone(change, after) || change.kind === 'moved');
  return !hasOnlyGone && !isExpiry(motion.marked(before), motion.marked(after), motion.marked(later));
}
