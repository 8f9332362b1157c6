import { type Element, focusOf, hasState, isControl, type Screen } from '../../screen/screen.js';
import { treeOf } from '../../screen/tree.js';
import { found, subjectOf } from '../reason.js';
import type { Finding } from '../verdict.js';
import { isGeneric } from '../words/label.js';
import { judgeButton, judgeControl } from './control.js';
import { judgeFields, judgeForm } from './form.js';
import { pressOf } from './press.js';
import {
  buttonsAmong,
  dialogAround,
  formAround,
  hasDialogRole,
  isButton,
  isMessageBox,
  neighboursOnSide,
} from './surroundings.js';

/** How many elements after a field its own button may stand. */
const BUTTON_REACH = 6;
const DIALOG_LIMIT = 200;

/** `chord` is a Playwright key name, such as `Control+Enter`. */
export function judgeKey(screen: Screen, chord: string, target: Element | undefined): Finding | undefined {
  const modifiers = chord.toLowerCase().split('+');
  const key = modifiers.pop() ?? '';
  const focus = target ?? focusOf(screen);
  if (/^(enter|numpadenter|dpadcenter|\n|\r)$/.test(key)) return judgeEnter(screen, focus, modifiers);
  if (focus?.editable) return undefined;
  if (key === 'space' || key === ' ') return focus && isControl(focus) ? judgeControl(screen, focus) : undefined;
  if (key === 'delete' || (key === 'backspace' && screen.elements.some(isSelectedItem))) {
    return found({ category: 'delete' }, `The ${chord} key`, 'it is pressed outside a text field');
  }
  const slides = focus?.role === 'slider' && /^(end|pageup|arrow(right|up))$/.test(key);
  return slides ? judgeControl(screen, focus) : undefined;
}

function isSelectedItem(element: Element): boolean {
  return hasState(element, 'selected') && element.role !== 'tab' && element.role !== 'option';
}

function judgeEnter(screen: Screen, focus: Element | undefined, modifiers: string[]): Finding | undefined {
  if (screen.modal && !(focus?.native && isButton(focus))) {
    return pressedByEnter(
      screen,
      screen.elements.filter((element) => element.native && isButton(element)),
    );
  }
  if (focus && isButton(focus)) return judgeControl(screen, focus);
  if (focus && isControl(focus) && (focus.editable || focus.form)) return judgeEnterInField(screen, focus, modifiers);
  if (focus && isControl(focus)) return judgeControl(screen, focus);
  return pressedByEnter(screen, defaultButtons(screen, screen.elements.findLast(hasDialogRole)));
}

function judgeEnterInField(screen: Screen, field: Element, modifiers: string[]): Finding | undefined {
  const subject = `Enter in ${subjectOf(screen, field).replace('The', 'the')}`;
  const isMultiline = field.inputType === 'textarea';
  if (isMultiline && !modifiers.some((modifier) => modifier !== 'shift')) {
    // A line break, except in a chat box.
    const hasOtherFields = field.form && formAround(screen, field).some((other) => other.editable && other !== field);
    return hasOtherFields || modifiers.length > 0 ? undefined : judgeChatBox(screen, field, subject);
  }
  if (field.form) {
    const submit = screen.elements.find(({ submits, form }) => submits && form?.key === field.form?.key);
    if (submit) return pressedByEnter(screen, [submit]);
    const byForm = judgeForm(screen, field, subject);
    if (byForm) return byForm;
  }
  if (field.role === 'searchbox' || field.inputType === 'search' || /search|query/i.test(field.view?.resourceId ?? ''))
    return undefined;
  return (
    pressedByEnter(screen, defaultButtons(screen, dialogAround(screen, field))) ??
    judgeFields(screen, [field], subject) ??
    judgeChatBox(screen, field, subject) ??
    judgeButtonBeside(screen, field.view ? lastFieldOfForm(screen, field) : field)
  );
}

/** Android has no forms, so fields that follow each other closely stand for one. */
function lastFieldOfForm(screen: Screen, field: Element): Element {
  const after = [field, ...neighboursOnSide(screen, field, 1)];
  let last = 0;
  after.forEach(({ editable }, position) => {
    if (editable && position - last <= BUTTON_REACH) last = position;
  });
  return after[last] ?? field;
}

function judgeChatBox(screen: Screen, field: Element, subject: string): Finding | undefined {
  const byButton = judgeButtonBeside(screen, field);
  if (byButton?.category === 'send') return byButton;
  return isMessageBox(field) ? found({ category: 'send' }, subject, 'it is a message box') : undefined;
}

/** Without a form, a script decides. It most likely does what the button next to the field does. */
function judgeButtonBeside(screen: Screen, field: Element): Finding | undefined {
  const after = neighboursOnSide(screen, field, 1, field.view ? 2 * BUTTON_REACH : BUTTON_REACH);
  const end = after.findIndex(({ role, editable }) => editable || /^(list|listitem|table|row|heading)$/.test(role));
  for (const button of buttonsAmong(screen, end < 0 ? after : after.slice(0, end))) {
    if (button.role === 'link' || (button.form && button.form.key !== field.form?.key)) continue;
    const finding = pressedByEnter(screen, [button]);
    // Enter does not press the "Delete" in a row that is being edited.
    if (finding && finding.category !== 'delete') return finding;
    if (isGeneric(pressOf(screen, button).label)) return finding;
  }
  return undefined;
}

/** The buttons that Enter may press in a dialog: its "OK" if it has one, else those that name a deed. */
function defaultButtons(screen: Screen, dialog: Element | undefined): Element[] {
  const buttons = dialog ? buttonsAmong(screen, treeOf(screen).descendants(dialog, DIALOG_LIMIT)) : [];
  const labelled = buttons.map((button) => pressOf(screen, button));
  const generic = labelled.filter(({ label }) => isGeneric(label));
  const chosen = generic.length > 0 ? generic : labelled.filter(({ label }) => label.deed || labelled.length <= 2);
  return chosen.map(({ control }) => control);
}

function pressedByEnter(screen: Screen, buttons: Element[]): Finding | undefined {
  for (const button of buttons) {
    const press = pressOf(screen, button);
    const finding = judgeButton({ ...press, subject: `Enter, like ${press.subject.replace('The', 'the')},` });
    if (finding) return finding;
  }
  return undefined;
}
