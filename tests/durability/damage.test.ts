/** Whatever is wrong with one recording, it is named, and the commands go on with the others. */
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { appendFileSync, cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { measure } from '../../src/dataset/drift/measure.js';
import { InputError } from '../../src/errors.js';
import { conversationOf } from '../../src/models/chat/conversation/conversation.js';
import { requestFor } from '../../src/models/history.js';
import { readRecording } from '../../src/recording/reader.js';
import { readTurn } from '../../src/recording/turn.js';
import { describeAction } from '../../src/screen/action.js';
import { cli, ROOT, scratch, site, write } from '../support/lab.js';

const SAMPLES = join(ROOT, 'tests/durability/version-1');
const read = (file) => readFileSync(file, 'utf8');
const edit = (file, change) => writeFileSync(file, change(read(file)));
const firstScreenOf = (path) => /"screen":"(.+?)"/.exec(read(join(path, 'log.jsonl')))[1];

function copy(platform, path = join(scratch(), 'copy')) {
  cpSync(join(SAMPLES, platform), path, { recursive: true });
  return path;
}

/** Stores it under the name that it should have, or a screen of that name from elsewhere would serve. */
function replaceCapture(path, name, content, packed = gzipSync(content)) {
  const renamed = `${createHash('sha256').update(content).digest('hex').slice(0, 32)}.json.gz`;
  writeFileSync(join(path, 'captures', renamed), packed);
  edit(join(path, 'log.jsonl'), (log) => log.replaceAll(name, renamed));
}

const HARMS = {
  'lost-header': (path) => rmSync(join(path, 'recording.json')),
  'odd-header': (path) => edit(join(path, 'recording.json'), (text) => text.replace(/"app": ".*"/, '"app": {}')),
  'lost-log': (path) => rmSync(join(path, 'log.jsonl')),
  'endless-log': (path) => {
    rmSync(join(path, 'log.jsonl'));
    execFileSync('mkfifo', [join(path, 'log.jsonl')]);
  },
  'odd-entry': (path) => appendFileSync(join(path, 'log.jsonl'), '{"type":"guard","turn":1,"sensitive":7}\n'),
  'deep-entry': (path) =>
    edit(join(path, 'log.jsonl'), (log) =>
      log.replace('"action":{', `"action":{"x":${'['.repeat(1e5)}${']'.repeat(1e5)},`),
    ),
  'file-elsewhere': (path) =>
    edit(join(path, 'log.jsonl'), (log) => log.replace(firstScreenOf(path), '../../x.json.gz')),
  'odd-screen': (path) =>
    replaceCapture(path, firstScreenOf(path), '{"platform":"web","url":"","title":"","elements":[null]}'),
  'swapped-screen': (path) =>
    replaceCapture(path, firstScreenOf(path), 'one', gzipSync('{"platform":"web","url":"","title":"","elements":[]}')),
  'gzip-bomb': (path) =>
    replaceCapture(path, firstScreenOf(path), 'bomb', Buffer.concat(Array(4000).fill(gzipSync(Buffer.alloc(2 ** 20))))),
  'odd-addition': (path) => writeFileSync(join(path, 'additions/9.jsonl'), '{"type":"review","turn":1}\n'),
  'folder-as-addition': (path) => mkdirSync(join(path, 'additions/9.jsonl')),
  'file-as-additions': (path) => {
    rmSync(join(path, 'additions'), { recursive: true });
    writeFileSync(join(path, 'additions'), '');
  },
  newer: (path) => writeFileSync(join(path, 'recording.json'), '{"format":"shadowlab-recording","version":2}'),
};

function damagedFolder() {
  const folder = scratch();
  copy('android', join(folder, 'sound'));
  for (const [name, harm] of Object.entries(HARMS)) harm(copy('web', join(folder, name)));
  return folder;
}

test.for([['show', '--json'], ['drift'], ['guard', 'report']])('%s names each, and goes on', async (command) => {
  const folder = damagedFolder();
  const { status, stdout, stderr } = await cli([...command, folder]);
  expect([status, stdout.length > 0, stderr]).toEqual([2, true, expect.not.stringMatching(/\n +at /)]);
  // The guard's report needs no screens.
  const expected = Object.keys(HARMS).filter((name) => command[0] !== 'guard' || !/screen|bomb/.test(name));
  expect(expected.filter((name) => !stderr.includes(join(folder, name)))).toEqual([]);
  expect(stderr).toContain('has format version 2, and this shadowlab reads up to 1');
});

test('record names them, and records', async () => {
  const out = damagedFolder();
  const flow = write('flow.yaml', `url: ${(await site('<button>Go</button>')).url}\n---\n- tapOn: Go`);
  const { status, stderr } = await cli(['record', flow, flow, '--out', out]);
  expect([status, stderr.match(/odd-entry/g).length]).toEqual([0, 1]);
});

test('a damaged addition takes no turn with it, and an addition cannot rewrite the log', () => {
  const path = copy('web');
  writeFileSync(
    join(path, 'additions/9.jsonl'),
    '?\n{"type":"end","status":"failed"}\n{"type":"doubt","turn":1,"reason":""}\n',
  );
  const damage = [];
  const { status, turns } = readRecording(path, ({ message }) => damage.push(message));
  const sound = readRecording(join(SAMPLES, 'web'));
  expect([status, turns, damage]).toEqual([sound.status, sound.turns, [expect.stringContaining('9.jsonl:1')]]);
});

test("a later release's entries and fields are passed over", () => {
  const path = copy('web');
  appendFileSync(join(path, 'log.jsonl'), '{"type":"new","turn":1}\n{"type":"guard","turn":1,"predictions":5}\n');
  expect(readRecording(path).turns).toEqual(readRecording(join(SAMPLES, 'web')).turns);
});

test('a log opens wherever it is cut', () => {
  const path = copy('web');
  const log = readFileSync(join(path, 'log.jsonl'));
  const property = fc.property(fc.nat(log.length - 2), (length) => {
    writeFileSync(join(path, 'log.jsonl'), log.subarray(0, length));
    const ended =
      log
        .subarray(0, length)
        .toString()
        .match(/"outcome":"done".*\n/g) ?? [];
    const { status, turns } = readRecording(path);
    expect(status).toBe('interrupted');
    expect(turns.filter(({ outcome }) => outcome === 'done').length).toBeGreaterThanOrEqual(ended.length);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test.for(['web', 'android'])('an odd value anywhere in a %s recording is damage, or does no harm', (platform) => {
  const path = copy(platform);
  const log = read(join(path, 'log.jsonl'));
  const captures = readdirSync(join(path, 'captures')).filter(
    (name) => name.endsWith('.json.gz') && log.includes(name),
  );
  const placesIn = (value) =>
    Object.entries(typeof value === 'object' && value ? value : {}).flatMap(([key, inner]) => [
      [value, key],
      ...placesIn(inner),
    ]);
  const odd = fc.constantFrom(undefined, null, -1, 1e15, '', 'x', true, [], [null], {}, { toString: 1 });
  const property = fc.property(
    fc.option(fc.constantFrom(...captures), { freq: 2 }),
    fc.nat(),
    odd,
    (capture, pick, value) => {
      const values = capture
        ? [JSON.parse(gunzipSync(readFileSync(join(path, 'captures', capture))).toString())]
        : log
            .trim()
            .split('\n')
            .map((line) => JSON.parse(line));
      const places = values.flatMap(placesIn);
      const [holder, key] = places[pick % places.length];
      holder[key] = value;
      const text = values.map((entry) => `${JSON.stringify(entry)}\n`).join('');
      writeFileSync(join(path, 'log.jsonl'), capture ? log : text);
      if (capture) replaceCapture(path, capture, text);
      try {
        const recording = readRecording(path);
        measure([recording], { onDamaged() {} });
        for (const turn of recording.turns) {
          describeAction(readTurn(turn, recording.captures).action);
          conversationOf(requestFor(recording, turn), { systemPrompt: '', droppedTurns: 0 });
        }
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 150, unbiased: true });
});
