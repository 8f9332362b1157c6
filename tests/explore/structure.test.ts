import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fitsPattern, textFor } from '../../src/actors/explorer/pattern.js';
import { valueFor } from '../../src/actors/explorer/values.js';
import { DistinctScreens } from '../../src/drift/distinct.js';
import { structureOf } from '../../src/drift/structure.js';

const SEEDED = { seed: 1, numRuns: 100 };
const box = { x: 0, y: 0, width: 50, height: 20 };

function page(url, ...elements) {
  const placed = elements.flat().map((element, at) => ({ depth: 0, ref: `e${at}`, box, ...element }));
  return { platform: 'web', url: `http://localhost${url}`, title: '', elements: placed };
}
const keyOf = (...parts) => structureOf(page(...parts)).key;
const heading = (name) => ({ role: 'heading', name });
const button = (name, depth = 0) => ({ role: 'button', name, depth });
const list = (names) => [
  { role: 'list' },
  ...names.flatMap((name, at) => [
    { role: 'listitem', depth: 1 },
    { role: 'link', name, url: `/items/${at}`, depth: 2 },
    button(`Edit ${name}`, 2),
  ]),
];

test('rows, values, counts and passing messages do not make a new screen', () => {
  const showing = (names, text, count) =>
    keyOf('/items', heading('Items'), button(`Cart (${count})`), list(names), [
      { role: 'textbox', name: 'Filter', editable: true, text },
      ...(count % 2 ? [{ role: 'status' }, button('Undo', 1)] : []),
    ]);
  const names = fc.array(fc.string({ unit: 'grapheme', minLength: 1 }), { minLength: 1, maxLength: 20 });
  fc.assert(
    fc.property(names, fc.string(), fc.nat(), (...data) => showing(...data) === showing(['a'], '', 0)),
    SEEDED,
  );
});

test('records share a screen, and pages, dialogs and panels do not', () => {
  const record = (url, name) => keyOf(url, heading(name), button('Buy'));
  expect(record('/products/blue-mug', 'Blue mug')).toBe(record('/products/vase', 'Vase'));
  expect(record('/?table=books', 'Table: books')).toBe(record('/?table=shelves', 'Table: shelves'));
  const distinct = [
    record('/cart', 'Empty'),
    record('/orders', 'Empty'),
    record('/', 'Step one'),
    record('/', 'Step two'),
    record('/?page=a', 'Status'),
    record('/?page=b', 'Variables'),
    keyOf('/', heading('Step one'), button('Buy'), button('More')),
    keyOf('/', heading('Step one'), button('Buy'), { role: 'dialog', name: 'Sure?' }, button('OK', 1)),
  ];
  expect(new Set(distinct).size).toBe(distinct.length);
});

test("a label's arrow or bracketed state makes no new screen", () => {
  const showing = (filter, theme) => keyOf('/', button(filter), button(theme));
  expect(showing('↓ By status', 'Theme (dark)')).toBe(showing('→ By status', 'Theme (light)'));
  expect(showing('+', 'Theme')).not.toBe(showing('×', 'Theme'));
});

test('a layout is a screen of its own only if it shows a panel for the first time', () => {
  const bar = ['Home', 'Files', 'Help', 'Print', 'Zoom', 'Find'].map((name) => button(name));
  const visits = fc.array(fc.subarray(['Filter', 'Sort', 'Notes', 'Ruler']), { maxLength: 30 });
  fc.assert(
    fc.property(visits, (layouts) => {
      const distinct = new DistinctScreens();
      const seen = new Set();
      const keys = new Set([distinct.keyOf(page('/', bar))]);
      return layouts.every((panels) => {
        const isFirst = panels.some((panel) => !seen.has(panel));
        for (const panel of panels) seen.add(panel);
        const before = keys.size;
        keys.add(
          distinct.keyOf(
            page(
              '/',
              bar,
              panels.map((name) => button(name)),
            ),
          ),
        );
        return keys.size - before === Number(isFirst);
      });
    }),
    SEEDED,
  );
});

test('a page that has lost most of its controls is another screen, and so is a plainer list beside it', () => {
  const distinct = new DistinctScreens();
  const controls = ['Home', 'Edit', 'Print', 'Share'].map((name) => button(name));
  expect(distinct.keyOf(page('/', controls))).not.toBe(distinct.keyOf(page('/', controls[0])));
  expect(distinct.keyOf(page('/admin/users', controls))).not.toBe(
    distinct.keyOf(page('/admin/groups', controls.slice(1))),
  );
});

const filled = (field) => {
  const screen = page('/', { role: 'textbox', editable: true, ...field });
  return valueFor(screen, screen.elements[0]);
};

test('a number keeps to its range and its steps', () => {
  const range = fc.record({
    min: fc.integer({ min: -99, max: 99 }),
    span: fc.nat(99),
    step: fc.integer({ min: 1, max: 9 }),
  });
  fc.assert(
    fc.property(range, ({ min, span, step }) => {
      const value = Number(
        filled({ inputType: 'number', limits: { min: `${min}`, max: `${min + span}`, step: `${step}` } }),
      );
      return value >= min && value <= min + span && (value - min) % step === 0;
    }),
    SEEDED,
  );
});

test('a text is made for a pattern, and an endless pattern does not hang', () => {
  const atom = fc.constantFrom('\\d', '[A-Z]', '[a-f0-9]', '-', '\\.', '(ab|c)', '\\w', '[ぁ-ん]');
  const pattern = fc.array(fc.tuple(atom, fc.constantFrom('', '+', '?', '{3}', '{2,4}')), { maxLength: 6 });
  fc.assert(
    fc.property(pattern, (parts) => new RegExp(`^${parts.flat().join('')}$`, 'u').test(textFor(parts.flat().join('')))),
    SEEDED,
  );
  expect(fitsPattern(`${'a'.repeat(60)}!`, '(a+)+')).toBe(false);
});

test.each([
  ['Correo electrónico', /@example\.com$/],
  ['Сумма', /^\d+$/],
  ['電話番号', /555-01\d\d$/],
  ['Webseite', /^https:\/\/example\.com/],
])('a field called %s gets a fitting value', (name, value) => expect(filled({ name })).toMatch(value));
