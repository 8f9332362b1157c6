/** Which finished turns were captured too early, as later changes show. */
import { afterMicrotasks, type Cause, currentTurn, pending, type Turn, turnOf } from './causes.js';
import { now } from './natives.js';
import { isVisible, live } from './nodes.js';

export interface LateEdit {
  element: Element;
  /** It has new text, as against a new class or style. */
  written: boolean;
  /** More than a number has changed. */
  isNews: boolean;
}

/** For this long after a capture, a change from elsewhere may be the action's answer. */
const ANSWER_MS = 5000;
const EDIT_LIMIT = 500;

const suspects: (LateEdit & { turn: Turn })[] = [];
let last: { turn: Turn; at: number; blank: boolean; messages: Set<Element> } | undefined;

/** `blank` says that the action showed nothing, and `messages` holds the short texts that it wrote. */
export function noteCaptured(blank: boolean, messages: Element[]): void {
  last = { turn: currentTurn(), at: now(), blank, messages: new Set(messages) };
}

export function noteIfLate(edit: LateEdit, cause: Cause): void {
  const blame = (turn: Turn): void => {
    if (suspects.push({ ...edit, turn }) > EDIT_LIMIT) suspects.shift();
  };
  const [turn, loop] = [turnOf(cause), cause.loop];
  if (turn && !turn.open) blame(turn);
  if (turn || !edit.isNews) return;
  if (last && !live.has(edit.element) && mayBeAnswer(edit.element, cause)) blame(last.turn);
  if (!loop) return;
  // The loop was let go as one that never ends. Its last word proves that wrong, even where a counter was.
  afterMicrotasks(() => {
    if ([...pending].some((work) => work.loop === loop)) return;
    live.delete(edit.element);
    blame(loop.turn);
  });
}

/** The numbers of the turns whose results have since come into sight. `seen` is what the last capture showed. */
export function takeLateTurns(seen: WeakSet<Element>): number[] {
  const isFresh = ({ element, written }: LateEdit): boolean =>
    (written || (!seen.has(element) && Boolean(element.textContent?.trim()))) && isVisible(element);
  const late = suspects.splice(0).filter((suspect) => suspect.turn.number > 0 && isFresh(suspect));
  return [...new Set(late.map(({ turn }) => turn.number))];
}

/** The action was left without a result, or with a note that an older poll or socket now replaces. */
function mayBeAnswer(element: Element, { answered, pushed, untraced }: Cause): boolean {
  if (last?.turn !== currentTurn() || now() - last.at > ANSWER_MS) return false;
  if (untraced) return last.blank;
  return Boolean(answered || pushed) && last.turn.sentAt !== undefined && (last.blank || last.messages.has(element));
}
