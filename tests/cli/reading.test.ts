/** `show` and `drift` on the stored sample, which every later release must open. */
import { appendFileSync, cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli, lab, model, ROOT, scratch, shown } from '../support/lab.js';
import { refusal } from '../support/model-server.js';

const SAMPLE = join(ROOT, 'recordings/sample');

function copy(change, folder = scratch(), name = 'copy') {
  const path = join(folder, name);
  cpSync(SAMPLE, path, { recursive: true });
  change((file) => join(path, file));
  return folder;
}

const edit = (file, change) => writeFileSync(file, change(readFileSync(file, 'utf8')));

test('the version 1 sample opens whole', async () => {
  const [{ version, status, turns }] = await shown(SAMPLE);
  expect([version, status, turns.map(({ outcome }) => outcome)]).toEqual([
    1,
    'stopped',
    ['done', 'done', 'done', 'done', 'blocked'],
  ]);
  expect(turns[3].after.text).toContain('heading "Blue mug"');
  expect(turns[4]).toMatchObject({ after: null, guard: { verdict: 'stop', category: 'payment' } });
  expect((await cli(['show', SAMPLE, '--turn', '4'])).stdout).toMatch(/Before.*Predicted by memory.*After/s);
});

test("drift's figures are those of the turns", async () => {
  const scores = (await shown(SAMPLE))[0].turns.slice(0, 4).map(({ predictions }) => predictions[0]);
  const sum = (name) => scores.reduce((total, score) => total + score[name], 0);
  expect(JSON.parse((await cli(['drift', SAMPLE, '--json'])).stdout)).toMatchObject({
    model: 'memory',
    turns: 4,
    failed: 0,
    withoutResult: 1,
    drift: expect.closeTo(sum('drift') / 4),
    skill: expect.closeTo(1 - sum('drift') / sum('copyDrift')),
  });
});

test('drift counts a failed prediction as 1, and leaves a doubtful turn out', async () => {
  const scripted = await model([refusal(400, 'No.')]);
  const page = `<button onclick="this.after('x')">Go</button><button onclick="fetch('/slow?ms=60000').then(alert)">Hang</button>`;
  const { session } = await lab(page, { model: 'scripted', baseUrl: scripted.baseUrl });
  await session.step({ tapOn: 'Go' });
  await session.step({ tapOn: { text: 'Hang', waitToSettleTimeoutMs: 200 } });
  await session.close();
  const drift = async (...flags) => JSON.parse((await cli(['drift', session.path, '--json', ...flags])).stdout);
  expect(await drift()).toMatchObject({ turns: 1, drift: 1, failed: 1, doubtful: 1 });
  expect(await drift('--include-doubtful')).toMatchObject({ turns: 2, doubtful: 0 });
});

test('a log that was cut short keeps its finished turns, and an unfinished one is unknown', async () => {
  const folder = copy((file) =>
    edit(file('log.jsonl'), (log) => log.slice(0, log.indexOf('{"type":"ending","turn":3') + 30)),
  );
  expect(await shown(folder)).toMatchObject([
    { status: 'interrupted', turns: [{ outcome: 'done' }, { outcome: 'done' }, { outcome: 'unknown' }] },
  ]);
});

test('a BOM, CRLF and blank lines change nothing', async () => {
  const folder = copy((file) => {
    for (const name of ['log.jsonl', 'recording.json'])
      edit(file(name), (text) => `\ufeff${text.replaceAll('\n', '\r\n\r\n')}`);
  });
  expect((await cli(['drift', folder])).stdout).toBe((await cli(['drift', SAMPLE])).stdout);
});

test('a damaged or newer recording is named, and the others still open', async () => {
  const folder = copy(() => {});
  copy((file) => appendFileSync(file('log.jsonl'), 'not json\n'), folder, 'damaged');
  copy(
    (file) => edit(file('recording.json'), (text) => text.replace('"version": 1', '"version": 99')),
    folder,
    'newer',
  );
  const { status, stdout, stderr } = await cli(['show', folder, '--json']);
  expect([status, stdout.trim().split('\n').length]).toEqual([2, 1]);
  expect(stderr).toMatch(/damaged.log\.jsonl:\d+: the line is damaged.*format version 99/s);
});

test('a path without recordings is bad input', async () => {
  expect(await cli(['drift', scratch()])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('no readable recordings'),
  });
});
