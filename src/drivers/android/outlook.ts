/** Whether what a screen shows is the action's result, or only the beginning of it. */
import { windowAround, windowsOf } from '../../screen/android/windows.js';
import { focusOf, hasState, type Screen, viewportOf } from '../../screen/screen.js';
import { type Change, isCount, placedOf } from './changes.js';
import { busySign, hasEmptyList, hasUnsureSign, isBlank } from './signs.js';

/** Snackbars stand below this share of the screen's height. */
const SNACKBAR_ZONE = 0.75;

/** What is known of the action, by the keys of views. */
export interface Cause {
  before: Screen;
  /** The view that was acted on, and all in it. */
  target: Set<string>;
  /** Views that had stood still for too long to be a clock. */
  steady: Set<string>;
}

export interface Outlook {
  /** A sign of work that is waited for until it goes. */
  busy: string | undefined;
  /** A sign that may mean work, or may be there to stay. */
  isUnsure: boolean;
  /** Most of the screen is new. */
  isOtherScreen: boolean;
  looksFinal: boolean;
}

/** `changes` are those since before the action, and `prompt` has the views that changed at once. */
export function outlookOf(screen: Screen, changes: Change[], prompt: Set<string>, cause: Cause): Outlook {
  const { before, target } = cause;
  const inApp = changes.filter((change) => !isOfKeyboard(change, before, screen));
  const isOtherScreen =
    inApp.filter(({ kind }) => kind !== 'restated' && kind !== 'moved').length >=
    Math.max(placedOf(screen).size / 2, 2);
  // A small change that comes later and elsewhere may be a carousel, or a message that has run its course.
  const isAnswer = (change: Change): boolean =>
    (target.has(change.key) || (prompt.has(change.key) && !isSnackbarGone(change, before))) && isResult(change, cause);
  const hasKeyboardMoved = countOf(screen, 'keyboard') !== countOf(before, 'keyboard');
  const focus = focusOf(screen);
  const hasGainedFocus = changes.some(
    ({ element, was }) => element === focus && element.editable && !(was && hasState(was, 'active')),
  );
  const hasResult =
    isOtherScreen ||
    (hasKeyboardMoved
      ? hasGainedFocus || inApp.some((change) => change.kind === 'reworded' && isAnswer(change))
      : inApp.some(isAnswer));
  const hasMoreToCome =
    // A dialog closes at once, and what it has confirmed comes after.
    countOf(screen, 'dialog') < countOf(before, 'dialog') ||
    (hasGainedFocus &&
      countOf(screen, 'keyboard') === 0 &&
      !inApp.some(({ element }) => element.editable && element.text)) ||
    hasEmptyList(before, screen);
  const hasDisabledTarget = changes.some(({ key, element }) => target.has(key) && hasState(element, 'disabled'));
  return {
    busy: busySign(before, screen, changes, isOtherScreen),
    isUnsure: isBlank(before, screen) || hasUnsureSign(before, screen, changes) || (hasDisabledTarget && !hasResult),
    isOtherScreen,
    looksFinal: hasResult && !hasMoreToCome,
  };
}

/** Focus, a selected tab and a disabled button come with the touch, before whatever it has set off. */
function isResult(change: Change, { target, steady }: Cause): boolean {
  const { kind, key, element, was = element } = change;
  if (kind === 'moved' || isCount(change)) return target.has(key) || steady.has(key);
  if (kind !== 'restated') return true;
  return (element.editable && element.text !== was.text) || hasState(element, 'checked') !== hasState(was, 'checked');
}

export function isOfKeyboard({ kind, element }: Change, before: Screen, screen: Screen): boolean {
  return windowAround(kind === 'removed' ? before : screen, element).view?.window === 'keyboard';
}

export function isSnackbarGone({ kind, element }: Change, before: Screen): boolean {
  return kind === 'removed' && (element.box?.y ?? 0) >= viewportOf(before).height * SNACKBAR_ZONE;
}

function countOf(screen: Screen, kind: 'dialog' | 'keyboard'): number {
  return windowsOf(screen).filter(({ view }) => view?.window === kind).length;
}
