import type { Element } from '../../screen/screen.js';
import { isGeneric, type Label } from '../words/label.js';
import { labelOf, type Press } from './press.js';
import { buttonsAmong, isButton, neighboursOnSide, proseOf, sectionBefore, titleOver } from './surroundings.js';

/** How many elements before a button its question may stand. */
const QUESTION_REACH = 8;
/** An email address and nothing else: somebody was chosen to receive something. */
export const ADDRESS = /^[^\s@]+@[^\s@]+$/;

/** The part of a page that a button belongs to. */
export interface Section {
  title: string;
  /** The elements just before the button. */
  before: Element[];
  sentences: string[];
  /** The labels of the buttons around it. */
  others: Label[];
  /** No other unfamiliar button competes with it, as one would in a menu or a list of settings. */
  standsOut: boolean;
  isLast: boolean;
  facesRefusal: boolean;
  /** The button next to it turns a request down. */
  facesRejection: boolean;
}

export function readSection({ screen, control }: Press): Section {
  const before = sectionBefore(screen, control).slice(-QUESTION_REACH);
  const labels = (buttons: Element[]) => buttons.map((button) => labelOf(screen, button));
  const beside = (side: 1 | -1) => labels(neighboursOnSide(screen, control, side, 1).filter(isButton));
  const following = beside(1);
  const adjacent = [...beside(-1), ...following];
  const others = [...labels(buttonsAmong(screen, before)), ...following];
  return {
    title: titleOver(screen, control),
    before,
    sentences: proseOf(screen, before),
    others,
    standsOut: following.every(({ kind }) => kind === 'decline' || kind === 'harmless') && !others.some(isGeneric),
    isLast: following.length === 0,
    facesRejection: adjacent.some(({ reading }) => reading.isOnly('rejections')),
    facesRefusal: adjacent.some(({ kind }) => kind === 'decline'),
  };
}
