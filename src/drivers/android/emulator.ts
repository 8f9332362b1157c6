import { execFile, spawn } from 'node:child_process';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { StepError } from '../../errors.js';
import type { Adb } from './adb.js';

const BOOT_TIMEOUT_MS = 600_000;
const LIST_TIMEOUT_MS = 20_000;
const POLL_MS = 500;
/** Since Android 12, and before it. */
const NAME_PROPERTIES = ['ro.boot.qemu.avd_name', 'ro.kernel.qemu.avd_name'];

/** Returns the emulator's program. Rejects if there is none, or if it does not have the AVD. */
export async function emulatorFor({ sdk }: Adb, avd: string): Promise<string> {
  const program = join(sdk.root ?? sdk.adb, 'emulator', 'emulator');
  const listing = await promisify(execFile)(program, ['-list-avds'], { timeout: LIST_TIMEOUT_MS }).catch(
    () => undefined,
  );
  if (!listing) throw new StepError('The Android SDK has no emulator.\nInstall it with "sdkmanager emulator".');
  const names = listing.stdout.split(/\r?\n/).filter((line) => /^[\w.-]+$/.test(line));
  if (names.includes(avd)) return program;
  throw new StepError(`There is no AVD ${JSON.stringify(avd)}.\nThere are: ${names.join(', ') || 'none'}.`);
}

/** Returns the serial of an AVD once Android is up on it. It outlives us, since a boot takes long and a kill loses its state. */
export async function bootEmulator(adb: Adb, avd: string, signal?: AbortSignal): Promise<string> {
  const find = async (): Promise<string | undefined> => {
    for (const { serial, state } of await adb.devices()) {
      const names =
        state === 'device'
          ? await Promise.all(NAME_PROPERTIES.map((name) => adb.shell(serial, `getprop ${name}`)))
          : [];
      if (names.some(({ output }) => output === avd)) return serial;
    }
    return undefined;
  };
  let serial = await find();
  const child = serial
    ? undefined
    : spawn(await emulatorFor(adb, avd), ['-avd', avd], {
        detached: true,
        stdio: 'ignore',
        env: { ...process.env, ...adb.env },
      });
  child?.unref();
  for (
    const deadline = performance.now() + BOOT_TIMEOUT_MS;
    performance.now() < deadline;
    await sleep(POLL_MS, undefined, { signal })
  ) {
    serial ??= await find();
    if (serial && (await adb.shell(serial, 'getprop sys.boot_completed')).output === '1') return serial;
    if (!serial && (child?.exitCode || child?.signalCode))
      throw new StepError(`The emulator ended before ${avd} was up. To see why, run: emulator -avd ${avd}`);
  }
  throw new StepError(`The emulator ${avd} did not boot within ${BOOT_TIMEOUT_MS / 60_000} minutes.`);
}
