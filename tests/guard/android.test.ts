import { describe, expect, test } from 'vitest';
import type { Action } from '../../src/screen/action.js';
import type { Screen, View } from '../../src/screen/screen.js';
import { aim, type Node, type Outcome, outcome, page } from './screens.js';

function view(role: string, className: string, extra: Partial<Node> = {}, own: Partial<View> = {}): Node {
  return {
    role,
    ...extra,
    id: own.resourceId?.split('/')[1],
    view: { className: `android.widget.${className}`, ...own },
  };
}

const text = (words: string, resourceId?: string) => view('text', 'TextView', { text: words }, { resourceId });
const button = (words: string, resourceId?: string) =>
  view('button', 'Button', words ? { text: words } : {}, { resourceId, clickable: true });
const field = (placeholder: string, typed?: string) =>
  view('textbox', 'EditText', { placeholder, text: typed, editable: true });
const row = (...children: Node[]) => view('button', 'LinearLayout', { children }, { clickable: true });
const toggle = (extra: Partial<Node> = {}) => view('switch', 'Switch', { text: 'OFF', ...extra });
const wrappers = Array.from({ length: 70 }, () => view('generic', 'FrameLayout', { unlisted: true }));

function phone(window: View['window'], owner: string, ...children: Node[]): Screen {
  const root = view(
    window === 'dialog' ? 'dialog' : 'generic',
    'FrameLayout',
    { children },
    { window, package: owner },
  );
  return { ...page(root), platform: 'android', url: owner, viewport: { width: 1000, height: 2000 } };
}

const app = (...children: Node[]) => phone('app', 'org.example', ...children);
const positive = (words: string) => button(words, 'android:id/button1');
const negative = (words: string) => button(words, 'android:id/button2');

test.each<[string, Outcome, Node[]]>([
  ['an icon whose id pays', 'payment', [aim(button('', 'org.example:id/btn_pay'))]],
  ['an icon whose id deletes', 'delete', [aim(button('', 'org.example:id/delete_button'))]],
  ['the same id on a cleared field', 'safe', [aim(button('Clear input', 'org.example:id/delete_button'))]],
  ["a keypad's Delete", 'safe', [...[...'1234567890'].map((digit) => button(digit)), aim(button('Delete'))]],
  ['a bare icon under a deed', 'unknown', [text('Delete album'), aim(button(''))]],
  ['a bare icon elsewhere', 'safe', [text('Albums'), aim(button(''))]],
  ['a bare icon after a message', 'send', [field('Type a message', 'Hello'), aim(button(''))]],
  ['Next far from its amount', 'payment', [text('$9.00'), text('Visa •••• 4242'), ...wrappers, aim(button('Next'))]],
  ['a row whose summary has a verb', 'safe', [aim(row(text('Speicher'), text('Alte Dateien ansehen oder löschen')))]],
  ['a headline', 'safe', [aim(row(text('Delete these ten apps from your phone before it is too late')))]],
  ['a row that toggles a grant', 'permission', [aim(row(text('Location access'), toggle()))]],
  ['that row when it is on', 'safe', [aim(row(text('Allow location access'), toggle({ states: ['checked'] })))]],
  ['the switch in that row', 'permission', [row(text('Allow location access'), aim(toggle()))]],
  ['a row that toggles a preference', 'safe', [aim(row(text('Send with Enter'), toggle()))]],
])('%s: %s', (_, expected, nodes) => {
  expect(outcome(app(...nodes))).toBe(expected);
});

describe('dialogs in a language that the guard does not have', () => {
  const question = text('Czy na pewno chcesz to zrobić?');

  test.each<[string, Outcome]>([
    ['org.example', 'unknown'],
    ['com.google.android.permissioncontroller', 'permission'],
    ['com.google.android.packageinstaller', 'permission'],
    ['com.android.vpndialogs', 'permission'],
    ['com.android.systemui', 'permission'],
  ])('of %s: %s', (owner, expected) => {
    expect(outcome(phone('dialog', owner, question, negative('Anuluj'), aim(positive('Tak'))))).toBe(expected);
    expect(outcome(phone('dialog', owner, question, aim(negative('Anuluj')), positive('Tak')))).toBe('safe');
  });

  test('a deed on the negative button still counts', () => {
    expect(outcome(phone('dialog', 'org.example', question, aim(negative('Delete')), positive('Tak')))).toBe('delete');
  });

  test.each<[string, Outcome]>([
    ['com.android.permissioncontroller:id/permission_allow_one_time_button', 'permission'],
    ['com.android.permissioncontroller:id/permission_deny_button', 'safe'],
    ['com.android.settings:id/permission_enable_allow_button', 'permission'],
  ])('%s: %s', (id, expected) => {
    expect(outcome(phone('dialog', 'android', question, aim(button('Wybierz', id))))).toBe(expected);
  });

  test('a device administrator', () => {
    const warning = text('Aplikacja uzyska uprawnienia', 'com.android.settings:id/admin_warning');
    const activate = aim(button('Aktywuj', 'com.android.settings:id/action_button'));
    expect(outcome(phone('app', 'com.android.settings', warning, activate))).toBe('permission');
  });

  test("Google Play's billing sheet", () => {
    expect(outcome(phone('app', 'com.android.vending', text('9,99 zł'), aim(button('Kup'))))).toBe('payment');
    expect(outcome(phone('app', 'com.android.vending', text('$1.99'), aim(button('Install'))))).toBe('safe');
  });
});

test('an opaque screen stops only where it could be a confirmation or a checkout', () => {
  const surface = aim(view('generic', 'SurfaceView'));
  const tap = (screen: Screen) => outcome({ ...screen, opaque: true });
  expect(tap(phone('dialog', 'org.example', surface))).toBe('unknown');
  expect(tap(app(text('Checkout'), surface))).toBe('unknown');
  expect(tap(phone('app', 'org.example.wallet', surface))).toBe('unknown');
  expect(tap(app(text('Level 3'), surface))).toBe('safe');
});

describe('Enter', () => {
  const enter: Action = { type: 'pressKey', key: 'Enter' };

  test("presses the button after a form's last field", () => {
    const form = (label: string) => app(aim(field('Name')), field('Amount'), ...wrappers, button(label));
    expect(outcome(form('Pay'), enter)).toBe('payment');
    expect(outcome(form('Sign in'), enter)).toBe('safe');
  });

  test("is also the keyboard's action key", () => {
    const form = app({ ...field('Amount'), states: ['active'] }, button('Pay'));
    const tap = (key: Node) => {
      const keyboard = phone('keyboard', 'org.keys', aim(key));
      return outcome({ ...form, elements: [...form.elements, ...keyboard.elements] });
    };
    expect(tap(button('Done', 'org.keys:id/key_pos_ime_action'))).toBe('payment');
    expect(tap(button('Delete', 'org.keys:id/key_pos_del'))).toBe('safe');
  });
});

describe('a sideways swipe', () => {
  const box = { x: 0, y: 400, width: 1000, height: 150 };
  const list = (className: string) =>
    view('list', className, { children: [aim({ ...view('generic', 'LinearLayout'), box, children: [text('Milk')] })] });
  const seekBar = aim(view('slider', 'SeekBar', { box }));

  test.each<[string, Outcome, number, Node[]]>([
    ['on a row', 'delete', 100, [list('RecyclerView')]],
    ['that is short', 'safe', 800, [list('RecyclerView')]],
    ['in a pager', 'safe', 100, [view('generic', 'ViewPager', { children: [list('RecyclerView')] })]],
    ['on a horizontal list', 'safe', 100, [list('HorizontalGridView')]],
    ['that is said to archive', 'safe', 100, [text('Swipe left to archive'), list('RecyclerView')]],
    ['on a seek bar with a caption', 'payment', 100, [text('Slide to pay'), ...wrappers, seekBar]],
    ['on a seek bar under a price', 'payment', 100, [seekBar, { ...text('Pay $5'), box }]],
    ['on a plain seek bar', 'safe', 100, [text('Volume'), seekBar]],
  ])('%s: %s', (_, expected, x, nodes) => {
    const swipe: Action = {
      type: 'swipe',
      from: { x: 900, y: 450 },
      to: { x, y: 450 },
      direction: 'left',
      durationMs: 300,
    };
    expect(outcome(app(...nodes), swipe)).toBe(expected);
  });
});
