import { isToast } from '../../screen/android/roles.js';
import { isExpiry } from '../../screen/diff.js';
import { type Screen, viewportOf } from '../../screen/screen.js';
import type { Change } from './changes.js';
import type { Motion } from './motion.js';
import { isOfKeyboard } from './outlook.js';

/** Snackbars stand below this share of the screen's height. */
const SNACKBAR_ZONE = 0.75;

/** Whether `later` shows that `after` was not yet the result of the action on `before`. */
export function isLateWork(before: Screen, after: Screen, later: Screen, motion: Motion): boolean {
  const toast = later.elements.find(isToast)?.text;
  if (toast !== undefined && toast !== after.elements.find(isToast)?.text) return true;
  // The keyboard's suggestions are not the app's.
  const changes = motion
    .since(after, later)
    .filter((change) => change.kind !== 'reworded' || !isOfKeyboard(change, after, later));
  const isSnackbar = ({ kind, element }: Change): boolean =>
    kind === 'removed' && (element.box?.y ?? 0) >= viewportOf(after).height * SNACKBAR_ZONE;
  if (!changes.some(({ kind }) => kind === 'removed')) return changes.length > 0;
  // What stood above a snackbar moves down when it goes.
  const hasOnlyGone = changes.every((change) => isSnackbar(change) || change.kind === 'moved');
  return !hasOnlyGone && !isExpiry(motion.marked(before), motion.marked(after), motion.marked(later));
}
