import type { Dialog, Page } from 'playwright';
import type { Action, Screen } from '../../src/index.js';

/** Repeats recorded actions in plain Playwright, on a second copy of the app that has no script of ours. */
export class Twin {
  dialog: Dialog | undefined;
  /** A press that opens a dialog does not return until the dialog is answered. */
  private gesture: Promise<unknown> = Promise.resolve();
  private onDialog = (): void => {};

  constructor(
    private readonly page: Page,
    private readonly home: string,
  ) {
    page.on('dialog', (dialog) => {
      this.dialog = dialog;
      this.onDialog();
    });
  }

  /** Goes by where the target was on the recorded screen, so it also fails if the two layouts differ. */
  async repeat(action: Action, before: Screen): Promise<void> {
    const { dialog } = this;
    if (dialog) {
      this.dialog = undefined;
      await (action.target?.label === 'OK' ? dialog.accept() : dialog.dismiss());
    } else {
      const box = before.elements.find(({ ref }) => ref !== undefined && ref === action.target?.ref)?.box;
      const [x, y] = box ? [box.x + box.width / 2, box.y + box.height / 2] : [Number.NaN, Number.NaN];
      this.gesture = this.send(action, x, y);
    }
    await Promise.race([this.gesture, new Promise<void>((resolve) => (this.onDialog = resolve))]);
  }

  private async send(action: Action, x: number, y: number): Promise<unknown> {
    const { page } = this;
    const { mouse, keyboard } = page;
    switch (action.type) {
      case 'tap':
        return mouse.click(x, y);
      case 'doubleTap':
        return mouse.dblclick(x, y);
      case 'hover':
        return mouse.move(x, y);
      case 'pressKey':
        return keyboard.press(action.key);
      case 'inputText':
        if (action.replace) {
          await mouse.click(x, y);
          await keyboard.press('ControlOrMeta+a');
        }
        return keyboard.type(action.text);
      case 'eraseText':
        for (let erased = 0; erased < action.count; erased++) await keyboard.press('Backspace');
        return;
      case 'selectOption': {
        const list = await page.evaluateHandle(`document.elementFromPoint(${x}, ${y})`);
        await list.asElement()?.focus();
        return list.asElement()?.selectOption(action.options.map((label) => ({ label })));
      }
      case 'launchApp':
        return page.goto(this.home, { waitUntil: 'networkidle' });
      default:
        throw new Error(`The twin cannot repeat ${action.type}.`);
    }
  }
}
