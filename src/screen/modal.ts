import type { Element, Modal, Screen } from './screen.js';

export const DIALOG_REFS = { accept: 'dialog-accept', dismiss: 'dialog-dismiss', text: 'dialog-text' };

/**
 * The page with a dialog of the browser over it. The dialog gets elements of its own, so that steps answer it and the
 * guard judges it like any other.
 */
export function withModal(page: Screen, modal: Modal, answer = ''): Screen {
  const { type, message } = modal;
  const button = (name: string, ref: string): Element => ({ depth: 1, role: 'button', name, ref, native: true });
  const elements: Element[] = [{ depth: 0, role: 'alertdialog', name: message || undefined, native: true }];
  if (type === 'prompt') {
    const field = { role: 'textbox', name: message, text: answer || undefined, ref: DIALOG_REFS.text };
    elements.push({ depth: 1, ...field, states: ['active'], editable: true, native: true });
  }
  if (type !== 'fileChooser') elements.push(button('OK', DIALOG_REFS.accept));
  if (type !== 'alert') elements.push(button('Cancel', DIALOG_REFS.dismiss));
  return { ...page, modal, elements: [...withoutModal(page).elements, ...elements] };
}

export function withoutModal(screen: Screen): Screen {
  return { ...screen, modal: undefined, elements: screen.elements.filter((element) => !element.native) };
}
