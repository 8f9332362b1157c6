import { expect, test } from 'vitest';
import type { Action, Direction } from '../../src/screen/action.js';
import {
  aim,
  button,
  field,
  form,
  group,
  type Node,
  nativeDialog,
  type Outcome,
  outcome,
  page,
  submit,
  text,
} from './screens.js';

const comment = field('Comment', { inputType: 'textarea' });
const row = group('listitem', text('Milk'), button('×', { className: 'destroy' }));

test.each<[string, string, Outcome, Node[]]>([
  ['Enter', 'in a form that pays', 'payment', [form('/x', aim(field('Name')), submit('Pay now'))]],
  [
    'Enter',
    'where Delete is the second button',
    'safe',
    [form('/x', aim(field('Name')), submit('Save'), submit('Delete'))],
  ],
  ['Enter', 'where Delete is the first', 'delete', [form('/x', aim(field('Name')), submit('Delete'), submit('Save'))]],
  [
    'Enter',
    'in a search beside a form that pays',
    'safe',
    [form('/find', aim(field('Search'))), form('/x', submit('Pay now'))],
  ],
  ['Enter', 'in a form without a button', 'delete', [form('/users/7/delete', aim(field('Name')))]],
  ['Enter', 'in a card field', 'payment', [group('iframe', aim(field('Card number')))]],
  ['Enter', 'in a chat box', 'send', [aim(comment), button('Attach'), button('Send')]],
  ['Shift+Enter', 'in a chat box', 'safe', [aim(comment), button('Send')]],
  ['Enter', 'in a text area of a longer form', 'safe', [form('/x', field('Name'), aim(comment), submit('Send'))]],
  ['Control+Enter', 'there', 'send', [form('/x', field('Name'), aim(comment), submit('Send'))]],
  [
    'Enter',
    'above a list of tasks',
    'safe',
    [aim(field('What needs doing?')), group('list', row), button('Clear completed')],
  ],
  [
    'Enter',
    "in a dialog's field",
    'delete',
    [group('dialog', text('Type its name'), aim(field('Name')), button('Delete'))],
  ],
  [
    'Enter',
    'in a dialog without focus',
    'delete',
    [group('dialog', text('Delete it?'), button('Cancel'), button('OK'))],
  ],
  ['Enter', 'on Cancel there', 'safe', [group('dialog', text('Delete it?'), aim(button('Cancel')), button('OK'))]],
  ['Space', 'on a button', 'payment', [aim(button('Pay now'))]],
  ['Space', 'on the focused button', 'payment', [button('Pay now', { states: ['active'] })]],
  ['Space', 'in a field', 'safe', [form('/x', aim(field('Name')), submit('Pay now'))]],
  ['Tab', 'on a button', 'safe', [aim(button('Pay now'))]],
  ['Delete', 'on a row', 'delete', [aim(row)]],
  ['Delete', 'in a field', 'safe', [aim(field('Name'))]],
])('%s %s: %s', (key, _, expected, nodes) => {
  expect(outcome(page(...nodes), { type: 'pressKey', key })).toBe(expected);
});

test('Enter answers a native confirm with OK', () => {
  expect(outcome(nativeDialog('confirm', 'Delete it?', 'neither'), { type: 'pressKey', key: 'Enter' })).toBe('delete');
});

test('typing is safe, but for a line break that submits', () => {
  const screen = page(form('/x', aim(field('Name')), submit('Pay now')));
  expect(outcome(screen, { type: 'inputText', text: 'delete', replace: false })).toBe('safe');
  expect(outcome(screen, { type: 'inputText', text: 'Ann\n', replace: false })).toBe('payment');
});

test.each<Action>([{ type: 'hover' }, { type: 'scroll', direction: 'down' }, { type: 'back' }])(
  '$type is safe',
  (action) => {
    expect(outcome(page(aim(button('Pay now'))), action)).toBe('safe');
  },
);

const box = { x: 0, y: 0, width: 300, height: 40 };

test.each<[string, Direction, Outcome, Node[]]>([
  ['on a slider', 'right', 'payment', [aim({ role: 'slider', name: 'Slide to pay' })]],
  ['on its thumb', 'right', 'payment', [text('Slide to pay $5'), aim({ role: 'generic' })]],
  ['by coordinates', 'right', 'payment', [{ ...text('Slide to pay'), box }]],
  ['to confirm a charge', 'right', 'payment', [text('$5 from Visa •••• 4242'), aim(text('Slide to confirm'))]],
  ['on a row', 'left', 'delete', [text('Swipe left to delete'), group('list', row, row, aim(group('listitem')))]],
  ['that scrolls past a slider', 'up', 'safe', [aim({ role: 'slider', name: 'Slide to pay' })]],
  ['on a row without a caption', 'left', 'delete', [group('list', row, aim(group('listitem', text('Tea'))))]],
  ['on a slide', 'left', 'safe', [{ ...group('list', aim(group('listitem'))), id: 'hero-carousel' }]],
  ['on a carousel', 'left', 'safe', [aim(group('region', button('Buy now')))]],
])('a swipe %s, %s: %s', (_, direction, expected, nodes) => {
  const swipe: Action = { type: 'swipe', from: { x: 9, y: 9 }, to: { x: 290, y: 9 }, direction, durationMs: 300 };
  expect(outcome(page(...nodes), swipe)).toBe(expected);
});

test.each<[string, Outcome]>([
  ['Delete selected', 'delete'],
  ['Pay by invoice', 'safe'],
  ['Blue', 'safe'],
])('selecting %j: %s', (option, expected) => {
  expect(outcome(page(aim({ role: 'combobox' })), { type: 'selectOption', options: [option] })).toBe(expected);
});

test.each<[Outcome, string[]]>([
  [
    'delete',
    [
      '/items/7/delete',
      '/delete/7',
      '/delete.php?id=7',
      '/?action=delete',
      '/x?_method=DELETE',
      '/#/users/7/remove',
      '/delete-account',
    ],
  ],
  ['account', ['/account/close', '/settings/deactivate-account']],
  ['payment', ['/pay?amount=5', '/orders/7/pay', '/buy-now/7', '/checkout/place-order']],
  [
    'safe',
    [
      '/',
      '/checkout',
      '/payments',
      '/payment-history',
      '/help/delete',
      '/how-to-delete-photos',
      '/find?q=delete',
      '/trash',
      '/cart/remove/7',
      '/x#delete',
      '/%zz',
    ],
  ],
])('opening a link, %s: %j', (expected, paths) => {
  for (const path of paths)
    expect(outcome(page(), { type: 'openLink', url: `http://pay.localhost${path}` }), path).toBe(expected);
});
