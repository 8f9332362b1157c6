import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { createWallet, WALLET_ID } from '../../devices/phone/wallet/wallet.js';
import { cli, ROOT, scratch, shown, site, write } from '../support/lab.js';
import { attached, profileOf, simulated } from '../support/phone.js';

const flowOf = (commands, header = '') => write('flow.yaml', `appId: ${WALLET_ID}\n${header}---\n${commands}`);
const childrenOf = (pid) =>
  execFileSync('ps', ['-A', '-o', 'pid=,ppid=,command='], { encoding: 'utf8' })
    .split('\n')
    .map((line) => line.trim().split(/\s+/))
    .filter(([, parent]) => Number(parent) === pid)
    .map(([id, , ...command]) => ({ id: Number(id), command: command.join(' ') }));

function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

test('records with no configuration, from any folder, past a proxy and a stray Appium configuration', async () => {
  const phone = await simulated(createWallet());
  const [cwd, temporary] = [scratch(), scratch()];
  write('.appiumrc.json', '{"server": {"base-path": "/elsewhere"}}', cwd);
  const proxy = await site('No request should come here');
  const env = { ...(await attached(phone)), TMPDIR: temporary, HTTP_PROXY: proxy.url, http_proxy: proxy.url };
  const { status, stderr } = await cli(
    ['record', flowOf('- launchApp\n- tapOn: Settings\n- assertVisible: Dark theme')],
    { cwd, env },
  );
  expect(status, stderr).toBe(0);
  const [{ app, turns }] = await shown(join(cwd, 'recordings'));
  expect(app).toBe(WALLET_ID);
  expect(turns).toMatchObject([
    { platform: 'android', device: 'shadowlab simulated phone', before: { url: 'com.android.launcher3' } },
    { action: { type: 'tap' }, after: { url: WALLET_ID } },
  ]);
  expect(phone.inputs.map(({ type }) => type)).toEqual(['stop', 'launch', 'tap']);
  expect(phone.shell.join('\n')).not.toMatch(/pm clear|mock_location allow|pm grant/);
  expect(readdirSync(temporary).filter((name) => name.startsWith('shadowlab'))).toEqual([]);
});

test.each(['SIGINT', 'SIGKILL'])('after %s no Appium is left, and the turns are kept', async (signal) => {
  const phone = await simulated(createWallet());
  const [out, env] = [scratch(), { ...(await attached(phone)), TMPDIR: scratch() }];
  const children = [];
  const flow = flowOf('- tapOn: Settings\n- back\n- extendedWaitUntil: { visible: Never, timeout: 60000 }');
  const run = cli(['record', flow, '--out', out], { env, onStart: (child) => children.push(child) });
  const [child] = children;
  await vi.waitUntil(() => phone.inputs.some(({ type }) => type === 'key'), { timeout: 30_000 });
  const appium = childrenOf(child.pid).find(({ command }) => command.includes('--address 127.0.0.1'));
  child.kill(signal);
  await run;
  await vi.waitUntil(() => !isRunning(appium.id), { timeout: 15_000 });
  const [{ status, turns }] = await shown(out);
  expect([status, turns[0].outcome]).toEqual(['interrupted', 'done']);
  expect(phone.shell).toContainEqual(expect.stringContaining('settings delete global hidden_api_policy'));
});

test('with two phones it asks which, and --device says', async () => {
  const phones = [await simulated(createWallet()), await simulated(createWallet())];
  const record = async (...args) =>
    cli(['record', flowOf('- back', args.length ? 'device: other\n' : ''), '--out', scratch(), ...args], { env });
  const env = await attached(...phones);
  expect(await record()).toMatchObject({ status: 1, stderr: expect.stringContaining('Several devices are attached') });
  expect((await record('--device', 'pixel')).stderr).toContain('"pixel" is not attached, and no profile');
  expect((await record('--device', phones[1].serial)).status).toBe(0);
  expect(phones.map(({ inputs }) => inputs.length)).toEqual([0, 2]);
  env.ANDROID_SERIAL = phones[0].serial;
  expect([(await record()).status, phones[0].inputs.length]).toEqual([0, 2]);
});

test.each([
  ['unauthorized', 'Allow USB debugging?'],
  ['offline', 'adb reconnect offline'],
  ['locked', 'Stay awake'],
  ['refuses-taps', 'USB debugging (Security settings)'],
  ['refuses-settings', 'Disable permission monitoring'],
])('doctor and record explain a phone that is %s', async (condition, advice) => {
  const env = await attached(await simulated(createWallet(), { condition }));
  expect(await cli(['doctor', '--android'], { env })).toMatchObject({
    status: 1,
    stdout: expect.stringContaining(advice),
  });
  const recorded = await cli(['record', flowOf('- tapOn: Settings'), '--out', scratch()], { env });
  // Appium can do without the setting on most phones.
  if (condition === 'refuses-settings') expect(recorded.status).toBe(0);
  else expect(recorded).toMatchObject({ status: 1, stderr: expect.stringContaining(advice) });
});

test('a missing SDK or device is a note, unless Android is asked for', async () => {
  const env = await attached();
  expect(await cli(['doctor'])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/note +android +No Android SDK: ANDROID_HOME/),
  });
  expect(await cli(['doctor', '--android'])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('apt install adb'),
  });
  expect(await cli(['doctor', '--android'], { env })).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('No Android device'),
  });
});

test('one flow carries text from a site to the phone and back', async () => {
  const wallet = createWallet();
  const server = await site('<p id="code">KILN-42</p><input aria-label="Receipt">');
  const cwd = scratch();
  mkdirSync(join(cwd, 'devices'));
  write('devices/desk.yaml', `serial: ${(await simulated(wallet)).serial}\nprivateAdb: yes`, cwd);
  const flow = `url: ${server.url}
---
- copyTextFrom: { id: code }
- tapOn: Receipt
- switchTo: { appId: ${WALLET_ID}, device: desk }
- runFlow: { when: { platform: Web }, commands: [{ hover: Nothing }] }
- runFlow: { when: { platform: Android }, commands: [{ tapOn: Settings }] }
- tapOn: Voucher code
- pasteText
- tapOn: Redeem
- copyTextFrom: Voucher .* added
- switchTo: ${server.url}
- pasteText
- switchTo: { appId: ${WALLET_ID} }
- assertVisible: Voucher KILN-42 added
`;
  const { status, stderr } = await cli(['record', write('flow.yaml', flow, cwd)], { cwd, env: await attached() });
  expect(status, stderr).toBe(0);
  const [{ turns }, ...others] = await shown(join(cwd, 'recordings'));
  expect([turns.map(({ platform }) => platform[0]).join(''), others]).toEqual(['waaaaw', []]);
  expect(turns.at(-1).after.text).toContain('Voucher KILN-42 added');
});

test('the simulated phone replays a recording, with a delay and a fault', async () => {
  const [first, second, env] = [scratch(), scratch(), await attached()];
  const flow = join(ROOT, 'devices/flows/look-around.yaml');
  expect((await cli(['record', flow, '--out', first], { env })).status).toBe(0);
  const start = `node ${join(ROOT, 'dist/phone/main.js')} --replay ${first} --read-ms 30 --fault read:error:20`;
  const device = write('replay.yaml', `serial: 127.0.0.1:\${PORT}\nprivateAdb: true\nstart: ${start}`);
  const { status, stderr } = await cli(['record', flow, '--out', second, '--device', device], { env });
  expect(status, stderr).toBe(0);
  const screens = async (out) => (await shown(out))[0].turns.map(({ after }) => after.text.replace(/\n.*Toast.*/, ''));
  expect(await screens(second)).toEqual(await screens(first));
}, 120_000);

test('an app that is not installed is named', async () => {
  const device = profileOf(await simulated(createWallet()));
  const flow = write('flow.yaml', `appId: com.example.missing\ndevice: ${device}\n---\n- back`);
  expect(await cli(['record', flow, '--out', scratch()], { env: await attached() })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('com.example.missing is not installed'),
  });
});

test('demo --android learns the wallet, and stops the payment that is not allowed', async () => {
  const { status, stdout } = await cli(['demo', '--android', '--out', scratch()], { env: await attached() });
  expect([status, stdout]).toEqual([
    0,
    expect.stringContaining('3 allowed payments from runs 1 to 3, and 0 from this one'),
  ]);
  expect(stdout).toContain('The phone is simulated');
}, 180_000);
