/** Polls until the screen has come to rest. docs/android.md gives the rules and their limits. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Action } from '../../screen/action.js';
import { windowsOf } from '../../screen/android/windows.js';
import { type Element, hasState, type Screen } from '../../screen/screen.js';
import { treeOf } from '../../screen/tree.js';
import type { Camera, Frame } from './camera.js';
import { type Change, changesBetween, placedOf } from './changes.js';
import type { Motion } from './motion.js';
import { busySign, hasEmptyList, isBlank, showsProgress } from './signs.js';

export interface Patience {
  /** How long the screen must stand still. */
  quietMs: number;
  /** How long to wait for a result while there is none to be seen. */
  lateMs: number;
}

export interface Wait extends Patience {
  before: Screen;
  timeoutMs: number;
  /** The views whose changes are the action's doing, though one alone could pass for a clock. */
  telling: Set<string>;
}

export interface Settled {
  frame: Frame;
  picture: Uint8Array | undefined;
  /** Set if the time ran out. */
  waitingFor?: string;
}

export const USUAL: Patience = { quietMs: 200, lateMs: 900 };
const PATIENCE: Partial<Record<Action['type'], Patience>> = {
  // Suggestions and checks of a field come after a pause in typing.
  inputText: { quietMs: 450, lateMs: 900 },
  eraseText: { quietMs: 450, lateMs: 900 },
  // A splash screen stands still too.
  launchApp: { quietMs: 900, lateMs: 2000 },
  openLink: { quietMs: 900, lateMs: 2000 },
};
/** A bar with a value may be at work, and move only about once a second. */
const PROGRESS_QUIET_MS = 1200;
/** After this a blank screen is taken to be the result, and is recorded as opaque. */
const BLANK_MS = 5000;
const POLL_MS = 20;

export function patienceFor(action: Action): Patience {
  return PATIENCE[action.type] ?? USUAL;
}

/** The keys of an element and all that is in it. */
export function keysWithin(screen: Screen, element: Element | undefined): string[] {
  const tree = treeOf(screen);
  return [...placedOf(screen).values()]
    .filter((placed) => element && (placed.element === element || tree.contains(element, placed.element)))
    .map(({ key }) => key);
}

export class Settler {
  constructor(
    private readonly camera: Camera,
    private readonly motion: Motion,
  ) {}

  async settle(wait: Wait): Promise<Settled> {
    const { camera, motion } = this;
    const startedAt = performance.now();
    let [stillAt, resultAt] = [startedAt + wait.quietMs, startedAt];
    let seen: { frame: Frame; outlook: Outlook } | undefined;
    let picture: { bytes: Uint8Array | undefined } | undefined;
    for (;;) {
      const askedAt = performance.now();
      const frame = await camera.read();
      const now = performance.now();
      if (frame !== seen?.frame) {
        const changes = motion.see(frame.screen, now);
        const isProgress = ({ kind, element }: Change): boolean =>
          kind === 'added'
            ? element.role === 'progressbar' && element.text !== undefined
            : kind === 'reworded' && seen !== undefined && showsProgress(element);
        const quietMs = changes.some(isProgress) ? PROGRESS_QUIET_MS : wait.quietMs;
        if (changes.length > 0) stillAt = Math.max(stillAt, now + quietMs);
        if (changes.some((change) => isResult(change, wait))) resultAt = now;
        // A toast is not waited for, but belongs in the picture.
        if (changes.length > 0 || frame.screen.elements.length !== seen?.frame.screen.elements.length)
          picture = undefined;
        seen = { frame, outlook: this.outlookOf(frame.screen, wait) };
      }
      const { busy, blank, looksFinal } = seen.outlook;
      const readyAt = Math.max(stillAt, looksFinal ? 0 : resultAt + wait.lateMs, blank ? startedAt + BLANK_MS : 0);
      const isReady = !busy && askedAt >= readyAt;
      if (isReady || now - startedAt >= wait.timeoutMs) {
        // A short limit that a step has set is no reason to doubt a screen that stands still.
        const waitingFor = busy ?? (isReady || askedAt >= stillAt ? undefined : 'the screen to stop changing');
        if (waitingFor) motion.giveUp(now);
        return { frame, picture: picture ? picture.bytes : await camera.picture(), waitingFor };
      }
      // The picture is taken as late as the wait allows, and the next read shows whether it still holds.
      if (!busy && !picture && now + camera.pictureMs + POLL_MS >= readyAt) picture = { bytes: await camera.picture() };
      else await sleep(busy ? POLL_MS : Math.min(POLL_MS, Math.max(readyAt - now, 0) + 1));
    }
  }

  private outlookOf(screen: Screen, wait: Wait): Outlook {
    const { before } = wait;
    const changes = changesBetween(before, screen).filter((change) => !this.motion.isBackground(change));
    // A dialog closes at once, and what it has confirmed comes after.
    const hasClosedDialog = dialogsOf(screen) < dialogsOf(before);
    return {
      busy: busySign(before, screen, changes),
      blank: isBlank(before, screen),
      looksFinal: changes.some((change) => isResult(change, wait)) && !hasClosedDialog && !hasEmptyList(before, screen),
    };
  }
}

interface Outlook {
  busy: string | undefined;
  blank: boolean;
  looksFinal: boolean;
}

/** Focus, a selected tab and a disabled button come with the touch, before whatever it has set off. */
function isResult({ kind, key, element, was }: Change, { telling }: Wait): boolean {
  if (kind === 'reworded' || kind === 'moved') return telling.has(key);
  if (kind !== 'restated') return true;
  const isRetyped = element.editable === true && element.text !== was?.text;
  return isRetyped || hasState(element, 'checked') !== hasState(was as Element, 'checked');
}

function dialogsOf(screen: Screen): number {
  return windowsOf(screen).filter(({ view }) => view?.window === 'dialog').length;
}
