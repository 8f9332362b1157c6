import type { Label } from '../words/label.js';
import { endsPair } from './pair.js';
import { labelOf, type Press } from './press.js';
import { buttonsAmong, isButton, neighboursOf } from './surroundings.js';

/** How many elements around a button tell whether it ends a form. */
const REACH = 5;
/** More unfamiliar buttons in a row make a menu or a list of settings. */
const MENU_SIZE = 3;

/** Whether an unfamiliar button stands where a form has its "Submit": last, but for ways out. */
export function closesForm(press: Press): boolean {
  return !namesNoDeed(press.label) && endsForm(press);
}

/** The same for any unfamiliar button, also one whose words sound harmless. */
export function endsForm(press: Press): boolean {
  const { screen, control, label } = press;
  if (label.kind !== 'other' || control.role !== 'button') return false;
  if (control.view && !control.view.className.endsWith('Button')) return false;
  if (endsPair(press)) return true;
  const near = neighboursOf(screen, control, REACH);
  const position = near.indexOf(control);
  const after = near.slice(position + 1);
  if (after.some(({ editable }) => editable)) return false;
  const kinds = (elements: typeof near) => buttonsAmong(screen, elements).map((button) => labelOf(screen, button));
  const earlier = kinds(near.slice(0, position)).filter(
    ({ kind, reading }) => kind === 'other' && !reading.has('attachments'),
  );
  return earlier.length < MENU_SIZE - 1 && kinds(after).every(({ kind }) => kind === 'decline' || kind === 'harmless');
}

/** A routine, or a noun such as "Invoices" or "Camera" that leads to another page. */
function namesNoDeed({ reading }: Label): boolean {
  return (
    reading.has('routines', 'filters', 'trifles', 'archives') || (reading.isOnly('objects') && !reading.has('verbs'))
  );
}

export function facesRefusal({ screen, control }: Press): boolean {
  const beside = neighboursOf(screen, control, 1).filter(isButton);
  return beside.some((button) => labelOf(screen, button).kind === 'decline');
}
