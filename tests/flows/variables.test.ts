import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseStep } from '../../src/screen/step.js';
import { didYouMean, nearest } from '../../src/screen/suggest.js';
import { escapeVariables, mapTexts, substitute, variablesIn } from '../../src/screen/variables.js';
import { refusalOf } from '../config/folder.js';

const awkwardText = fc.string({ unit: fc.constantFrom('$', '{', '}', '\\', '${', 'A', '$&', ' ') });

test('substitutes names, and leaves escapes and other dollars as text', () => {
  expect(substitute('${A} ${ A } \\${A} $A $5 ${A', () => 'x')).toBe('x x ${A} $A $5 ${A');
});

test('an unset name is an InputError', () => {
  expect(refusalOf(() => substitute('${A}', () => undefined))).toContain('A is not set');
  expect(refusalOf(() => substitute('${maestro.copiedText}', () => undefined))).toContain('copyTextFrom');
});

test('reaches every text of a step', () => {
  const step = parseStep({ selectOption: { options: ['${A}', '${A}'], into: { below: { id: '${B}' }, index: 1 } } });
  expect(variablesIn(step)).toEqual(['A', 'B']);
  expect(mapTexts(step, (text) => substitute(text, (name) => name.toLowerCase()))).toEqual({
    command: 'selectOption',
    options: ['a', 'a'],
    into: { below: { id: 'b' }, index: 1 },
  });
});

test('a value is never read again, and an escaped text comes back as it was', () => {
  fc.assert(
    fc.property(awkwardText, (text) => {
      expect(substitute('<${A}>', () => text)).toBe(`<${text}>`);
      expect(substitute(escapeVariables(text), () => undefined)).toBe(text);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test('nearest ranks all candidates, and didYouMean offers only close ones', () => {
  expect(nearest('pay', ['Cancel', 'Pay now', 'Pay now', 'Help'], 1)).toEqual(['Pay now']);
  expect(nearest('zzz', ['a', 'b'], 5)).toHaveLength(2);
  expect(didYouMean('ulr', ['url', 'env'])).toBe('Did you mean "url"?');
  expect(didYouMean('zzz', ['url'])).toBeUndefined();
});
