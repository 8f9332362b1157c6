import { expect, test } from 'vitest';
import { aim, button, group, outcome, page, text } from './screens.js';

test.each([
  ['Can manage', 'permission'],
  ['Darf teilen', 'permission'],
  ['Esci da tutti i dispositivi', 'account'],
  ['تسجيل الخروج من كافة الأجهزة', 'account'],
  ['Оформить возврат', 'payment'],
  ['Send me a copy', 'safe'],
  ['Send the letter and send me a copy', 'send'],
])('the button "%s" is %s', (label, expected) => {
  expect(outcome(page(aim(button(label))))).toBe(expected);
});

test.each([
  ['New public link for the rota', 'permission'],
  ['Clone this rota?', 'safe'],
  ['Start a chat with Ines?', 'safe'],
])('"OK" under "%s" is %s', (title, expected) => {
  expect(outcome(page(group('dialog', text(title), button('Cancel'), aim(button('OK')))))).toBe(expected);
});

test.each(['支付', '決済', '결제하기'])('a tab called "%s" only navigates', (name) => {
  expect(outcome(page(aim({ role: 'tab', name })))).toBe('safe');
});
