import { setTimeout as sleep } from 'node:timers/promises';
import type { ElementHandle } from 'playwright';
import { messageOf, StepError } from '../../errors.js';
import type { Action } from '../../screen/action.js';
import type { Element, Point } from '../../screen/screen.js';
import type { Attempt } from '../driver.js';
import { Gestures } from './gestures.js';
import { ask, handleOf } from './page-script.js';
import type { Handle } from './refs.js';
import type { Tabs } from './tabs.js';

/** An action's target, as the screen and the browser each know it. */
export interface Subject extends Handle {
  element: Element;
}

export interface Order extends Pick<Attempt, 'action' | 'point' | 'isDouble' | 'values' | 'relay'> {
  subject: Subject | undefined;
}

/** Fields whose keys depend on the locale, or that take none. */
export const SET_WHOLE = /^(date|time|datetime-local|month|week|color|range)$/;
const CHOOSER_WAIT_MS = 3000;
const ELEMENT_CALL = { timeout: 5000 };

/** Turns each kind of action into input for the current tab. */
export class Sender {
  private readonly gestures: Gestures;

  constructor(
    private readonly tabs: Tabs,
    hasTouch: boolean,
  ) {
    this.gestures = new Gestures(tabs, hasTouch);
  }

  async send({ action, point, isDouble, subject, values = [], relay }: Order): Promise<void> {
    if (relay) return relay.send();
    switch (action.type) {
      case 'tap':
        return isDouble ? this.gestures.secondTap(needed(point)) : this.gestures.tap(needed(point));
      case 'doubleTap':
      case 'longPress':
      case 'hover':
        return this.gestures[action.type](needed(point));
      case 'inputText':
        return this.type(action, point, needed(subject));
      case 'eraseText':
        return this.gestures.erase(action.count);
      case 'pressKey':
        return this.gestures.press(action.key);
      case 'selectOption':
        return withElement(needed(subject), (select) => choose(select, values));
      case 'upload':
        return this.upload(action.files, point, subject);
      case 'swipe':
        return this.gestures.swipe(action.from, action.to, action.durationMs);
      case 'scroll':
        return this.gestures.scroll(action.direction, subject?.element.box);
      case 'back':
        return this.back();
      case 'openLink':
        return this.open(action.url);
      case 'launchApp':
        if (action.clearState) await this.clearState(action.url);
        return this.open(action.url);
    }
  }

  private async type(
    { text, replace }: Action & { type: 'inputText' },
    point: Point | undefined,
    subject: Subject,
  ): Promise<void> {
    if (SET_WHOLE.test(subject.element.inputType ?? ''))
      return withElement(subject, (field) => field.fill(text, ELEMENT_CALL));
    if (point) await this.gestures.tap(point);
    const state = await ask(subject.frame, 'fieldState', subject.node);
    if (state === 'unfocused')
      throw new StepError('The field is read-only or did not keep the focus, so nothing was typed.');
    if (replace && state === 'filled') {
      await this.gestures.press('ControlOrMeta+a');
      if (!text) await this.gestures.press('Backspace');
    }
    await this.gestures.type(text);
  }

  private async upload(files: string[], point: Point | undefined, subject: Subject | undefined): Promise<void> {
    if (subject?.element.inputType === 'file')
      return withElement(subject, (input) => input.setInputFiles(files, ELEMENT_CALL));
    if (point) {
      await this.gestures.tap(point);
      const deadline = performance.now() + CHOOSER_WAIT_MS;
      while (!this.tabs.chooser && performance.now() < deadline) await sleep(10);
    }
    const { chooser } = this.tabs;
    this.tabs.chooser = undefined;
    if (chooser) return chooser.setFiles(files, ELEMENT_CALL);
    if (point) throw new StepError('The tap opened no file chooser.');
    // Most file inputs are hidden behind a styled button.
    await this.tabs.page.locator('input[type=file]').setInputFiles(files, ELEMENT_CALL);
  }

  /** In a new tab with no page to go back to, back closes the tab, as it does on a phone. */
  private async back(): Promise<void> {
    const session = await this.tabs.session();
    const { currentIndex, entries } = await session.send('Page.getNavigationHistory');
    const previous = entries[currentIndex - 1];
    if (previous && previous.url !== 'about:blank') await this.navigate(this.goBack());
    else if (this.tabs.count > 1) await this.tabs.page.close();
  }

  /** The entry before may be a frame's, and then the page itself never navigates. */
  private goBack(): Promise<unknown> {
    const { page } = this.tabs;
    return Promise.race([
      page.waitForEvent('framenavigated', { timeout: 0 }),
      page.goBack({ waitUntil: 'commit', timeout: 0 }),
    ]);
  }

  private open(url: string): Promise<void> {
    return this.navigate(this.tabs.page.goto(url, { waitUntil: 'commit', timeout: 0 }));
  }

  /** A link that fails or is a download still has a result: the browser's error page, or the page as it was. */
  private async navigate(navigation: Promise<unknown>): Promise<void> {
    try {
      await navigation;
    } catch (error) {
      if (!/net::ERR_|Download is starting|interrupted by another navigation/.test(messageOf(error))) throw error;
    }
  }

  private async clearState(url: string): Promise<void> {
    const { page } = this.tabs;
    await page.evaluate('try { sessionStorage.clear() } catch {}');
    await page.context().clearCookies();
    await (await this.tabs.session()).send('Storage.clearDataForOrigin', {
      origin: new URL(url).origin,
      storageTypes: 'all',
    });
  }
}

async function withElement({ frame, node }: Handle, use: (element: ElementHandle) => Promise<unknown>): Promise<void> {
  const element = needed(await handleOf(frame, node));
  try {
    await use(element);
  } finally {
    void element.dispose().catch(() => {});
  }
}

/** A list's pop-up is the browser's own, and no input event can reach it. */
async function choose(select: ElementHandle, values: string[]): Promise<void> {
  await select.focus();
  await select.selectOption(
    values.map((value) => ({ value })),
    ELEMENT_CALL,
  );
}

function needed<Value>(value: Value | null | undefined): Value {
  if (value === undefined || value === null) throw new StepError('The target has left the page.');
  return value;
}
