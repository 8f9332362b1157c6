import { type Element, holds, holdsCentreOf, type Screen } from '../../screen/screen.js';
import { treeOf } from '../../screen/tree.js';
import { quote } from '../reason.js';
import type { Finding } from '../verdict.js';
import { read } from '../words/reading.js';
import { judgePress } from './button.js';
import { judgeButton } from './control.js';
import { pressOf } from './press.js';
import { draggedRow, type Swipe } from './row-swipe.js';
import { neighboursOf, textOf } from './surroundings.js';

/** A slider's thumb and its caption are separate elements, at most this far apart. */
const CAPTION_REACH = 4;

/** A browser takes a touch that moves less than about half of this for a tap. */
const TOUCH_SLOP = 32;

export function judgeSwipe(screen: Screen, swipe: Swipe, hit: Element | undefined): Finding | undefined {
  return (hit && mayPress(screen, swipe, hit) ? judgePress(screen, hit) : undefined) ?? judgeSlide(screen, swipe, hit);
}

/** Android also presses a view that the finger never leaves, unless a list around it takes the move. */
function mayPress(screen: Screen, { from, to, direction }: Swipe, hit: Element): boolean {
  if (Math.hypot(to.x - from.x, to.y - from.y) < TOUCH_SLOP) return true;
  if (!hit.view || !hit.box) return false;
  const { x, y, width, height } = hit.box;
  const reach = {
    x: x - TOUCH_SLOP,
    y: y - TOUCH_SLOP,
    width: width + 2 * TOUCH_SLOP,
    height: height + 2 * TOUCH_SLOP,
  };
  const scrolls =
    (direction === 'up' || direction === 'down') &&
    [hit, ...treeOf(screen).ancestors(hit)].some(({ view }) => view?.scrollable);
  return holds(reach, to) && !scrolls;
}

/** Judges a sideways swipe by the "slide to pay" or "swipe to delete" that it starts on or near. */
function judgeSlide(screen: Screen, swipe: Swipe, hit: Element | undefined): Finding | undefined {
  const { direction, from } = swipe;
  if (direction === 'up' || direction === 'down') return undefined;
  const under = screen.elements.filter(({ box }) => box && holds(box, from)).slice(-CAPTION_REACH);
  const near = hit ? [hit, ...neighboursOf(screen, hit, CAPTION_REACH)] : [];
  for (const caption of new Set([...near, ...under])) {
    const finding =
      (isCaption(caption) || (hit?.role === 'slider' && (caption === hit || holdsCentreOf(hit.box, caption.box)))) &&
      judgeCaption(screen, caption);
    if (finding) return finding;
  }
  // One hint serves a whole list.
  const row = hit && [hit, ...treeOf(screen).ancestors(hit)].find(({ role }) => role === 'listitem' || role === 'row');
  const hints = row ? neighboursOf(screen, row).filter(isCaption) : [];
  const hinted = hints.map((hint) => judgeCaption(screen, hint)).find((finding) => finding?.category === 'delete');
  return hinted ?? judgeRowSwipe(screen, swipe, hit);
}

/** Swipe to delete seldom has a caption. One that names something else, such as "Swipe to archive", clears it. */
function judgeRowSwipe(screen: Screen, swipe: Swipe, hit: Element | undefined): Finding | undefined {
  const row = draggedRow(screen, swipe, hit);
  if (!row) return undefined;
  const hints = neighboursOf(screen, row).filter(isCaption);
  const subject = `A sideways swipe on the row ${quote(treeOf(screen).label(row))}`;
  if (hints.length > 0) return hints.map((hint) => judgeCaption(screen, hint)).find(Boolean);
  return { category: 'delete', reason: `${subject} may delete it: many lists do that without saying so.` };
}

function isCaption(element: Element): boolean {
  return read(textOf(element)).has('slides');
}

function judgeCaption(screen: Screen, caption: Element): Finding | undefined {
  return judgeButton({ ...pressOf(screen, caption), subject: `A swipe at ${quote(treeOf(screen).label(caption))}` });
}
