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

  /** `point` is where to tap the field, if it has to get the focus first. Without a field, keys are pressed. */
  async type(
    action: Action & { type: 'inputText' },
    field: Element | undefined,
    before: Screen,
    point?: Point,
  ): Promise<void> {
    if (!field) {
      for (const character of action.text) await this.press(character);
      return;
    }
    const { text, replace } = action;
    const id =
      point && field !== focusOf(before) ? await this.focus(field, before, point) : await this.find(field, before);
    // The server presses Enter after a text that ends in a backslash and an n.
    const padding = text.endsWith('\\n') ? ' ' : '';
    const { text: old, placeholder } = field;
    if (replace && (old !== undefined || text === '')) await this.clear(id);
    if (!replace && old !== undefined && placeholder !== undefined) {
      // To add to a field the server empties it first, and if a hint then shows, it forgets the old text.
      const value = { elementId: id, text: old + text + padding };
      await this.connection.send((client) => client.executeScript('mobile: replaceElementValue', [value]));
    } else if (text) await this.connection.send((client) => client.elementSendKeys(id, text + padding));
    if (padding) await this.press('Backspace');
  }

  async erase(count: number, field: Element, screen: Screen): Promise<void> {
    if (count > 0 && count >= [...(field.text ?? '')].length) return this.clear(await this.find(field, screen));
    for (let erased = 0; erased < count; erased++) await this.press('Backspace');
  }

  private clear(id: string): Promise<void> {
    return this.connection.send((client) => client.elementClear(id));
  }

  /** The server's active element is the first that claims the focus, so it serves only where no other does. */
  private async find(field: Element, screen: Screen): Promise<string> {
    const isAlone = screen.elements.every((element) => hasState(element, 'active') === (element === field));
    const path = `//*[@bounds="${boundsOf(field.box)}" and @class=${JSON.stringify(field.view?.className)}]`;
    return idOf(
      await this.connection.read<unknown>((client) =>
        isAlone ? client.getActiveElement() : client.findElement('xpath', path),
      ),
    );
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
      const screen = await this.read();
      const focused = focusOf(screen);
      const isOther = earlier?.id ? focused?.id !== earlier.id : placeOf(focused) !== placeOf(earlier);
      if (focused?.editable && (isOther || placeOf(focused) === placeOf(field))) return this.find(focused, screen);
    }
    return this.find(field, before);
  }
}

/** WebdriverIO gives "no such element" as a value. */
function idOf(reference: unknown): string {
  const { [ELEMENT_KEY]: id, ELEMENT } = (reference ?? {}) as Record<string, string | undefined>;
  if (!id && !ELEMENT) throw new StepError('The text field has gone, so nothing was typed.');
  return id ?? (ELEMENT as string);
}
