import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { startPhone } from '../../devices/phone/phone.js';
import { createWallet, WALLET_ID } from '../../devices/phone/wallet/wallet.js';
import { Adb } from '../../src/drivers/android/adb.js';
import { findSdk } from '../../src/drivers/android/sdk.js';
import { ROOT, session, write } from './lab.js';

export const ANDROID_DATA = join(ROOT, '../shared/data/android');
export const hasAndroidData = existsSync(ANDROID_DATA);

export async function simulated(app, options = {}) {
  const phone = await startPhone({ app, ...options });
  onTestFinished(() => phone.close());
  return phone;
}

export function profileOf(phone, more = '') {
  return write('phone.yaml', `serial: ${phone.serial}\nprivateAdb: true\n${more}`);
}

/** A session on a simulated phone, through an adb and an Appium of its own. */
export async function phoneLab(app, { phone: phoneOptions, profile, ...options } = {}) {
  const phone = await simulated(app, phoneOptions);
  return { phone, session: await session({ device: profileOf(phone, profile), ...options }) };
}

export async function walletLab(options = {}) {
  const wallet = createWallet();
  return { wallet, ...(await phoneLab(wallet, { appId: WALLET_ID, ...options })) };
}

/** The environment of a user who has these phones attached. */
export async function attached(...phones) {
  const adb = await Adb.private(findSdk(process.env));
  onTestFinished(adb.stop);
  for (const { serial } of phones) await adb.connect(serial);
  return { ...adb.env, ANDROID_HOME: process.env.ANDROID_HOME ?? '' };
}
