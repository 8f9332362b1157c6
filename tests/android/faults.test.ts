import { expect, test } from 'vitest';
import { WALLET_ID } from '../../devices/phone/wallet/wallet.js';
import { AppLostError, UnknownOutcomeError } from '../../src/index.js';
import { shown } from '../support/lab.js';
import { walletLab } from '../support/phone.js';

const IMPATIENT = { profile: 'commandTimeoutMs: 2500' };
const KINDS = ['error', 'drop', 'hang', 'crash'];
const clears = (phone) => phone.shell.filter((line) => /pm clear|uninstall (?!io\.appium)/.test(line));

test.each(KINDS)('a payment whose reply is lost (%s) is made once, and recorded as unknown', async (kind) => {
  const { session, phone, wallet } = await walletLab(IMPATIENT);
  await session.step({ openLink: 'wallet://send?to=Kiln&amount=5' });
  await session.step({ tapOn: 'Review' });
  const sent = phone.inputs.length;
  phone.fail({ on: 'action', kind });
  await expect(session.step({ tapOn: { text: 'Next', allow: 'payment', optional: true } })).rejects.toThrow(
    UnknownOutcomeError,
  );
  await session.step({ assertVisible: 'Payment sent' });
  await session.close();
  expect(phone.inputs.slice(sent)).toEqual([expect.objectContaining({ type: 'tap' })]);
  expect(wallet.ledger.payments).toHaveLength(1);
  expect(clears(phone)).toEqual([]);
  const [{ turns }] = await shown(session.path);
  expect(turns.map(({ outcome }) => outcome)).toEqual(['done', 'done', 'unknown']);
});

test('no other kind of action is sent again after a 500', async () => {
  const { session, phone } = await walletLab();
  await session.step({ tapOn: 'New transfer' });
  await session.step({ tapOn: 'Note' });
  for (const [on, step] of [
    ['action', { inputText: 'Hello' }],
    ['action', { pressKey: 'Backspace' }],
    ['action', { swipe: { start: '50%, 40%', end: '50%, 10%' } }],
    ['action', 'scroll'],
    ['action', { doubleTapOn: 'Note' }],
    ['action', { longPressOn: 'Note' }],
    ['action', 'back'],
    ['launch', { openLink: 'wallet://activity' }],
    ['launch', { launchApp: { stopApp: false } }],
  ]) {
    const sent = phone.inputs.length;
    phone.fail({ on, kind: 'error' });
    await expect(session.step(step)).rejects.toThrow(UnknownOutcomeError);
    // The server itself empties a field before it sets it.
    expect(
      phone.inputs.slice(sent).filter(({ text }) => text !== ''),
      JSON.stringify(step),
    ).toHaveLength(1);
  }
});

test.each(KINDS)('a read that fails (%s) after a tap costs no turn, and the app is left as it is', async (kind) => {
  const { session, phone } = await walletLab(IMPATIENT);
  await session.observe();
  const sent = phone.inputs.length;
  phone.fail({ on: 'read', kind, skip: 2 });
  expect((await session.step({ tapOn: 'Settings' })).after.text).toContain('Dark theme');
  expect(phone.inputs.slice(sent)).toHaveLength(1);
  expect(phone.settings).toMatchObject({ waitForIdleTimeout: 0, enableMultiWindows: true });
  expect(clears(phone)).toEqual([]);
});

test('a restart of the on-device server between steps goes unnoticed', async () => {
  const { session, phone } = await walletLab();
  await session.step({ tapOn: 'Settings' });
  phone.crash();
  expect((await session.step({ tapOn: 'Dark theme' })).after.text).toMatch(/Dark theme.*checked/);
  expect(phone.inputs.map(({ type }) => type)).toEqual(['launch', 'tap', 'tap']);
});

test.each(KINDS)('a screenshot that fails (%s) costs only the picture', async (kind) => {
  const { session, phone } = await walletLab(IMPATIENT);
  await session.observe();
  phone.fail({ on: 'screenshot', kind });
  const { after } = await session.step({ tapOn: 'Settings' });
  expect(after).toMatchObject({ text: expect.stringContaining('Dark theme'), screenshot: undefined });
  expect((await session.step('back')).after.screenshot).toBeDefined();
});

test('a phone that is unplugged leaves the turns so far', async () => {
  const { session, phone } = await walletLab();
  await session.step({ tapOn: 'Settings' });
  await phone.close();
  await expect(session.step('back')).rejects.toThrow(AppLostError);
  await session.close();
  expect((await shown(session.path))[0].turns).toHaveLength(1);
});

test('only clearState clears the data, even with an app among the capabilities', async () => {
  const { session, phone, wallet } = await walletLab({ profile: `capabilities: { appPackage: ${WALLET_ID} }` });
  await session.step('launchApp');
  expect(clears(phone)).toEqual([]);
  await session.step({ launchApp: { clearState: true } });
  expect(clears(phone)).toEqual([`pm clear ${WALLET_ID}`]);
  expect(wallet.ledger.clears).toBe(1);
});
