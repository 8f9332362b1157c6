/** Signs by which a person sees that the page is still at work. Only those that came up during the action count. */

import { BUSY_WORDS, LOADING_WORDS } from '../../../screen/busy-words.js';
import { runningAnimations } from './animations.js';
import type { Change } from './changes.js';
import { createTreeWalker, now } from './natives.js';
import { isVisible, queryAll, squeeze } from './nodes.js';
import { isInToast } from './toasts.js';

const MARKED =
  '[aria-busy=true],[role=progressbar]:not([aria-valuenow]),progress:not([value]),img[src*=spinner i],img[src*=loading i],img[src*=loader i]';
const SPINNER_NAME = /spin|rotat|load|shimmer|skeleton|busy|progress/i;
const ELLIPSIS = /\p{L} ?(\.\.\.|…)$/u;
const SHORT_TEXT = 60;
const TEXT_NODE_LIMIT = 1500;
/** A bar that has stood still for this long shows a level, not progress. */
const BAR_REST_MS = 1500;

let older = new Set<Element>();

export function resetBusySigns(): void {
  older = new Set(indicators());
}

/** Describes a sign, if there is one. `appeared` holds the changed elements that can be seen. */
export function busySign(appeared: Map<Element, Change>): string | undefined {
  if (indicators().some((element) => !older.has(element))) return 'a progress indicator';
  let budget = TEXT_NODE_LIMIT;
  for (const [element, change] of [...appeared].reverse()) {
    if (isRisingBar(element, change)) return 'a progress bar';
    if (!change.written) continue;
    const isMessage = squeeze(element.textContent?.slice(0, SHORT_TEXT * 10) ?? '').length <= SHORT_TEXT;
    const walker = createTreeWalker(element.shadowRoot ?? element, NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node && budget-- > 0; node = walker.nextNode()) {
      const text = squeeze(node.nodeValue ?? '');
      if (text && text.length <= SHORT_TEXT && saysBusy(text, node.parentElement ?? element, isMessage)) {
        return `the text ${JSON.stringify(text)}`;
      }
    }
  }
  return undefined;
}

function indicators(): Element[] {
  const running = runningAnimations();
  const spinners = running.flatMap(({ animation, target, duration }) => {
    const name = `${(animation as CSSAnimation).animationName} ${target.getAttribute('class')} ${target.id}`;
    return duration === Number.POSITIVE_INFINITY && SPINNER_NAME.test(name) ? [target] : [];
  });
  // A bar that runs out in a toast shows how long the toast will stay.
  const isCountdown = (element: Element): boolean =>
    running.some(({ target, duration }) => target === element && Number.isFinite(duration)) && isInToast(element);
  return [...queryAll(MARKED), ...spinners].filter((element) => isVisible(element) && !isCountdown(element));
}

function isRisingBar(element: Element, change: Change): boolean {
  if (now() - change.at > BAR_REST_MS || !element.matches('progress[value],[role=progressbar][aria-valuenow]'))
    return false;
  if (element instanceof HTMLProgressElement) return element.position < 1;
  return Number(element.ariaValueNow) < Number(element.ariaValueMax ?? 100);
}

/** In a message of its own, an ellipsis says enough in any language. Amid other content it may be cut-off text. */
function saysBusy(text: string, parent: Element, isMessage: boolean): boolean {
  const trailsOff = ELLIPSIS.test(text);
  const saysLoading = LOADING_WORDS.test(text);
  const word = BUSY_WORDS.exec(text) ?? LOADING_WORDS.exec(text);
  if (!trailsOff && !word) return false;
  const isBare = word !== null && !/\p{L}/u.test(text.replace(word[0], '').replace(/\b(of|step)\b/gi, ''));
  const standsAlone = isMessage || parent.closest('[role=status],[role=alert],[aria-live],output') !== null;
  const isCommand = parent.closest('a[href],button:enabled,option,[role=menuitem],script,style,textarea') !== null;
  const isBusy = word ? trailsOff || (isBare && (standsAlone || saysLoading)) : standsAlone && !isCommand;
  return isBusy && isVisible(parent);
}
