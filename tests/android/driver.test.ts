/** `npm run test:device` runs these on the attached phone. They change no setting, and need no particular language. */
import { statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { session } from '../support/lab.js';
import { phoneLab } from '../support/phone.js';
import { SETTINGS, settingsApp } from '../support/settings-app.js';

const FIRST_ROW = { id: 'android:id/title', index: 1 };

async function settings() {
  const opened =
    import.meta.env.MODE === 'device'
      ? await session({ appId: SETTINGS, device: process.env.ANDROID_SERIAL })
      : (await phoneLab(settingsApp(), { appId: SETTINGS })).session;
  return { session: opened, start: await opened.step('launchApp') };
}

const titles = (text) => [...text.matchAll(/text="([^"]*)" res="android:id\/title"/g)].map(([, title]) => title);

test('launches, taps, presses long and goes back', async () => {
  const { session, start } = await settings();
  expect(start.after).toMatchObject({ url: SETTINGS, settled: true });
  expect(statSync(start.after.screenshot).size).toBeGreaterThan(1000);
  const tap = await session.step({ tapOn: FIRST_ROW });
  expect(tap.action.target.label).toContain(titles(start.after.text)[1]);
  expect(titles(tap.after.text)).not.toEqual(titles(start.after.text));
  expect(titles((await session.step('back')).after.text)).toEqual(titles(start.after.text));
  expect((await session.step({ longPressOn: FIRST_ROW })).outcome).toBe('done');
});

test('scrolls without skipping a row, and swipes back', async () => {
  const { session, start } = await settings();
  const scrolled = titles((await session.step('scroll')).after.text);
  expect(scrolled).not.toEqual(titles(start.after.text));
  expect(titles(start.after.text)).toContain(scrolled[0]);
  const swiped = await session.step({ swipe: { start: '50%, 30%', end: '50%, 90%' } });
  expect(titles(swiped.after.text)[0]).toBe(titles(start.after.text)[0]);
});

test('types any Unicode, adds to it and erases it', async () => {
  const { session } = await settings();
  await session.step({ tapOn: { id: '.*search.*', index: 0 } });
  const field = async () => (await session.observe()).elements.find(({ editable }) => editable).text;
  await session.step({ inputText: 'Größe 日本 😀' });
  await session.step({ inputText: ' x' });
  expect(await field()).toBe('Größe 日本 😀 x');
  await session.step({ eraseText: 2 });
  expect(await field()).toBe('Größe 日本 😀');
  await session.step('eraseText');
  expect(await field()).toBeUndefined();
});

test('presses keys and opens links', async () => {
  const { session } = await settings();
  const home = await session.step({ pressKey: 'Home' });
  expect(home.after.url).not.toBe(SETTINGS);
  expect((await session.step({ openLink: 'https://example.com/' })).after.url).not.toBe(home.after.url);
});
