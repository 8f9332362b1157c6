import fc from 'fast-check';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { InputError } from '../../src/errors.js';
import {
  COMMAND_NAMES,
  COMMANDS,
  parseStep,
  type Step,
  type StepInput,
  stepInputSchema,
} from '../../src/screen/step.js';
import { refusalOf } from '../config/folder.js';

const half = { value: 50, percent: true };
const pixels = (value: number) => ({ value, percent: false });

test.each<[StepInput, Step]>([
  ['back', { command: 'back' }],
  [{ tapOn: 'Go' }, { command: 'tapOn', selector: { text: 'Go' } }],
  [{ tapOn: 7 }, { command: 'tapOn', selector: { text: '7' } }],
  [
    { tapOn: { text: 'Pay', role: 'Button', allow: 'payment', retryTapIfNoChange: false, waitUntilVisible: true } },
    { command: 'tapOn', selector: { text: 'Pay', role: 'button' }, allow: ['payment'] },
  ],
  [{ hover: { point: '50%, 50%' } }, { command: 'hover', point: { x: half, y: half } }],
  [
    { assertVisible: { traits: 'text square', below: { id: 'a', above: 'B' }, containsDescendants: ['C'] } },
    {
      command: 'assertVisible',
      selector: {
        traits: ['text', 'square'],
        below: { id: 'a', above: { text: 'B' } },
        containsDescendants: [{ text: 'C' }],
      },
    },
  ],
  [{ inputText: { text: 12, into: 'Age' } }, { command: 'inputText', text: '12', into: { text: 'Age' } }],
  [{ inputText: '' }, { command: 'inputText', text: '' }],
  [{ eraseText: 3 }, { command: 'eraseText', count: 3 }],
  [{ pressKey: { key: 'BACK', allow: ['send'] } }, { command: 'back', allow: ['send'] }],
  [{ selectOption: 'L' }, { command: 'selectOption', options: ['L'] }],
  [
    { selectOption: { values: ['S', 'L'], from: 'Size' } },
    { command: 'selectOption', options: ['S', 'L'], into: { text: 'Size' } },
  ],
  [{ upload: ['a', 'b'] }, { command: 'upload', files: ['a', 'b'] }],
  ['scroll', { command: 'scroll', direction: 'down' }],
  [
    { swipe: { direction: 'LEFT', from: 'Card' } },
    { command: 'swipe', direction: 'left', from: { text: 'Card' }, duration: 400 },
  ],
  [
    { swipe: { start: '1,2', end: '50%,50%' } },
    { command: 'swipe', start: { x: pixels(1), y: pixels(2) }, end: { x: half, y: half }, duration: 400 },
  ],
  [
    { extendedWaitUntil: { visible: { text: 'Hi', optional: true }, timeout: 9 } },
    { command: 'extendedWaitUntil', visible: { text: 'Hi' }, optional: true, timeout: 9 },
  ],
  [{ launchApp: { permissions: { all: 'deny' } } }, { command: 'launchApp', clearState: false, stopApp: true }],
  [{ openLink: 'localhost:3000/a' }, { command: 'openLink', link: 'http://localhost:3000/a' }],
  [{ openLink: 'cart.html' }, { command: 'openLink', link: 'cart.html' }],
  [{ switchTo: 'mail' }, { command: 'switchTo', site: 'mail' }],
  [{ switchTo: 'mail.yaml' }, { command: 'switchTo', site: 'mail.yaml' }],
  [{ switchTo: 'example.com' }, { command: 'switchTo', url: 'https://example.com' }],
])('reads %j', (input, step) => {
  expect(parseStep(input)).toStrictEqual(step);
  expect(stepInputSchema.safeParse(input).success).toBe(true);
});

test.each([
  ['enter', 'Enter'],
  ['Arrow Down', 'ArrowDown'],
  ['esc', 'Escape'],
  ['Ctrl+A', 'Control+a'],
  ['cmd + shift + Z', 'Meta+Shift+Z'],
  ['Control++', 'Control++'],
  ['+', '+'],
  ['A', 'A'],
])('the key %s is %s', (written, key) => {
  expect(parseStep({ pressKey: written })).toEqual({ command: 'pressKey', key });
});

test.each<[unknown, string]>([
  [{ tapon: 'Go' }, 'Did you mean "tapOn"?'],
  [{ click: 'Go' }, 'Did you mean "tapOn"?'],
  ['tapOn', 'needs an element'],
  [{ tapOn: { text: 'a', below: { txet: 'b' } } }, 'tapOn.below: unknown option "txet". Did you mean "text"?'],
  [{ tapOn: { text: 'a', allow: 'payments' } }, 'Did you mean "payment"?'],
  [{ tapOn: { text: 'a', role: 'buton' } }, 'Did you mean "button"?'],
  [{ tapOn: { point: '120%, 5%' } }, 'from 0% to 100%'],
  [{ tapOn: { text: 'a', retryTapIfNoChange: true } }, 'retryTapIfNoChange: true is not supported'],
  [{ tapOn: 'Pay', allow: 'payment' }, 'tapOn: { text: …, allow: … }'],
  [{ inputText: { into: 'a' } }, 'needs "text"'],
  [{ inputText: '${a + b}' }, 'JavaScript is not supported'],
  [{ openLink: 'javascript:go()' }, 'JavaScript is not supported'],
  [{ evalScript: '${1}' }, 'evalScript is not supported'],
  [{ pressKey: 'Entr' }, 'Did you mean "Enter"?'],
  [{ pressKey: 'Remote Media Stop' }, '"Remote Media Stop" is not supported'],
  [{ launchApp: 'com.example; reboot' }, "expected an Android app's id"],
  [{ switchTo: { site: 'shop', device: 'pixel' } }, 'or else a device or an appId'],
  [{ launchApp: { permissions: { camera: 'allow' } } }, 'granting permissions is not supported'],
  [{ launchApp: { arguments: { a: 1 } } }, '"arguments" is not supported'],
  [{ swipe: { direction: 'up', start: '1,1', end: '2,2' } }, 'cannot go with direction'],
  [{ selectOption: { text: 'Size', value: 'L' } }, 'only one of'],
  [{ runFlow: 'a.yaml' }, 'only in a flow file'],
  [undefined, 'Expected one command'],
])('refuses %j', (input, message) => {
  expect(refusalOf(() => parseStep(input))).toContain(message);
});

test('every command is described, and all make one JSON Schema', () => {
  expect(COMMAND_NAMES.filter((name) => !COMMANDS[name].description)).toEqual([]);
  expect(z.toJSONSchema(stepInputSchema, { io: 'input' }).anyOf).toHaveLength(COMMAND_NAMES.length + 1);
});

test('any argument gives a step or an InputError that says something', () => {
  const key = fc.constantFrom('text', 'into', 'below', 'point', 'allow', 'key', 'files', 'direction', 'url', 'index');
  fc.assert(
    fc.property(fc.constantFrom(...COMMAND_NAMES), fc.anything({ key, maxDepth: 3 }), (name, argument) => {
      try {
        parseStep({ [name]: argument });
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
        expect(String(error)).not.toMatch(/Invalid input|undefined/);
      }
    }),
    { seed: 1, numRuns: 3000 },
  );
});
