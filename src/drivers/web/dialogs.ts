import type { Dialog, FileChooser } from 'playwright';
import { type Action, editedText } from '../../screen/action.js';
import type { Capture } from '../../screen/capture.js';
import { DIALOG_REFS, withModal } from '../../screen/modal.js';
import type { Modal } from '../../screen/screen.js';
import type { Tabs } from './tabs.js';

/** The browser's own dialogs as screens. None is ever answered unless an action says so. */
export class Dialogs {
  /** What has been typed into each `prompt()`. */
  private readonly typed = new WeakMap<Dialog, string>();
  private shown:
    | { source: Dialog | FileChooser; answer: string; page: Capture | undefined; capture: Capture }
    | undefined;

  constructor(private readonly tabs: Tabs) {}

  get isOpen(): boolean {
    return Boolean(this.tabs.dialog ?? this.tabs.chooser);
  }

  /** An open dialog blocks every read, so the page under it is the one captured last. */
  over(page: Capture | undefined): Capture {
    const { dialog, chooser } = this.tabs;
    const source = dialog ?? chooser;
    const under = page ?? this.blank();
    if (!source) return under;
    const answer = dialog ? this.answerTo(dialog) : '';
    if (this.shown?.source !== source || this.shown.answer !== answer || this.shown.page !== page) {
      const modal: Modal = dialog
        ? { type: dialog.type() as Modal['type'], message: dialog.message() }
        : { type: 'fileChooser', message: '' };
      this.shown = {
        source,
        answer,
        page,
        capture: { ...under, settled: true, screen: withModal(under.screen, modal, answer) },
      };
    }
    return this.shown.capture;
  }

  /** The session lets through only actions on the dialog's own elements. */
  async answer(action: Action): Promise<void> {
    const { dialog } = this.tabs;
    if (!dialog) this.tabs.chooser = undefined;
    else if (action.type === 'inputText') {
      // The default answer is selected when a prompt opens, so the first typing replaces it.
      this.typed.set(dialog, editedText(this.typed.get(dialog) ?? '', action));
    } else if (action.type === 'eraseText') {
      this.typed.set(dialog, editedText(this.answerTo(dialog), action));
    } else if (action.target?.ref !== DIALOG_REFS.text) {
      this.tabs.dialog = undefined;
      await (action.target?.ref === DIALOG_REFS.accept ? dialog.accept(this.answerTo(dialog)) : dialog.dismiss());
    }
  }

  private answerTo(dialog: Dialog): string {
    return this.typed.get(dialog) ?? dialog.defaultValue();
  }

  private blank(): Capture {
    return {
      screen: { platform: 'web', url: this.tabs.page.url(), title: '', elements: [] },
      settled: true,
      sources: [],
    };
  }
}
