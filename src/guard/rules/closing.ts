import type { Element } from '../../screen/screen.js';
import type { Label } from '../words/label.js';
import { endsPair } from './pair.js';
import { labelOf, type Press } from './press.js';
import { buttonsAmong, neighboursOnSide } from './surroundings.js';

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
  const after = neighboursOnSide(screen, control, 1, REACH);
  if (after.some(({ editable }) => editable)) return false;
  const kinds = (elements: Element[]) => buttonsAmong(screen, elements).map((button) => labelOf(screen, button));
  const earlier = kinds(neighboursOnSide(screen, control, -1, REACH).reverse()).filter(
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
