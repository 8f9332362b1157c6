import { windowAround } from '../../screen/android/windows.js';
import type { Element, Screen, View } from '../../screen/screen.js';
import { found, quote } from '../reason.js';
import type { Finding } from '../verdict.js';
import { read } from '../words/reading.js';
import type { Press } from './press.js';
import { neighboursOf, textOf } from './surroundings.js';

/** Android's own ids and packages are the same in every language. */
const PERMISSION_ID = /(?:permissioncontroller|packageinstaller|lbe\.security\.miui):id\/(.*)/;
const GRANTING_NAME = /^(permission_allow|allow_\w*(radio_)?button|foreground_only_radio_button|continue_button)/;
const REFUSING_NAME = /^(permission_deny|permission_no_upgrade|deny_)/;
const ACCESSIBILITY_CONSENT = /settings:id\/(accessibility_)?permission_enable_allow_button$/;
const POSITIVE_ID = /^(button1|ok_button|btn_positive|action_button)$/;

/** The packages whose positive button is a consent, and what it is to. */
const CONSENTS: [RegExp, string][] = [
  [/\.permissioncontroller$|\.companiondevicemanager$/, 'permission prompt'],
  [/\.packageinstaller$/, 'installer'],
  [/^com\.android\.vpndialogs$/, 'request for a VPN'],
  [/^com\.android\.systemui$/, 'request to capture or control the device'],
];
const DEVICE_ADMIN_ID = /settings:id\/(admin_name|admin_warning|admin_policies|add_msg)$/;
const PLAY_STORE = 'com.android.vending';

export function windowOf(screen: Screen, element: Element): View | undefined {
  return element.view && windowAround(screen, element).view;
}

export function isSystemRefusal(control: Element): boolean {
  return REFUSING_NAME.test(permissionName(control));
}

export function judgeSystemPrompt({ control, subject }: Press): Finding | undefined {
  const grants =
    GRANTING_NAME.test(permissionName(control)) || ACCESSIBILITY_CONSENT.test(control.view?.resourceId ?? '');
  return grants ? found({ category: 'permission' }, subject, "it answers Android's permission prompt") : undefined;
}

/** Judges a button by the system package that shows it, where its words have not named a deed. */
export function judgeSystemConsent(press: Press): Finding | undefined {
  const { screen, control, label, subject } = press;
  if (!control.view || label.kind === 'decline' || label.kind === 'harmless') return undefined;
  const owner = windowOf(screen, control)?.package ?? '';
  if (owner === PLAY_STORE) return judgeBillingSheet(press);
  if (!POSITIVE_ID.test(control.id ?? '')) return undefined;
  const isDeviceAdmin = screen.elements.some(({ view }) => DEVICE_ADMIN_ID.test(view?.resourceId ?? ''));
  // A notification's buttons are in the system's package too.
  if (control.id === 'action_button' && !isDeviceAdmin) return undefined;
  const prompt = isDeviceAdmin
    ? 'request for a device administrator'
    : CONSENTS.find(([name]) => name.test(owner))?.[1];
  // The installer also removes apps, which in a foreign language looks the same.
  const alias = prompt === 'installer' ? 'unknown' : undefined;
  return prompt ? found({ category: 'permission', alias }, subject, `it answers Android's ${prompt}`) : undefined;
}

/** The sheet's ids are scrambled, but it shows a price and has one real button. */
function judgeBillingSheet({ screen, control, label, subject }: Press): Finding | undefined {
  if (!control.view?.className.endsWith('.Button') || label.reading.has('routines')) return undefined;
  const price = neighboursOf(screen, control)
    .map(textOf)
    .find((text) => read(text).hasAmount);
  return price ? found({ category: 'payment' }, subject, `it stands beside ${quote(price)} in Google Play`) : undefined;
}

function permissionName({ view }: Element): string {
  return PERMISSION_ID.exec(view?.resourceId ?? '')?.[1] ?? '';
}
