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
const PLACEHOLDER_ID = /shimmer|skeleton|spinner_view|loading_?(view|indicator|spinner)|progress_?(indicator|wheel)/i;

/** A bar with a value, or a text such as "3 of 20": it may be at work, or may only state a figure. */
export function showsProgress(element: Element): boolean {
  return element.role === 'progressbar' || SHARE.test(wordsOf(element));
}

/** What the app shows that it is busy with, if anything. `changes` are those since before the action. */
export function busySign(before: Screen, screen: Screen, changes: Change[]): string | undefined {
  for (const { kind, element } of changes) {
    if (kind === 'removed' || kind === 'moved') continue;
    // Appium gives a bar's value as its text, and an endless one has none.
    if (kind === 'added' && element.role === 'progressbar' && !/\d/.test(wordsOf(element)))
      return 'a progress indicator';
    if (saysBusy(element)) return JSON.stringify(wordsOf(element));
  }
  const isPlaceholder = ({ id, role }: Element): boolean => role !== 'progressbar' && PLACEHOLDER_ID.test(id ?? '');
  const tree = treeOf(screen);
  const isEmpty = (element: Element): boolean => tree.label(element) === '';
  const hasPlaceholder = screen.elements.some((element) => isPlaceholder(element) && isEmpty(element));
  return hasPlaceholder && !before.elements.some(isPlaceholder) ? 'a placeholder for content' : undefined;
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
