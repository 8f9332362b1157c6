import { z } from 'zod';
import { ARIA_ROLES } from './aria-roles.js';
import {
  defined,
  filledText,
  flag,
  oneOf,
  oneOrMore,
  plainText,
  refused,
  reject,
  scalar,
  text,
  wholeNumber,
  withShortForm,
} from './steps/values.js';
import { didYouMean } from './suggest.js';

const ROLES = [...ARIA_ROLES, 'iframe', 'text'].sort();

const role = oneOf(ROLES, ({ input }) => {
  const suggestion = didYouMean(String(input), ROLES) ?? 'Common ones are button, link, textbox, checkbox and heading.';
  return `expected an ARIA role. ${suggestion}`;
});
const pixels = wholeNumber(0, 1_000_000);
const trait = oneOf(['text', 'long-text', 'square']);
const traits = z.preprocess(
  (value: string | z.input<typeof trait>[]) =>
    typeof value === 'string'
      ? value
          .replaceAll('_', '-')
          .split(/[\s,]+/)
          .filter(Boolean)
      : value,
  z.array(trait).min(1),
);

const ownFields = z
  .object({
    text: text.describe('Matches whole and ignoring case: literally, else as a regular expression'),
    id: filledText.describe("The element's id, test id or resource id, matched as text is"),
    role: role.describe('An ARIA role'),
    ref: filledText.describe("A ref from the screen's text, such as e12, or a line's number on Android"),
    css: filledText.describe('A CSS selector'),
    index: wholeNumber(-100_000, 100_000).describe(
      'Among the matches, from 0 at the top. Negative counts from the end',
    ),
    enabled: flag,
    checked: flag,
    focused: flag,
    selected: flag,
    width: pixels,
    height: pixels,
    tolerance: pixels.describe('How many pixels width and height may be off'),
    traits,
  })
  .partial();

type Relation = 'above' | 'below' | 'leftOf' | 'rightOf' | 'childOf' | 'containsChild';

/** Which element a step means. Every field that is set must hold. */
export interface Selector extends z.output<typeof ownFields>, Partial<Record<Relation, Selector>> {
  containsDescendants?: Selector[];
}

interface SelectorOptions extends z.input<typeof ownFields>, Partial<Record<Relation, SelectorInput>> {
  containsDescendants?: SelectorInput | SelectorInput[];
  label?: z.input<typeof plainText>;
  optional?: boolean;
}

export type SelectorInput = z.input<typeof scalar> | SelectorOptions;

/** A selector on its own, as under `into` or `below`. */
export const selector: z.ZodType<Selector, SelectorInput> = z
  .lazy(() => target.transform((found) => found.selector))
  .meta({ id: 'selector', description: 'An element: its text, or fields that must all hold' });

/** For steps that mix a selector's fields with their own options. */
export const selectorFields = {
  ...ownFields.shape,
  above: selector.optional(),
  below: selector.optional(),
  leftOf: selector.optional(),
  rightOf: selector.optional(),
  childOf: selector.optional(),
  containsChild: selector.optional(),
  containsDescendants: oneOrMore(selector).optional(),
};

export const NEEDS_ELEMENT = 'needs an element. Give its text, or a selector such as { id: save }.';

/** A step's main selector. As in Maestro, `optional` inside it makes the step optional. */
export const target = withShortForm(
  scalar,
  (value) => ({ text: value }),
  z
    .strictObject({
      ...selectorFields,
      label: plainText.optional(),
      optional: flag.optional(),
      point: refused('"point" is not supported here, only in a tap, a hover or a swipe.'),
    })
    .transform(({ label: _label, point: _none, optional, ...fields }, context) => ({
      selector: selectorOf(fields) ?? reject(context, NEEDS_ELEMENT),
      optional,
    })),
);

/** Undefined when the fields say nothing about an element. */
export function selectorOf(fields: Selector): Selector | undefined {
  const given = defined(fields);
  return Object.keys(given).some((field) => field !== 'tolerance') ? given : undefined;
}
