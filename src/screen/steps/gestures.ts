/** Commands that move a finger or the pointer. */
import { z } from 'zod';
import { NEEDS_ELEMENT, selectorFields, selectorOf, target } from '../selector.js';
import { actingStep, waitToSettleTimeoutMs } from './options.js';
import { position } from './position.js';
import {
  defined,
  direction,
  flag,
  milliseconds,
  offOnly,
  reject,
  scalar,
  wholeNumber,
  withShortForm,
} from './values.js';

const pointerOptions = z.strictObject({
  ...selectorFields,
  point: position.optional().describe('Where on the element, or on the screen if there is none'),
  repeat: wholeNumber(1, 1000).optional(),
  delay: milliseconds.optional().describe('Between repeats'),
  retryTapIfNoChange: offOnly(
    'true is not supported: an action is sent at most once, as a second tap could pay twice.',
  ),
  waitUntilVisible: flag.optional(),
  waitToSettleTimeoutMs,
  ...actingStep,
});

function pointerCommand<const Name extends string>(command: Name) {
  const long = pointerOptions.transform((options, context) => {
    const { retryTapIfNoChange: _off, waitUntilVisible: _always, ...used } = options;
    const { point, repeat, delay, waitToSettleTimeoutMs, label, optional, allow, ...fields } = used;
    const selector = selectorOf(fields);
    if (!selector && !point) return reject(context, NEEDS_ELEMENT);
    return { command, ...defined({ selector, point, repeat, delay, waitToSettleTimeoutMs, label, optional, allow }) };
  });
  return withShortForm(scalar, (text) => ({ text }), long);
}

const swipeOrigin = withShortForm(
  scalar,
  (text) => ({ text }),
  z
    .strictObject({ ...selectorFields, point: position.optional(), optional: flag.optional() })
    .transform(({ point, optional, ...fields }, context) => ({
      selector: selectorOf(fields) ?? reject(context, NEEDS_ELEMENT),
      point,
      optional,
    })),
);

const swipe = z
  .strictObject({
    direction: direction.optional().describe('The way that the finger moves'),
    from: swipeOrigin.optional(),
    start: position.optional(),
    end: position.optional(),
    duration: milliseconds.default(400),
    waitToSettleTimeoutMs,
    ...actingStep,
  })
  .transform(({ from, ...options }, context) => {
    const { direction, start, end } = options;
    if ((start || end) && (direction || from))
      return reject(context, 'start and end cannot go with direction or from.');
    if (!direction && !(start && end)) return reject(context, 'needs a direction, or both start and end.');
    const optional = from?.optional || options.optional;
    return {
      command: 'swipe' as const,
      ...options,
      ...defined({ from: from?.selector, point: from?.point, optional }),
    };
  });

const scroll = z
  .strictObject({ direction: direction.default('down').describe('The side that comes into view'), ...actingStep })
  .transform((options) => ({ command: 'scroll' as const, ...options }));

const scrollUntilVisible = z
  .strictObject({
    element: target,
    direction: direction.default('down'),
    timeout: milliseconds.default(20_000),
    speed: wholeNumber(0, 1000).optional(),
    visibilityPercentage: wholeNumber(0, 100).default(100),
    centerElement: flag.default(false),
    waitToSettleTimeoutMs,
    ...actingStep,
  })
  .transform(({ element, speed: _unused, ...options }) => ({
    command: 'scrollUntilVisible' as const,
    element: element.selector,
    ...options,
    ...defined({ optional: element.optional || options.optional }),
  }));

export const GESTURE_COMMANDS = {
  tapOn: pointerCommand('tapOn').describe('Taps an element or a point'),
  doubleTapOn: pointerCommand('doubleTapOn').describe('Taps an element or a point twice'),
  longPressOn: pointerCommand('longPressOn').describe('Presses and holds an element or a point'),
  hover: pointerCommand('hover').describe('Moves the pointer over an element or a point'),
  swipe: withShortForm(z.string(), (direction) => ({ direction }), swipe).describe(
    'Swipes in a direction, on an element if one is given, or between two points',
  ),
  scroll: withShortForm(z.string(), (direction) => ({ direction }), scroll).describe('Scrolls, by default down'),
  scrollUntilVisible: withShortForm(scalar, (element) => ({ element }), scrollUntilVisible).describe(
    'Scrolls until an element is in view',
  ),
};
