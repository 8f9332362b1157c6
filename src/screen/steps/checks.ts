/** Commands that read the screen or wait for it, and send no action. */
import { z } from 'zod';
import { NEEDS_ELEMENT, selectorFields, selectorOf, target } from '../selector.js';
import { anyStep } from './options.js';
import { defined, milliseconds, refused, reject, scalar, withShortForm } from './values.js';

const readingOptions = z.strictObject({
  ...selectorFields,
  timeout: refused('"timeout" is not an option here. To wait longer, use extendedWaitUntil.'),
  ...anyStep,
});

function readingCommand<const Name extends string>(command: Name) {
  const long = readingOptions.transform(({ label, optional, timeout: _none, ...fields }, context) => ({
    command,
    selector: selectorOf(fields) ?? reject(context, NEEDS_ELEMENT),
    ...defined({ label, optional }),
  }));
  return withShortForm(scalar, (text) => ({ text }), long);
}

const extendedWaitUntil = z
  .strictObject({
    visible: target.optional(),
    notVisible: target.optional(),
    timeout: milliseconds.default(17_000),
    ...anyStep,
  })
  .transform(({ visible, notVisible, ...options }, context) => {
    if (!visible && !notVisible) return reject(context, 'needs visible or notVisible.');
    const optional = (visible ?? notVisible)?.optional || options.optional;
    return {
      command: 'extendedWaitUntil' as const,
      ...options,
      ...defined({ visible: visible?.selector, notVisible: notVisible?.selector, optional }),
    };
  });

const waitForAnimationToEnd = z
  .strictObject({ timeout: milliseconds.default(15_000), ...anyStep })
  .transform((options) => ({ command: 'waitForAnimationToEnd' as const, ...options }));

export const CHECK_COMMANDS = {
  assertVisible: readingCommand('assertVisible').describe('Fails unless an element is on the page'),
  assertNotVisible: readingCommand('assertNotVisible').describe('Fails if an element stays on the page'),
  copyTextFrom: readingCommand('copyTextFrom').describe("Keeps an element's text as ${maestro.copiedText}"),
  extendedWaitUntil: extendedWaitUntil.describe('Waits for an element to come or go'),
  waitForAnimationToEnd: withShortForm(scalar, (timeout) => ({ timeout }), waitForAnimationToEnd).describe(
    'Waits until the screen stops changing',
  ),
};
