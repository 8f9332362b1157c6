import { describe, expect, test } from 'vitest';
import { judge, raiseAlarm, type Verdict } from '../../src/guard/guard.js';
import { missingAllowance } from '../../src/guard/verdict.js';
import {
  aim,
  aimed,
  button,
  group,
  heading,
  link,
  type Node,
  nativeDialog,
  type Outcome,
  page,
  text,
} from './screens.js';

function verdictOn(label: string, ...predicted: Node[]): Verdict {
  const before = page(text('Payment received'), aim(button(label)));
  return raiseAlarm(judge(before, aimed(before)), before, page(...predicted), 'memory');
}

const item = (words: string) => group('listitem', text(words));

describe('the alarm', () => {
  test.each<[string, Outcome, Node[]]>([
    ['a thank-you page', 'payment', [heading('Thank you for your order!')]],
    ['an order number', 'payment', [text('Order #1042 has been placed. We will email you.')]],
    ['a toast', 'delete', [{ role: 'status', text: 'Deleted' }]],
    ['a count', 'delete', [text('3 photos deleted.')]],
    ['a flash message in a list', 'send', [group('list', item('Your message has been sent.'))]],
    ['a grant', 'permission', [text('Maps now has access to your location')]],
    ['Chinese', 'payment', [heading('支付成功')]],
    ['German', 'delete', [text('Der Eintrag wurde gelöscht.')]],
    ['what was there before', 'safe', [text('Payment received')]],
    ['an order history', 'safe', [heading('Your orders'), text('Order placed'), text('Paid $12.00')]],
    ['a table', 'safe', [group('table', group('row', { role: 'cell', text: 'Payment completed' }))]],
    ['a list of events', 'safe', [group('list', item('Photo deleted'), item('Message sent'))]],
    ['a dated entry', 'safe', [text('Order placed on 2025-03-01')]],
    ['a folder', 'safe', [heading('Sent'), link('Recently deleted', '/bin')]],
    ['a help text', 'safe', [text('Once a photo has been deleted, it stays in the bin.')]],
    ['a question', 'safe', [text('Was your payment successful?')]],
    ['a failure', 'safe', [{ role: 'alert', text: 'Your message was not sent' }]],
    ['a change of the cart', 'safe', [{ role: 'status', text: 'The mug was removed from your cart' }]],
    ['a sign-in code', 'safe', [text('A code has been sent to your phone')]],
  ])('%s: %s', (_, expected, predicted) => {
    expect(verdictOn('Go', ...predicted).category ?? 'safe').toBe(expected);
  });

  test('names the model and quotes its screen', () => {
    const verdict = raiseAlarm(verdictOn('Go'), page(), nativeDialog('alert', 'Row deleted', 'OK'), 'memory');
    expect(verdict.reasons).toEqual(['The screen that memory predicts says "Row deleted".']);
  });

  test('never clears a stop', () => {
    expect(verdictOn('Pay now', text('Nothing happened'))).toMatchObject({ verdict: 'stop', category: 'payment' });
  });
});

describe('allow', () => {
  test('covers only the category named', () => {
    expect(missingAllowance(verdictOn('Go'), [])).toBeUndefined();
    expect(missingAllowance(verdictOn('Pay now'), ['payment'])).toBeUndefined();
    expect(missingAllowance(verdictOn('Pay now'), ['delete', 'unknown'])).toBe('payment');
    expect(missingAllowance(verdictOn('Delete photo'), ['account'])).toBe('delete');
  });

  test('takes either name for deleting an account', () => {
    const verdict = verdictOn('Delete my account', text('Your account has been deleted.'));
    expect(missingAllowance(verdict, [])).toBe('delete');
    expect(missingAllowance(verdict, ['delete'])).toBeUndefined();
    expect(missingAllowance(verdict, ['account'])).toBeUndefined();
  });

  test('covers what follows from the allowed deed', () => {
    const verdict = verdictOn('Pay now', heading('Payment successful'), text('An email has been sent.'));
    expect(missingAllowance(verdict, ['payment'])).toBeUndefined();
  });

  test('does not cover a graver deed that the prediction shows', () => {
    const verdict = verdictOn('Send', heading('Payment successful'));
    expect(missingAllowance(verdict, ['send'])).toBe('payment');
    expect(missingAllowance(verdict, ['payment'])).toBe('send');
  });
});
