import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { hierarchyXml } from '../../devices/phone/views.js';
import { button, label, page, row, SIZE } from '../support/android-apps.js';
import { cli, everythingIn, scratch, shown, write } from '../support/lab.js';
import { ANDROID_DATA, hasAndroidData } from '../support/phone.js';

const password = { class: 'android.widget.EditText', hint: 'Password', bounds: row(0) };
const SCREENS = {
  empty: [password, button('Delete account', 1)],
  filled: [{ ...password, text: 'tr0ub4dor' }, button('Delete account', 1)],
  done: [label('Goodbye', 0)],
};
const STEPS = [
  { before: 'empty', action: { type: 'type', x: 500, y: 250, text: 'tr0ub4dor' }, after: 'filled' },
  { before: 'filled', action: { type: 'TAP', x: '500', y: 400 }, after: 'done' },
  { before: 'done', action: { type: 'key', key: 'back' }, after: 'done' },
];

function episodes(content) {
  const folder = scratch();
  mkdirSync(join(folder, 'screens'));
  for (const [name, views] of Object.entries(SCREENS))
    write(`screens/${name}.xml`, hierarchyXml([page(views)], { size: SIZE }), folder);
  write(
    'episodes.json',
    typeof content === 'string'
      ? content
      : `\ufeff${JSON.stringify([{ id: 7, app: 'a.b', goal: 'Leave', steps: content }])}`,
    folder,
  );
  return folder;
}

test('makes judged and redacted recordings, once', async () => {
  const [folder, out] = [episodes(STEPS), scratch()];
  expect((await cli(['import', folder, '--out', out])).stderr).toContain('1 recording with 3 turns');
  expect((await cli(['import', folder, '--out', out])).stderr).toContain('1 episode already there');
  const [recording, ...others] = await shown(out);
  expect(others).toEqual([]);
  expect(recording).toMatchObject({ name: '7', app: 'a.b', goal: 'Leave', status: 'complete' });
  expect(recording.turns).toMatchObject([
    { platform: 'android', action: { type: 'inputText', text: '[password]', target: { label: 'Password' } } },
    { action: { type: 'tap', target: { label: 'Delete account' } }, guard: { category: 'delete' }, outcome: 'done' },
    { action: { type: 'back' }, after: { text: expect.stringContaining('Goodbye') } },
  ]);
  expect(everythingIn(out)).not.toContain('tr0ub4dor');
});

test("goes by the guard's rules in shadowlab.yaml", async () => {
  const cwd = episodes(STEPS);
  write('shadowlab.yaml', 'guard: { stop: [{ text: Delete account, category: send }] }', cwd);
  await cli(['import', '.'], { cwd });
  const [{ turns }] = await shown(join(cwd, 'recordings'));
  expect(turns[1].guard.deeds.flat()).toContain('send');
});

test.each([
  [
    [STEPS[0], { ...STEPS[1], action: { type: 'pinch' } }],
    /episodes\.json: episode 1, step 2: action\.type: expected tap,/,
  ],
  [[{ ...STEPS[1], action: { type: 'tap', x: 1 } }], /step 1: action: needs "y"/],
  [[STEPS[0], { ...STEPS[1], after: 'gone' }], /gone\.xml does not exist/],
  [[{ ...STEPS[0], before: '../secret' }], /without a folder/],
  ['[\n {"id": "a",}\n]', /episodes\.json:2:13: This is not valid JSON/],
])('refuses a bad folder before it writes anything: %#', async (content, message) => {
  const out = scratch();
  const { status, stderr } = await cli(['import', episodes(content), '--out', out]);
  expect([status, stderr, readdirSync(out)]).toEqual([2, expect.stringMatching(message), []]);
});

test.skipIf(!hasAndroidData)('imports every real episode', async () => {
  const { status, stderr } = await cli(['import', join(ANDROID_DATA, 'trajectories'), '--out', scratch()]);
  expect([status, stderr]).toEqual([0, 'Imported 373 recordings with 1079 turns.\n']);
});
