/**
 * A page with no caret hears nothing of text that comes without a key. So while a click into a field is withheld, the
 * caret waits in the document's head, which changes neither the DOM nor the focus.
 */
import { onRealEvents } from './door.js';
import { focusedField } from './fields.js';

const EDITABLE_HEAD = `head { display: block !important; position: fixed; width: 1px; height: 1px; opacity: 0;
  pointer-events: none; -webkit-user-modify: read-write }`;

let sheet: CSSStyleSheet | undefined;
let isAwaited = false;

export function watchCaret(): void {
  // An earlier click that is sent in the meantime may take the caret away.
  onRealEvents(['focusout', 'mouseup'], keepCaret);
}

/** Says whether the person's latest click is into a field, and still withheld. */
export function awaitField(isSo: boolean): void {
  isAwaited = isSo;
  removeSheet();
  keepCaret();
}

export function isWithoutField(): boolean {
  return isAwaited && !focusedField();
}

function keepCaret(): void {
  const selection = getSelection();
  const holder = selection?.anchorNode instanceof Element ? selection.anchorNode : selection?.anchorNode?.parentElement;
  if (!isWithoutField() || (holder instanceof HTMLElement && holder.isContentEditable)) return;
  // What is editable when the caret comes would take the focus too.
  removeSheet();
  selection?.collapse(document.head);
  sheet = new CSSStyleSheet();
  sheet.replaceSync(EDITABLE_HEAD);
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
}

function removeSheet(): void {
  if (sheet) document.adoptedStyleSheets = document.adoptedStyleSheets.filter((one) => one !== sheet);
  sheet = undefined;
}
