/** What keeps a device from being recorded, in words that say what to do. Each has its cause on the first line. */
import type { Attached } from './adb.js';

export const OLDEST_API_LEVEL = 26;

export const NO_DEVICE = `No Android device is attached.
Start an emulator, or plug in a phone with USB debugging on (Settings > Developer options).
To try shadowlab without one: shadowlab demo --android`;

const STATES: Record<string, string> = {
  unauthorized: `is unauthorized.
Unlock it and accept "Allow USB debugging?". If it does not ask, revoke the USB debugging authorizations in its
developer options, and plug it in again.`,
  offline: `is offline.
Wait for it to finish starting, or plug it in again. If it stays offline, run "adb reconnect offline".`,
  'no permissions': `cannot be opened: adb has no permissions for it.
On Linux, install the udev rules ("sudo apt install android-sdk-platform-tools-common"), join the plugdev group,
and plug it in again.`,
};

export function stateTrouble({ serial, state }: Attached): string | undefined {
  if (state === 'device') return undefined;
  return `${serial} ${STATES[state] ?? `is in the state "${state}".\nStart Android on it, and wait until it is up.`}`;
}

export function lockedTrouble(name: string): string {
  return `${name} is locked.
Unlock it. To keep it unlocked during a recording, turn on "Stay awake" in its developer options.`;
}

export const SETTINGS_REFUSED = {
  sign: /WRITE_SECURE_SETTINGS|WRITE_SETTINGS/,
  words: `refuses settings writes from adb, which Appium needs to read every view.
In its developer options, turn on "USB debugging (Security settings)" on Xiaomi, Redmi and POCO, or
"Disable permission monitoring" (also called "Disable system optimization") on OPPO, realme and OnePlus. Then restart it.`,
};

export const TAPS_REFUSED = {
  sign: /INJECT_EVENTS|Injecting (input events|to another application)/,
  words: `refuses injected taps.
In its developer options, turn on "USB debugging (Security settings)" on Xiaomi, Redmi and POCO, or
"USB simulated input" on vivo. Then restart it.`,
};

const INSTALLS_REFUSED = {
  sign: /INSTALL_FAILED_USER_RESTRICTED/,
  words: `refuses to install Appium's server.
In its developer options, turn on "Install via USB", and accept the question that it then asks.`,
};

/** Appium's message, or advice in its place where the cause is a known one. */
export function explained(message: string, name: string): string {
  const known = [SETTINGS_REFUSED, TAPS_REFUSED, INSTALLS_REFUSED].find(({ sign }) => sign.test(message));
  if (known) return `${name} ${known.words.replaceAll('\n', ' ')}`;
  // The server says no more than this, whatever the cause.
  if (message.includes('Unable to perform W3C actions'))
    return `The touch failed. If every touch does, ${name} ${TAPS_REFUSED.words.replaceAll('\n', ' ')}`;
  return message
    .replace(/^WebDriverError: |An unknown server-side error occurred[^.]*\. Original error: /g, '')
    .replace(/ when running "[^"]*" with method "\w+".*/s, '')
    .replace(/, make sure browser driver is running.*/s, '.')
    .trim();
}
