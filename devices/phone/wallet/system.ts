import { KEY } from '../app.js';
import type { Bounds, View } from '../views.js';
import { button, SCREEN } from './widgets.js';

/** The clock stands still, so that recordings can be repeated. */
export const STATUS_BAR: View = {
  package: 'com.android.systemui',
  bounds: [0, 0, 1080, 96],
  children: [
    { id: 'clock', text: '9:30', desc: '9:30 AM', bounds: [60, 22, 200, 74] },
    { id: 'battery', text: '100%', desc: 'Battery 100 percent.', bounds: [930, 22, 1040, 74] },
  ],
};

export function launcher(openWallet: () => void): View {
  const icon: View = { text: 'Wallet', desc: 'Wallet', bounds: [96, 470, 270, 530], onTap: openWallet };
  const picture: View = { class: 'android.widget.ImageView', bounds: [70, 290, 240, 460] };
  return { package: 'com.android.launcher3', id: 'launcher', bounds: SCREEN, children: [picture, icon] };
}

export function keyboard(type: (text: string) => void, press: (code: number) => void): View {
  const key = (desc: string, left: number, row: number, width: number, onTap: () => void): View => ({
    class: 'com.android.inputmethod.keyboard.Key',
    desc,
    bounds: [left + 6, 1640 + row * 170, left + width - 6, 1790 + row * 170],
    onTap,
  });
  const letters = ['qwertyuiop', 'asdfghjkl', 'zxcvbnm'].flatMap((keys, row) =>
    [...keys].map((letter, i) => key(letter, 540 - keys.length * 54 + i * 108, row, 108, () => type(letter))),
  );
  const lastRow = [
    key('Delete', 0, 3, 270, () => press(KEY.backspace)),
    key('Space', 270, 3, 540, () => type(' ')),
    key('Enter', 810, 3, 270, () => press(KEY.enter)),
  ];
  return {
    package: 'com.android.inputmethod.latin',
    bounds: [0, 1610, 1080, 2400],
    children: [...letters, ...lastRow],
  };
}

export function cameraPrompt(allow: (answer: string) => void, deny: () => void): View {
  const row = (position: number): Bounds => [130, 1100 + position * 160, 950, 1240 + position * 160];
  const grant = (id: string, text: string, position: number) => button(id, text, row(position), () => allow(text));
  return {
    package: 'com.android.permissioncontroller',
    id: 'grant_dialog',
    bounds: [70, 800, 1010, 1620],
    children: [
      {
        id: 'permission_message',
        text: 'Allow Wallet to take pictures and record video?',
        bounds: [130, 870, 950, 1040],
      },
      grant('permission_allow_foreground_only_button', 'While using the app', 0),
      grant('permission_allow_one_time_button', 'Only this time', 1),
      button('permission_deny_button', "Don't allow", row(2), deny),
    ],
  };
}
