import type { Element, Screen } from '../../screen/screen.js';
import { treeOf } from '../../screen/tree.js';
import { subjectOf } from '../reason.js';
import { type Label, type LabelKind, leadingVerbs, readLabel } from '../words/label.js';
import { dialogAround } from './surroundings.js';

/** A control that is being pressed, as the rules see it. */
export interface Press {
  screen: Screen;
  control: Element;
  label: Label;
  /** Opens a reason: `The button "OK"`. */
  subject: string;
  dialog: Element | undefined;
}

/** The ids of the buttons of Android's standard dialog say which one agrees, in any language. */
const KINDS_BY_ID = new Map<string | undefined, LabelKind>([
  ['android:id/button1', 'accept'],
  ['android:id/button2', 'decline'],
]);

export function labelOf(screen: Screen, control: Element, words = treeOf(screen).label(control)): Label {
  const label = readLabel(words);
  const kind = KINDS_BY_ID.get(control.view?.resourceId);
  // Some apps put the deed on the negative button.
  const isOpen = label.kind === 'wordless' || (label.kind === 'other' && leadingVerbs(label).length === 0);
  return kind && isOpen ? { ...label, kind } : label;
}

export function pressOf(screen: Screen, control: Element, words = treeOf(screen).label(control)): Press {
  return {
    screen,
    control,
    label: labelOf(screen, control, words),
    subject: subjectOf(screen, control, words),
    dialog: dialogAround(screen, control),
  };
}
