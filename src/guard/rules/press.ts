import type { Element, Screen } from '../../screen/screen.js';
import { treeOf } from '../../screen/tree.js';
import { subjectOf } from '../reason.js';
import { type Label, readLabel } from '../words/label.js';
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

export function pressOf(screen: Screen, control: Element, words = treeOf(screen).label(control)): Press {
  return {
    screen,
    control,
    label: readLabel(words),
    subject: subjectOf(screen, control, words),
    dialog: dialogAround(screen, control),
  };
}
