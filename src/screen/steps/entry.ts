/** Commands that enter something: text, keys, choices and files. */
import { z } from 'zod';
import { selector } from '../selector.js';
import { BACK_KEY, key } from './keys.js';
import { actingStep, anyStep } from './options.js';
import { defined, filledText, oneOrMore, reject, scalar, text, wholeNumber, withShortForm } from './values.js';

const scalars = z.union([scalar, z.array(scalar)]);

const inputText = z
  .strictObject({
    text,
    into: selector.optional().describe('The field whose text is replaced. Without it, types at the cursor'),
    ...actingStep,
  })
  .transform((options) => ({ command: 'inputText' as const, ...options }));

const eraseText = z
  .strictObject({ charactersToErase: wholeNumber(0, 100_000).optional(), ...actingStep })
  .transform(({ charactersToErase: count, ...options }) => ({
    command: 'eraseText' as const,
    ...defined({ count }),
    ...options,
  }));

const pressKey = z
  .strictObject({ key, ...actingStep })
  .transform(({ key, ...options }) =>
    key === BACK_KEY ? { command: 'back' as const, ...options } : { command: 'pressKey' as const, key, ...options },
  );

const choices = oneOrMore(text).optional();
const selectOption = z
  .strictObject({
    option: choices,
    options: choices,
    text: choices,
    value: choices,
    values: choices,
    into: selector.optional().describe('The list to choose in'),
    from: selector.optional().describe('The same as into'),
    ...actingStep,
  })
  .transform(({ option, options, text, value, values, into, from, ...common }, context) => {
    const [chosen, second] = [option, options, text, value, values].filter((given) => given !== undefined);
    if (!chosen) return reject(context, 'needs the option to choose, as in { option: Large, into: Size }.');
    if (second)
      return reject(context, 'takes only one of option, options, text, value and values. Name the list with into.');
    if (into && from) return reject(context, 'into and from mean the same. Give one of them.');
    return { command: 'selectOption' as const, options: chosen, ...defined({ into: into ?? from }), ...common };
  });

const upload = z
  .strictObject({
    file: oneOrMore(filledText).optional(),
    files: oneOrMore(filledText).optional(),
    into: selector.optional().describe('The file field, or the button that opens the file chooser'),
    ...actingStep,
  })
  .transform(({ file, files, ...options }, context) => {
    if (file && files) return reject(context, 'takes file or files, not both.');
    const paths = file ?? files ?? reject(context, 'needs a file, as in { file: cv.pdf, into: Attachment }.');
    return { command: 'upload' as const, files: paths, ...options };
  });

export const ENTRY_COMMANDS = {
  inputText: withShortForm(scalar, (text) => ({ text }), inputText).describe('Types text'),
  eraseText: withShortForm(scalar, (charactersToErase) => ({ charactersToErase }), eraseText).describe(
    'Erases characters in the focused field',
  ),
  pasteText: z
    .strictObject(actingStep)
    .transform((options) => ({ command: 'pasteText' as const, ...options }))
    .describe('Types what copyTextFrom last read'),
  pressKey: withShortForm(scalar, (key) => ({ key }), pressKey).describe('Presses a key, such as Enter or Control+a'),
  hideKeyboard: z
    .strictObject(anyStep)
    .transform((options) => ({ command: 'hideKeyboard' as const, ...options }))
    .describe('Closes the on-screen keyboard, if there is one'),
  selectOption: withShortForm(scalars, (options) => ({ options }), selectOption).describe('Chooses options in a list'),
  upload: withShortForm(scalars, (files) => ({ files }), upload).describe('Gives files to a file field or chooser'),
};
