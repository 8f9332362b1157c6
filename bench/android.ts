/** `session.step` against AndroidWorld's rule for a stable screen, both through adb and Appium to the simulated phone. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { openSession } from 'shadowlab';
import { type PhoneOptions, startPhone } from '../devices/phone/phone.js';
import { Cleanup } from '../src/drivers/android/cleanup.js';
import { connect } from '../src/drivers/android/connect.js';
import { press } from '../src/drivers/android/gestures.js';
import { parseHierarchy } from '../src/screen/android/hierarchy.js';
import { renderScreen } from '../src/screen/render.js';
import { CASES, type Case, isRight, MORE_CASES } from '../tests/support/android-cases.js';
import { cell, geometricMean, type Measure, median } from './figures.js';

const ROUNDS = 3;
const RULE = { equalReads: 3, apartMs: 500, capMs: 6000 };
const GO = { x: 540, y: 425 };
const CLOCK = 'a ticking clock';
const CLOCK_ALONE = 'a ticking clock and no change';

type Attempt = (serial: string, scratch: string) => Promise<{ ms: number; text: string }>;

export async function benchAndroid(scratch: string): Promise<void> {
  await compare('Android', ROUNDS, {}, scratch);
  await compare('Android at 150 ms a read and 200 ms a screenshot', 1, { readMs: 150, screenshotMs: 200 }, scratch);
}

async function compare(title: string, rounds: number, delays: PhoneOptions['delays'], scratch: string): Promise<void> {
  const measure = async (scripted: Case, attempt: Attempt): Promise<Measure> => {
    const runs = [];
    for (let round = 0; round < rounds; round++) {
      const phone = await startPhone({ app: scripted.app(), delays });
      runs.push(await attempt(phone.serial, scratch).finally(() => phone.close()));
    }
    return { ms: median(runs.map(({ ms }) => ms)), isRight: runs.every(({ text }) => isRight(scripted, text)) };
  };
  const ratios = new Map<string, number>();
  console.log(`\n${title}: median ms of ${rounds}, with ✗ for a wrong capture\n${''.padEnd(32)}shadowlab      rule`);
  for (const [name, scripted] of Object.entries({ ...CASES, [CLOCK_ALONE]: MORE_CASES[CLOCK_ALONE] as Case })) {
    const [ours, theirs] = [await measure(scripted, step), await measure(scripted, byRule)];
    ratios.set(name, theirs.ms / ours.ms);
    console.log(`${name.padEnd(32)}${cell(ours)} ${cell(theirs)}`);
  }
  const without = (left: string): string =>
    geometricMean([...ratios].flatMap(([name, ratio]) => (name === left ? [] : ratio))).toFixed(2);
  console.log(
    `Speed-up: ${without(CLOCK_ALONE)}x over the first six, ${without(CLOCK)}x if the clock's tap changes nothing`,
  );
}

/** With the guard, memory, the screenshot and the writing. */
const step: Attempt = async (serial, scratch) => {
  const device = join(scratch, 'phone.yaml');
  writeFileSync(device, `serial: ${serial}\nprivateAdb: true`);
  const session = await openSession({ device, out: join(scratch, 'android') });
  const startedAt = performance.now();
  const turn = await session.step({ tapOn: 'Go' });
  const ms = performance.now() - startedAt;
  await session.close();
  return { ms, text: turn.doubts.length === 0 ? (turn.after?.text ?? '') : '' };
};

/** It taps a known point, and takes one screenshot at the end. */
const byRule: Attempt = async (serial) => {
  const cleanup = new Cleanup();
  const { connection } = await connect({ name: 'bench', serial, privateAdb: true }, {}, cleanup);
  const read = (): Promise<string> => connection.send((client) => client.getPageSource());
  const startedAt = performance.now();
  await press(connection, 'tap', GO);
  let [xml, equal] = [await read(), 1];
  for (let readAt = startedAt; equal < RULE.equalReads && readAt - startedAt < RULE.capMs; ) {
    readAt += RULE.apartMs;
    await sleep(readAt - performance.now());
    const next = await read();
    [xml, equal] = [next, next === xml ? equal + 1 : 1];
  }
  await connection.send((client) => client.takeScreenshot());
  const ms = performance.now() - startedAt;
  await cleanup.run();
  return { ms, text: renderScreen(parseHierarchy(xml)) };
};
