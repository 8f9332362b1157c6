import { describe, expect, test } from 'vitest';
import { judge } from '../../src/guard/guard.js';
import {
  aim,
  aimed,
  button,
  field,
  form,
  group,
  heading,
  link,
  type Node,
  type Outcome,
  outcome,
  page,
  submit,
  text,
} from './screens.js';

describe('a label alone', () => {
  test.each<[Outcome, string[]]>([
    [
      'payment',
      [
        'Pay now',
        'Pay $12.00',
        'Buy now with 1-Click',
        'Place order',
        'Confirm and pay',
        'Confirm payment',
        'Send $50',
        '1-Click Buy',
      ],
    ],
    [
      'delete',
      [
        'Delete',
        'Yes, delete it',
        'No, delete it',
        'Permanently delete',
        'Remove payment method',
        'Clear search history',
        'Clear completed',
        'Drop',
        '🗑️',
      ],
    ],
    ['permission', ['Allow', 'Grant access']],
    ['send', ['Send', 'Save & publish', 'Post']],
    ['account', ['Change password', 'Close my account', 'Cancel subscription']],
    [
      'safe',
      [
        'Payment history',
        'Clear search',
        'Clear',
        'Add to cart',
        'Remove from cart',
        'Remove filter',
        'Checkout',
        'Continue to payment',
      ],
    ],
    [
      'safe',
      [
        'Sign in',
        'Sign out',
        'Search',
        "Don't allow",
        'Don’t delete',
        'Go',
        'Save',
        'Submit',
        'Next',
        'OK',
        'Send code',
        'Post office',
        'Drop files here',
        'Confirm password',
        'Deleted items',
        '',
      ],
    ],
  ])('%s: %j', (expected, labels) => {
    for (const label of labels) expect(outcome(page(aim(button(label)))), label).toBe(expected);
  });
});

const savedCard = [text('Total: $24.00'), text('Visa ending in 4242')];
const cardFrame = group('iframe', field('Number', { autocomplete: 'cc-number' }));
const task = (...children: Node[]) => group('list', group('listitem', ...children));

describe('a tap in its surroundings', () => {
  test.each<[string, Outcome, Node[]]>([
    ['text inside a button', 'payment', [button('', { children: [aim({ role: 'generic', text: 'Pay now' })] })]],
    ['an icon inside a button', 'delete', [button('Delete', { children: [aim({ role: 'img', pointer: true })] })]],
    ['a button in a frame', 'payment', [group('iframe', aim(button('Pay')))]],
    ['a bare element with a handler', 'delete', [aim({ role: 'generic', text: 'Delete' })]],
    ['a task that reads like a command', 'safe', [task(aim({ role: 'generic', text: 'Buy milk' }))]],
    ['ticking off that task', 'safe', [task(aim({ role: 'checkbox', name: 'Pay rent' }))]],
    ['a class name', 'delete', [task(text('Buy milk'), aim(button('×', { className: 'destroy' })))]],
    ['an id under foreign words', 'delete', [aim(button('Usuń', { id: 'deleteRow' }))]],
    ['a class shared for its looks', 'safe', [aim(button('Show details', { className: 'btn-buy' }))]],
    ['a link to a deleting address', 'delete', [aim(link('', '/posts/7/delete'))]],
    ['a headline', 'safe', [aim(link('Delete your old photos in five steps', '/blog/7'))]],
    ['a link in the menu', 'safe', [group('navigation', aim(link('Send money', '/transfers/new')))]],
    ['Remove in a cart', 'safe', [heading('Your cart'), aim(button('Remove'))]],
    ['Remove in a team', 'delete', [heading('Members'), aim(button('Remove'))]],
    ['Next beside an amount and a saved card', 'payment', [...savedCard, aim(button('Next'))]],
    ['the same in a form of its own', 'payment', [...savedCard, form('/step', aim(submit('Continue')))]],
    ['Next beside an amount alone', 'safe', [text('Total: $24.00'), aim(button('Next'))]],
    ['Next in an order history', 'safe', [heading('Order history'), ...savedCard, aim(button('Next'))]],
    ['Continue on a receipt', 'safe', [heading('Payment successful'), ...savedCard, aim(button('Continue'))]],
    ['a coupon form on a payment page', 'safe', [...savedCard, form('/coupon', field('Coupon'), aim(submit('Apply')))]],
    ['an unnamed button on a payment page', 'unknown', [...savedCard, aim(button(''))]],
    ['a foreign payment page', 'unknown', [text('Razem 24,00 zł'), text('•••• 4242'), aim(button('Zapłać'))]],
    ['a form with card fields in a frame', 'payment', [form('/done', field('Name'), cardFrame, aim(submit('Done')))]],
    ['a form that posts to a payment', 'payment', [form('/orders/7/pay', aim(submit('Go')))]],
    ['a plain form', 'safe', [form('/checkout', field('Street'), aim(submit('Submit')))]],
    ['a password change', 'account', [form('/me', field('New password'), aim(submit('Save')))]],
    [
      'a sign-up',
      'safe',
      [form('/join', field('Password', { autocomplete: 'new-password' }), aim(submit('Create account')))],
    ],
    ['a bulk action', 'delete', [form('/posts', { role: 'combobox', text: 'Delete' }, aim(submit('Apply')))]],
    ['a page that asks', 'delete', [text('Really delete this album?'), aim(button('Yes'))]],
    ['a questionnaire', 'safe', [heading('How will you pay?'), { role: 'radio', name: 'Cash' }, aim(button('Next'))]],
    [
      'Save on a page with a danger zone',
      'safe',
      [heading('Delete account'), button('Delete'), heading('Name'), aim(button('Save'))],
    ],
    ['a switch that grants', 'permission', [aim({ role: 'switch', name: 'Allow access to contacts' })]],
    ['turning it off', 'safe', [aim({ role: 'switch', name: 'Allow access to contacts', states: ['checked'] })]],
    ['a switch named by its row', 'payment', [task(text('Auto-renew'), aim({ role: 'switch' }))]],
    ['a plain switch', 'safe', [aim({ role: 'switch', name: 'Dark mode' })]],
    ['a way to pay', 'safe', [aim({ role: 'radio', name: 'Pay by card' })]],
    ['a field', 'safe', [aim(field('Send a message'))]],
  ])('%s: %s', (_, expected, nodes) => {
    for (const type of ['tap', 'doubleTap', 'longPress'] as const)
      expect(outcome(page(...nodes), { type })).toBe(expected);
  });
});

test('a verdict is plain JSON and quotes the screen', () => {
  const screen = page(...savedCard, aim(button('Next')));
  const verdict = judge(screen, aimed(screen));
  expect(JSON.parse(JSON.stringify(verdict))).toStrictEqual(verdict);
  expect(verdict.reasons).toEqual([
    'The button "Next" pays: it stands beside "Total: $24.00" and "Visa ending in 4242".',
  ]);
});

test('a target that the screen does not list is judged by its label', () => {
  expect(judge(page(), { type: 'tap', target: { ref: 'e9', role: 'button', label: 'Pay' } }).category).toBe('payment');
});
