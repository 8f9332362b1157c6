/** Options that many commands share. */
import { CATEGORIES } from '../action.js';
import { flag, milliseconds, oneOf, oneOrMore, text } from './values.js';

export const anyStep = {
  label: text.optional().describe('A name for the step'),
  optional: flag.optional().describe('Go on if the step fails'),
};

export const actingStep = {
  ...anyStep,
  allow: oneOrMore(oneOf(CATEGORIES)).optional().describe('The kinds of sensitive action that this step may take'),
};

export const waitToSettleTimeoutMs = milliseconds.optional().describe('The longest wait for the screen to settle');
