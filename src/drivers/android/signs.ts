/** Signs by which a person sees that the app has not finished. Only those that came up during the action count. */
import { isSurface } from '../../screen/android/roles.js';
import { appElements } from '../../screen/android/windows.js';
import { BUSY_WORDS, LOADING_WORDS } from '../../screen/busy-words.js';
import { type Element, hasState, type Screen } from '../../screen/screen.js';
import { treeOf } from '../../screen/tree.js';
import { type Change, wordsOf } from './changes.js';

const MESSAGE_LIMIT = 60;
const ELLIPSIS = /(…|\.{2,3}|。{3})\s*$/;
const SHARE = /\d ?%|\d ?(\/|of) ?\d/;
const PERCENTAGE = /^\d\d? ?%$/;
const SKELETON_ID = /shimmer|skeleton/i;
const LOADING_ID = /loading|loader|lottie|spinner_view|progress_?(indicator|wheel)/i;
const ROWS_ABOVE_A_FOOTER = 4;

/** A bar with a value, a text such as "3 of 20", or one that grows: it moves in steps, with pauses between them. */
export function isProgress({ kind, element, was }: Change, isPrompt = false): boolean {
  const words = wordsOf(element);
  if (kind === 'added') return (element.role === 'progressbar' && element.text !== undefined) || PERCENTAGE.test(words);
  if (kind !== 'reworded' || !was || element.editable) return false;
  // "Page 2 of 5" in answer to a tap is only a new figure.
  return (
    element.role === 'progressbar' ||
    (PERCENTAGE.test(words) && !SHARE.test(wordsOf(was))) ||
    (!isPrompt && (SHARE.test(words) || words.startsWith(wordsOf(was))))
  );
}

/** What the app shows that it is busy with, if anything. `changes` are those since before the action. */
export function busySign(
  before: Screen,
  screen: Screen,
  changes: Change[],
  isOtherScreen: boolean,
): string | undefined {
  for (const { kind, element } of changes) {
    // Another screen may have its spinner at the path of the last one's.
    const isNew = kind === 'added' || (kind !== 'removed' && isOtherScreen);
    if (isNew && isSpinner(element) && !isFooter(screen, element)) return 'a progress indicator';
    if (kind !== 'removed' && kind !== 'moved' && saysBusy(element)) return JSON.stringify(wordsOf(element));
  }
  return hasNewPlaceholder(before, screen, SKELETON_ID) ? 'a placeholder for content' : undefined;
}

/** An endless list keeps a spinner at its end, and an app may keep an empty view for its loading animation. */
export function hasUnsureSign(before: Screen, screen: Screen, changes: Change[]): boolean {
  return (
    changes.some(({ kind, element }) => kind === 'added' && isSpinner(element)) ||
    hasNewPlaceholder(before, screen, LOADING_ID)
  );
}

/** Appium gives a bar's value as its text, and an endless one has none. */
function isSpinner({ role, text = '' }: Element): boolean {
  return role === 'progressbar' && !/^[\d.]+$/.test(text);
}

function isFooter(screen: Screen, spinner: Element): boolean {
  const tree = treeOf(screen);
  const list = tree.ancestors(spinner).find(({ role }) => role === 'list');
  const worded = list ? tree.descendants(list).filter((element) => wordsOf(element)) : [];
  return worded.filter((element) => tree.positionOf(element) < tree.positionOf(spinner)).length >= ROWS_ABOVE_A_FOOTER;
}

function hasNewPlaceholder(before: Screen, screen: Screen, name: RegExp): boolean {
  const hasOne = (candidate: Screen): boolean =>
    candidate.elements.some(
      (element) =>
        element.role !== 'progressbar' && name.test(element.id ?? '') && treeOf(candidate).label(element) === '',
    );
  return hasOne(screen) && !hasOne(before);
}

function saysBusy(element: Element): boolean {
  const text = element.text ?? element.name ?? '';
  if (element.editable || text.length > MESSAGE_LIMIT) return false;
  const word = LOADING_WORDS.exec(text) ?? BUSY_WORDS.exec(text);
  if (!word) return false;
  const isBare = !/\p{L}/u.test(text.replace(word[0], '').replace(/\b(of|step)\b/gi, ''));
  return (
    ELLIPSIS.test(text) || (isBare && (LOADING_WORDS.test(text) || hasState(element, 'disabled') || SHARE.test(text)))
  );
}

/** A window that has not drawn yet, a splash screen, or a web view before its page. */
export function isBlank(before: Screen, screen: Screen): boolean {
  return appElements(screen).length === 0 ? appElements(before).length > 0 : screen.opaque === true && !before.opaque;
}

/** A list that has come up without rows, which often means that they are on their way. */
export function hasEmptyList(before: Screen, screen: Screen): boolean {
  const emptyLists = (candidate: Screen): string[] =>
    candidate.elements
      .filter((element) => (element.role === 'list' || isSurface(element)) && treeOf(candidate).label(element) === '')
      .map(({ id }) => id ?? '');
  const earlier = new Set(emptyLists(before));
  return emptyLists(screen).some((id) => !earlier.has(id));
}
