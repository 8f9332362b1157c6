import type { DeviceProfile } from '../../config/device.js';
import { StepError } from '../../errors.js';
import type { Adb, Attached } from './adb.js';
import { Cleanup } from './cleanup.js';
import { chooseDevice, reachAdb } from './device.js';
import { emulatorFor } from './emulator.js';
import {
  lockedTrouble,
  NO_DEVICE,
  OLDEST_API_LEVEL,
  SETTINGS_REFUSED,
  stateTrouble,
  TAPS_REFUSED,
} from './troubles.js';

export interface DeviceCheck {
  ok: boolean;
  /** The finding on the first line, and advice below it. */
  text: string;
}

const LOCK_SCREEN =
  /m(Showing|Dreaming)Lockscreen=true|KeyguardStateMonitor\s+mIsShowing=true|\bisKeyguardShowing=true/;
const TIMEOUT_MS = 10_000;

/** One check for each attached device, or for the profile's own. Rejects if there is no SDK or no device. */
export async function checkDevices(profile: DeviceProfile): Promise<DeviceCheck[]> {
  if (profile.server) return [await checkServer(new URL(profile.server))];
  const cleanup = new Cleanup();
  try {
    const { adb, serial } = await reachAdb(profile, {}, cleanup);
    const attached = await adb.devices();
    if (profile.avd)
      return await emulatorFor(adb, profile.avd).then(() => [
        { ok: true, text: `The emulator ${profile.avd} can be booted` },
      ]);
    if (serial !== undefined) chooseDevice(attached, serial, profile);
    if (attached.length === 0) throw new StepError(NO_DEVICE);
    const chosen = attached.filter((device) => serial === undefined || device.serial === serial);
    return (await Promise.all(chosen.map((device) => checkDevice(adb, device)))).flat();
  } finally {
    await cleanup.run();
  }
}

async function checkDevice(adb: Adb, device: Attached): Promise<DeviceCheck[]> {
  const { serial } = device;
  const trouble = stateTrouble(device);
  if (trouble) return [{ ok: false, text: trouble }];
  const [level = '', release, windows = '', write = '', input = ''] = await Promise.all(
    [
      'getprop ro.build.version.sdk',
      'getprop ro.build.version.release',
      'dumpsys window',
      // Each needs the permission and has no effect: the setting does not exist, and neither does key 0.
      'settings delete global shadowlab_doctor',
      'input keyevent 0',
    ].map((command) => adb.shell(serial, command).then(({ output }) => output)),
  );
  const troubles = [
    !/^\d+$/.test(level) && `${serial} does not answer: ${level}`,
    Number(level) < OLDEST_API_LEVEL && `${serial} runs Android ${release}.\nUiAutomator2 needs Android 8 or later.`,
    LOCK_SCREEN.test(windows) && lockedTrouble(serial),
    (SETTINGS_REFUSED.sign.test(write) || /SecurityException/.test(write)) && `${serial} ${SETTINGS_REFUSED.words}`,
    (TAPS_REFUSED.sign.test(input) || /SecurityException/.test(input)) && `${serial} ${TAPS_REFUSED.words}`,
  ].flatMap((text) => (text ? { ok: false, text } : []));
  return troubles.length > 0
    ? troubles
    : [{ ok: true, text: `${serial} is ready, with Android ${release} (API ${level})` }];
}

/** A session in a cloud costs money, so none is opened. */
async function checkServer({ origin, pathname, host }: URL): Promise<DeviceCheck> {
  const status = `${origin}${pathname.replace(/\/$/, '')}/status`;
  const reply = await fetch(status, { signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(() => undefined);
  if (!reply) return { ok: false, text: `The server ${host} cannot be reached.` };
  if (reply.status !== 404)
    return { ok: true, text: `The server ${host} answers. Its login and devices were not tried` };
  return {
    ok: false,
    text: `${host} has no Appium at ${pathname}.\nAppium 1 and most clouds are at /wd/hub, later ones at /.`,
  };
}
