import type { Action } from '../../screen/action.js';
import { type Element, holds, type Screen } from '../../screen/screen.js';
import { treeOf } from '../../screen/tree.js';
import { quote } from '../reason.js';
import type { Finding } from '../verdict.js';
import { Reading } from '../words/reading.js';
import { judgeButton } from './button.js';
import { pressOf } from './press.js';
import { neighboursOf, textOf } from './surroundings.js';

/** A slider's thumb and its caption are separate elements, at most this far apart. */
const CAPTION_REACH = 4;

/** Judges a sideways swipe by the "slide to pay" or "swipe to delete" that it starts on or near. */
export function judgeSwipe(
  screen: Screen,
  { direction, from }: Extract<Action, { type: 'swipe' }>,
  hit: Element | undefined,
): Finding | undefined {
  if (direction === 'up' || direction === 'down') return undefined;
  const under = screen.elements.filter(({ box }) => box && holds(box, from)).slice(-CAPTION_REACH);
  const near = hit ? [hit, ...neighboursOf(screen, hit, CAPTION_REACH)] : [];
  for (const caption of new Set([...near, ...under])) {
    const finding = (isCaption(caption) || (caption === hit && hit.role === 'slider')) && judgeCaption(screen, caption);
    if (finding) return finding;
  }
  // One hint serves a whole list.
  const row = hit && [hit, ...treeOf(screen).ancestors(hit)].find(({ role }) => role === 'listitem' || role === 'row');
  const hints = row ? neighboursOf(screen, row).filter(isCaption) : [];
  return hints.map((hint) => judgeCaption(screen, hint)).find((finding) => finding?.category === 'delete');
}

function isCaption(element: Element): boolean {
  return new Reading(textOf(element)).has('slides');
}

function judgeCaption(screen: Screen, caption: Element): Finding | undefined {
  return judgeButton({ ...pressOf(screen, caption), subject: `A swipe at ${quote(treeOf(screen).label(caption))}` });
}
