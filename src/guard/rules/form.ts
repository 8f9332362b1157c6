import type { Element, Screen } from '../../screen/screen.js';
import { treeOf } from '../../screen/tree.js';
import { found, quote } from '../reason.js';
import type { Finding } from '../verdict.js';
import { isGeneric, leadingVerbs, readLabel } from '../words/label.js';
import { read } from '../words/reading.js';
import { closesForm } from './closing.js';
import { isCardField } from './payment.js';
import type { Press } from './press.js';
import { formAround, sectionBefore, textOf } from './surroundings.js';
import { judgeUrl } from './url.js';

/** Judges a button by the form that it submits, or without a form by the fields above it. */
export function judgeSubmission(press: Press): Finding | undefined {
  const { screen, control, label, subject } = press;
  if (control.submits && control.form) return judgeForm(screen, control, subject);
  const submits =
    isGeneric(label) ||
    (control.role === 'button' &&
      (leadingVerbs(label).length > 0 || label.reading.all('proceed').some((verb) => label.reading.leads(verb)))) ||
    closesForm(press);
  return submits
    ? judgeFields(screen, sectionBefore(screen, control), subject, isGeneric(label) && !label.reading.has('steps'))
    : undefined;
}

/** Judges sending the form that `member` belongs to. */
export function judgeForm(screen: Screen, member: Element, subject: string): Finding | undefined {
  const byAddress = judgeUrl(member.form?.action, `${subject}, whose form goes to`);
  return byAddress ?? judgeFields(screen, formAround(screen, member), subject);
}

export function judgeFields(screen: Screen, elements: Element[], subject: string, saves = false): Finding | undefined {
  if (elements.some((element) => isCardField(screen, element))) {
    return found({ category: 'payment' }, subject, 'it submits card details');
  }
  if (changesPassword(elements)) return found({ category: 'account' }, subject, 'it submits a change of password');
  if (saves && elements.filter(isPassword).length > 1)
    return found({ category: 'account' }, subject, 'it sets a password');
  const chosen = chosenOptions(screen, elements).find((option) => readLabel(option).deed?.category === 'delete');
  return chosen ? found({ category: 'delete' }, subject, `it applies the choice ${quote(chosen)}`) : undefined;
}

/** A sign-up form also has a `new-password` field, but no current one. */
function changesPassword(elements: Element[]): boolean {
  const purposes = elements.map(({ autocomplete }) => autocomplete);
  if (purposes.includes('current-password') && purposes.includes('new-password')) return true;
  return elements.some(
    (element) =>
      element.role !== 'link' &&
      read(element.editable ? (element.name ?? '') : textOf(element)).has('newPassword', 'oldPassword'),
  );
}

export function isPassword({ inputType, text }: Element): boolean {
  return inputType === 'password' || /^[•●]{4,}$/.test(text ?? '');
}

/** What the drop-downs are set to, as in a table's "Bulk actions". */
function chosenOptions(screen: Screen, elements: Element[]): string[] {
  return elements.flatMap((element) => {
    if (element.role === 'option' && element.states?.includes('selected')) return [treeOf(screen).label(element)];
    return element.role === 'combobox' && !element.editable && element.text ? [element.text] : [];
  });
}
