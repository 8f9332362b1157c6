/** Real input events. Each function sends its gesture once. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Direction } from '../../screen/action.js';
import type { Box, Point } from '../../screen/screen.js';
import type { Tabs } from './tabs.js';

const LONG_PRESS_MS = 800;
const FRAME_MS = 16;
/** A finger that rests before it lifts does not fling, so the same swipe always scrolls the same distance. */
const REST_BEFORE_LIFT_MS = 100;
const SCROLL_SHARE = 0.75;
const ERASE_LIMIT = 1000;

export class Gestures {
  constructor(
    private readonly tabs: Tabs,
    private readonly hasTouch: boolean,
  ) {}

  async tap({ x, y }: Point): Promise<void> {
    const { page } = this.tabs;
    await (this.hasTouch ? page.touchscreen.tap(x, y) : page.mouse.click(x, y));
  }

  async doubleTap(point: Point): Promise<void> {
    const isStopped = this.stopper();
    await this.tap(point);
    if (!isStopped()) await this.secondTap(point);
  }

  /** The second half of a double tap. */
  async secondTap(point: Point): Promise<void> {
    if (this.hasTouch) return this.tap(point);
    const { mouse } = this.tabs.page;
    await Promise.all([this.hover(point), mouse.down({ clickCount: 2 }), mouse.up({ clickCount: 2 })]);
  }

  async longPress(point: Point): Promise<void> {
    if (!this.hasTouch) return this.tabs.page.mouse.click(point.x, point.y, { delay: LONG_PRESS_MS });
    await this.touch('touchStart', point);
    await sleep(LONG_PRESS_MS);
    await this.touch('touchEnd');
  }

  hover({ x, y }: Point): Promise<void> {
    return this.tabs.page.mouse.move(x, y);
  }

  async swipe(from: Point, to: Point, durationMs: number): Promise<void> {
    const steps = Math.max(Math.round(durationMs / FRAME_MS), 2);
    await this.touch('touchStart', from);
    for (let step = 1; step <= steps; step++) {
      const share = step / steps;
      const point = { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
      await Promise.all([this.touch('touchMove', point), sleep(FRAME_MS)]);
    }
    await sleep(REST_BEFORE_LIFT_MS);
    await this.touch('touchEnd');
  }

  /** Turns the wheel over the middle of an area, by most of its size. */
  async scroll(direction: Direction, area?: Box): Promise<void> {
    const { page } = this.tabs;
    const { x, y, width, height } = area ?? { x: 0, y: 0, width: 0, height: 0, ...page.viewportSize() };
    const sign = direction === 'down' || direction === 'right' ? SCROLL_SHARE : -SCROLL_SHARE;
    const isVertical = direction === 'down' || direction === 'up';
    await page.mouse.move(x + width / 2, y + height / 2);
    await page.mouse.wheel(isVertical ? 0 : width * sign, isVertical ? height * sign : 0);
  }

  /** A line break or a tab is put in as text: as a key it would submit a form or move on, unjudged. */
  async type(text: string): Promise<void> {
    const { keyboard } = this.tabs.page;
    const isStopped = this.stopper();
    for (const character of text.replace(/\r\n?/g, '\n')) {
      if (isStopped()) return;
      await (/[\n\t]/.test(character) ? keyboard.insertText(character) : keyboard.type(character));
    }
  }

  async erase(count: number): Promise<void> {
    const isStopped = this.stopper();
    for (let done = 0; done < Math.min(count, ERASE_LIMIT) && !isStopped(); done++) await this.press('Backspace');
  }

  press(key: string): Promise<void> {
    return this.tabs.page.keyboard.press(key);
  }

  /** A gesture that a dialog or a new tab has cut into must not go on later, under another turn. */
  private stopper(): () => boolean {
    const { interruptions } = this.tabs;
    return () => this.tabs.interruptions !== interruptions;
  }

  private async touch(type: 'touchStart' | 'touchMove' | 'touchEnd', point?: Point): Promise<void> {
    const session = await this.tabs.session();
    await session.send('Input.dispatchTouchEvent', { type, touchPoints: point ? [point] : [] });
  }
}
