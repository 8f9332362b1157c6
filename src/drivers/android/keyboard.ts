/** Keys and text. Text is set through accessibility, which takes any Unicode and leaves the keyboard app alone. */
import { setTimeout as sleep } from 'node:timers/promises';
import { StepError } from '../../errors.js';
import type { Action } from '../../screen/action.js';
import { keyEventOf } from '../../screen/android/keys.js';
import { boundsOf } from '../../screen/android/views.js';
import { type Element, focusOf, hasState, type Point, type Screen } from '../../screen/screen.js';
import type { Connection } from './connection.js';
import { press } from './gestures.js';

const ELEMENT_KEY = 'element-6066-11e4-a52e-4f735466cecf';
const FOCUS_TIMEOUT_MS = 1000;
const POLL_MS = 25;

export class Keyboard {
  constructor(
    private readonly connection: Connection,
    private readonly read: () => Promise<Screen>,
  ) {}

  async press(key: string): Promise<void> {
    const event = keyEventOf(key);
    if (!event) throw new StepError(`Android has no key ${key}.`);
    await this.connection.send((client) => client.executeScript('mobile: pressKey', [event]));
  }

  /** `point` is where to tap the field, if it has to get the focus first. */
  async type(
    { text, replace }: Action & { type: 'inputText' },
    field: Element,
    before: Screen,
    point?: Point,
  ): Promise<void> {
    const needsTap = point !== undefined && !hasState(field, 'active');
    const id = needsTap ? await this.focus(field, before, point) : await this.activeElement();
    // To add to a field the server empties it first, and if a hint then shows, it forgets the old text.
    const rewrites = replace || field.placeholder !== undefined;
    if (rewrites && (field.text !== undefined || text === '')) await this.clear(id);
    const whole = rewrites && !replace ? (field.text ?? '') + text : text;
    // It also presses Enter after a text that ends in a backslash and an n.
    const padding = whole.endsWith('\\n') ? ' ' : '';
    if (whole) await this.connection.send((client) => client.elementSendKeys(id, whole + padding));
    if (padding) await this.press('Backspace');
  }

  async erase(count: number, field: Element): Promise<void> {
    if (count > 0 && count >= [...(field.text ?? '')].length) return this.clear(await this.activeElement());
    for (let erased = 0; erased < count; erased++) await this.press('Backspace');
  }

  private clear(id: string): Promise<void> {
    return this.connection.send((client) => client.elementClear(id));
  }

  private async activeElement(): Promise<string> {
    return idOf(await this.connection.read((client) => client.getActiveElement()));
  }

  /**
   * A search box may hand the focus to a field on a new screen. But text must never go to the field that had the
   * focus before, so if the focus does not move, the field is found by its place.
   */
  private async focus(field: Element, before: Screen, point: Point): Promise<string> {
    await press(this.connection, 'tap', point);
    const earlier = focusOf(before);
    const placeOf = (element?: Element): string => `${element?.id} ${boundsOf(element?.box)}`;
    for (const deadline = performance.now() + FOCUS_TIMEOUT_MS; performance.now() < deadline; await sleep(POLL_MS)) {
      const focused = focusOf(await this.read());
      const isOther = earlier?.id ? focused?.id !== earlier.id : placeOf(focused) !== placeOf(earlier);
      if (focused?.editable && (isOther || placeOf(focused) === placeOf(field))) return this.activeElement();
    }
    const className = JSON.stringify(field.view?.className);
    const path = `//*[@bounds="${boundsOf(field.box)}" and @class=${className}]`;
    return idOf(await this.connection.read((client) => client.findElement('xpath', path)));
  }
}

/** WebdriverIO gives "no such element" as a value. */
function idOf(reference: unknown): string {
  const { [ELEMENT_KEY]: id, ELEMENT } = (reference ?? {}) as Record<string, string | undefined>;
  if (!id && !ELEMENT) throw new StepError('The text field has gone, so nothing was typed.');
  return id ?? (ELEMENT as string);
}
