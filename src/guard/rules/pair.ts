import { type Element, isControl } from '../../screen/screen.js';
import { treeOf } from '../../screen/tree.js';
import { echoes, isGeneric, type Label, leadingVerbs } from '../words/label.js';
import { verbsWithObject } from '../words/meaning.js';
import { labelOf, type Press } from './press.js';
import { buttonsAmong, isPlainLink, neighboursOnSide, titleOver } from './surroundings.js';

/** How many elements from a button the "Cancel" and "OK" of its form may stand. */
const REACH = 6;

/** Whether the button is the last of its row and follows the way out, as a form's "OK" follows "Cancel". */
export function endsPair(press: Press): boolean {
  if (press.control.role !== 'button' || press.label.kind === 'decline') return false;
  const [previous, ...earlier] = buttonsOnSide(press, -1);
  if (previous?.kind !== 'decline' || previous.reading.has('returns')) return false;
  return buttonsOnSide(press, 1).length === 0 && !earlier.some((other) => other.deed || isGeneric(other));
}

/** Whether an unfamiliar control is a field or a side door, since the form's own pair of buttons comes after it. */
export function precedesPair(press: Press): boolean {
  const { screen, control, label } = press;
  if (label.kind !== 'other' || control.submits || verbsWithObject(label.reading).length > 0) return false;
  const after = buttonsOnSide(press, 1);
  const wayOut = after.findIndex(({ kind }) => kind === 'decline');
  // Permissions come in several strengths, each with its button.
  if (after.some(({ deed }) => deed?.category === 'permission')) return false;
  const title = titleOver(screen, control);
  const isLikely = (one: Label) => leadingVerbs(one).length > 0 || echoes(one, title, 1);
  if (wayOut < 0)
    return !isLikely(label) && !label.reading.hasAmount && after.some(({ deed }) => deed && deed.category !== 'delete');
  if (after.slice(0, wayOut).some(isGeneric)) return true;
  return after
    .slice(wayOut + 1)
    .some(
      (other) => other.deed || isGeneric(other) || (other.kind === 'other' && (isLikely(other) || !isLikely(label))),
    );
}

/** The labels of the buttons on one side of a control, nearest first, up to the next text. */
export function buttonsOnSide({ screen, control }: Press, side: 1 | -1): Label[] {
  const tree = treeOf(screen);
  const onSide = neighboursOnSide(screen, control, side, REACH);
  const isText = (element: Element) =>
    !isControl(element) && (element.name || element.text) && !tree.controlOf(element);
  const end = onSide.findIndex(isText);
  return buttonsAmong(screen, end < 0 ? onSide : onSide.slice(0, end))
    .filter((button) => !isPlainLink(button) && !tree.contains(control, button) && !tree.contains(button, control))
    .map((button) => labelOf(screen, button));
}
