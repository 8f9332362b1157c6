import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { afterTap, button, label, page, row } from '../support/android-apps.js';
import { CASES, isRight, MORE_CASES } from '../support/android-cases.js';
import { shown } from '../support/lab.js';
import { phoneLab } from '../support/phone.js';

const GO = [button('Go', 1)];

async function doubtsOf(session) {
  await session.close();
  return (await shown(session.path))[0].turns.map(({ doubts }) => doubts);
}

test.each(Object.entries({ ...CASES, ...MORE_CASES }))('captures %s', async (_name, scripted) => {
  const { session, phone } = await phoneLab(scripted.app());
  const { after } = await session.step({ tapOn: 'Go' });
  expect(after.text).toSatisfy((text) => isRight(scripted, text));
  expect(phone.settings.waitForIdleTimeout).toBe(0);
  expect(await doubtsOf(session)).toEqual([[]]);
});

test('captures a late start on a phone that takes 400 ms a read', async () => {
  const scripted = CASES['a start 600 ms late'];
  const { session } = await phoneLab(scripted.app(), { phone: { delays: { readMs: 400, screenshotMs: 300 } } });
  expect((await session.step({ tapOn: 'Go' })).after.text).toSatisfy((text) => isRight(scripted, text));
});

test('a spinner that never ends makes the turn doubtful, and does not hold up the next', async () => {
  const app = afterTap((ms) => (ms < 0 ? GO : [...GO, { class: 'android.widget.ProgressBar', bounds: row(4) }]));
  const { session } = await phoneLab(app, { profile: 'settleTimeoutMs: 1500' });
  await session.step({ tapOn: 'Go' });
  await session.step({ tapOn: 'Go' });
  expect(await doubtsOf(session)).toEqual([['the screen did not settle: still waiting for a progress indicator'], []]);
});

test('a change soon after the capture is a doubt, and one long after it is not', async () => {
  const run = async (changeMs) => {
    const { session } = await phoneLab(afterTap((ms) => (ms < changeMs ? GO : [...GO, label('News', 3)])));
    await session.step({ tapOn: 'Go' });
    await sleep(changeMs);
    return doubtsOf(session);
  };
  expect(await Promise.all([run(2500), run(7000)])).toEqual([[[expect.stringContaining('after the capture')]], [[]]]);
});

test('a last step whose screen changes again is doubtful, though the session closes at once', async () => {
  const { session } = await phoneLab(
    afterTap((ms) => (ms < 0 ? GO : [label('Inbox', 0), ...(ms < 800 ? [] : [label('Mail', 1)])])),
  );
  await session.step({ tapOn: 'Go' });
  expect(await doubtsOf(session)).toEqual([[expect.stringContaining('after the capture')]]);
});

test('a snackbar that goes is no doubt', async () => {
  const { session } = await phoneLab(afterTap((ms) => (ms < 0 || ms > 1800 ? GO : [...GO, label('Archived', 12)])));
  expect((await session.step({ tapOn: 'Go' })).after.text).toContain('Archived');
  await sleep(1800);
  expect(await doubtsOf(session)).toEqual([[]]);
});

test("a toast does not leak into the next action's capture", async () => {
  const windows = [page([...GO, button('Other', 2)])];
  const { session } = await phoneLab(afterTap((ms) => ({ windows, toast: ms < 0 || ms > 3500 ? undefined : 'Saved' })));
  expect((await session.step({ tapOn: 'Go' })).after.text).toContain('Saved');
  expect((await session.step({ tapOn: 'Other' })).after.text).not.toContain('Saved');
});

test('an empty web view is opaque', async () => {
  const app = afterTap((ms) => (ms < 0 ? GO : [{ class: 'android.webkit.WebView', bounds: [0, 0, 1080, 2400] }]));
  const { session } = await phoneLab(app, { profile: 'settleTimeoutMs: 1500' });
  expect((await session.step({ tapOn: 'Go' })).doubts).toEqual([expect.stringContaining('mostly a picture')]);
});
