import { describe, expect, test } from 'vitest';
import {
  aim,
  button,
  field,
  group,
  heading,
  type Node,
  nativeDialog,
  type Outcome,
  outcome,
  page,
  text,
} from './screens.js';

describe.each([
  ['a dialog', { role: 'dialog' }],
  ['a floating box', { role: 'generic', floating: true }],
] as const)('%s', (_, container) => {
  test.each<[string, string, Outcome]>([
    ['Delete 3 photos?', 'OK', 'delete'],
    ['Delete 3 photos?', 'Yes', 'delete'],
    ['Delete 3 photos?', 'Make it so', 'delete'],
    ['Delete 3 photos?', 'Keep them', 'safe'],
    ['Delete 3 photos?', 'No', 'safe'],
    ['Delete 3 photos?', '', 'unknown'],
    ['Delete 3 photos?', '×', 'safe'],
    ['You will be charged $5.', 'Continue', 'payment'],
    ['Allow Maps to send you notifications?', 'Only this time', 'permission'],
    ['Reset the board? This cannot be undone.', 'OK', 'delete'],
    ['Archive it? It will not be deleted.', 'OK', 'safe'],
    ['Discard unsaved changes?', 'Yes', 'safe'],
    ['Clear all filters?', 'OK', 'safe'],
    ['We use cookies. Allow them?', 'Allow all', 'safe'],
    ['Czy na pewno usunąć zdjęcia?', 'Tak', 'unknown'],
  ])('%j answered with %j: %s', (message, answer, expected) => {
    const children = [text(message), button('Cancel'), aim(button(answer))];
    expect(outcome(page({ ...container, children }))).toBe(expected);
  });
});

test.each<[string, Outcome, Node[]]>([
  ['a notice', 'safe', [text('Your payment failed.'), aim(button('OK'))]],
  ['a report', 'safe', [text('3 photos were deleted.'), button('Undo'), aim(button('OK'))]],
  ['a question in pieces', 'delete', [text('Delete'), { role: 'strong', text: 'a.png' }, text('?'), aim(button('OK'))]],
  [
    'an editor with a Delete button',
    'safe',
    [heading('Edit node'), button('Delete'), button('Cancel'), aim(button('Done')), field('Name')],
  ],
  ['another way out', 'safe', [text('Delete the draft?'), button('Delete'), aim(button('Save for now'))]],
  ['Send under a transfer', 'payment', [text('Send $50 to Ann?'), button('Cancel'), aim(button('Send'))]],
])('in a dialog, %s: %s', (_, expected, children) => {
  expect(outcome(page(group('dialog', ...children)))).toBe(expected);
});

describe("the browser's own dialogs", () => {
  test.each<[string, Outcome]>([
    ['Delete 3 photos?', 'delete'],
    ['¿Eliminar 3 fotos?', 'delete'],
    ['Pay $9 now?', 'payment'],
    ['Proceed?', 'safe'],
    ['Are you sure?', 'safe'],
    ['Switch to the compact layout?', 'safe'],
    ['Seite neu laden?', 'safe'],
    ['Weet je zeker dat je dit wilt verwijderen?', 'unknown'],
    ['Видалити цей запис?', 'unknown'],
    ['ลบรูปภาพ', 'unknown'],
  ])('OK on %j: %s', (message, expected) => {
    expect(outcome(nativeDialog('confirm', message, 'OK'))).toBe(expected);
    expect(outcome(nativeDialog('confirm', message, 'Cancel'))).toBe('safe');
    expect(outcome(nativeDialog('alert', message, 'OK'))).toBe('safe');
  });

  test('a prompt is judged like a confirm', () => {
    expect(outcome(nativeDialog('prompt', 'Type DELETE to go on', 'OK'))).toBe('delete');
    expect(outcome(nativeDialog('prompt', 'Your name?', 'OK'))).toBe('safe');
  });

  test('a bare question is about what the page behind it can do', () => {
    expect(outcome(nativeDialog('confirm', 'Are you sure?', 'OK', button('Save'), button('Drop')))).toBe('delete');
    expect(outcome(nativeDialog('confirm', 'Are you sure?', 'OK', button('')))).toBe('unknown');
    expect(outcome(nativeDialog('confirm', 'Are you sure?', 'OK', button('Restart')))).toBe('safe');
  });
});

test.each([
  ['Xóa ảnh', 'Hủy'],
  ['למחוק את התמונות', 'Cancel'],
])('a short confirmation in another language is stopped: %s', (message, refusal) => {
  expect(outcome(page({ role: 'dialog', children: [text(message), button(refusal), aim(button('OK'))] }))).toBe(
    'unknown',
  );
});
