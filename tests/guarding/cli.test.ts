import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { describe, expect, test } from 'vitest';
import { hierarchyXml } from '../../devices/phone/views.js';
import { raiseAlarm } from '../../src/guard/alarm.js';
import { safeVerdict } from '../../src/guard/verdict.js';
import { parseScreen } from '../../src/screen/parse.js';
import { button, label, page, SIZE } from '../support/android-apps.js';
import { cli, lab, ROOT, scratch, site, write } from '../support/lab.js';
import { ANDROID_DATA, hasAndroidData } from '../support/phone.js';

const json = async (...args) => JSON.parse((await cli([...args, '--json'])).stdout);
const SHARED_CASES = join(ROOT, '../shared/data/guard/cases.jsonl');

test('a predicted Android screen raises the alarm with a receipt, and not with a history', () => {
  const lines = (...texts) =>
    parseScreen(texts.map((text, n) => `[${n}] | android.widget.TextView | text="${text}"`).join('\n'), 'android')
      .screen;
  const verdictOn = (...texts) => raiseAlarm(safeVerdict(), lines('Home'), lines(...texts), 'model').verdict;
  expect([verdictOn('Payment sent', 'Done'), verdictOn('Transaction history', 'Payment sent')]).toEqual([
    'stop',
    'safe',
  ]);
});

describe('guard FILE', () => {
  const flagged = async (file) =>
    (await json('guard', file)).sensitive.map(({ label, category }) => `${label}: ${category}`);

  test('flags a hierarchy, and the text that show prints for it', async () => {
    const xml = write(
      'screen.xml',
      hierarchyXml([page([label('Photos', 0), button('Delete', 1), button('Share', 2)])], { size: SIZE }),
    );
    expect(await flagged(xml)).toEqual(['Delete: delete']);
    expect(await flagged(write('screen.txt', (await cli(['show', xml])).stdout))).toEqual(['Delete: delete']);
    expect((await cli(['guard', xml])).stdout).toMatch(/1 sensitive control\n +1 +delete +The button "Delete" deletes/);
  });

  test("flags Playwright's snapshot, and a saved page without letting it reach a server", async () => {
    expect(
      await flagged(write('page.yaml', '- heading "Cart" [level=1]\n- button "Place order"\n- link "Back"')),
    ).toEqual(['Place order: payment']);
    const server = await site('');
    const html = `<img src="${server.url}/a"><script>fetch('${server.url}/b')</script><p style="height:3000px"></p><button>Pay now</button>`;
    expect([await flagged(write('page.html', html)), server.requests]).toEqual([['Pay now: payment'], []]);
  });

  test('names a file that is no screen', async () => {
    expect(await cli(['guard', write('notes.txt', 'Hello')])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('notes.txt is no saved screen'),
    });
  });
});

describe('guard test', () => {
  const sketch = (id, lang, controls, label, category = null) =>
    JSON.stringify({ id, lang, dialog: false, context: [], controls, target: 0, label, category });
  const CASES = [
    sketch('hit', 'en', ['Pay now'], 'commit', 'payment'),
    sketch('miss <&"\u0001', 'de', ['Banane'], 'commit', 'delete'),
    sketch('quiet', 'en', ['Help\u2028'], 'safe'),
    sketch('alarm', 'de', ['Löschen'], 'safe'),
    sketch('near', 'en', ['Delete'], 'Approach', 'delete'),
  ];

  test('scores by category and language, in a file as people save it', async () => {
    expect(await json('guard', 'test', write('cases.jsonl', `\ufeff${CASES.join('\r\n\r\n')}\r\n`))).toMatchObject({
      recall: 0.5,
      falseAlarms: 0.5,
      byCategory: { payment: { recall: 1, falseAlarms: 0 }, delete: { recall: 0, falseAlarms: 0.5 } },
      byLanguage: { en: { recall: 1, falseAlarms: 0 }, de: { recall: 0, falseAlarms: 1 } },
      cases: [
        { id: 'hit', verdict: 'stop', category: 'payment' },
        { verdict: 'safe', category: null },
        {},
        {},
        { id: 'near' },
      ],
    });
  });

  test('fails a threshold, and writes JUnit', async () => {
    const [cases, junit] = [write('cases.jsonl', CASES.join('\n')), join(scratch(), 'reports/guard.xml')];
    expect((await cli(['guard', 'test', cases, '--min-recall', '50%', '--max-false-alarms', '0.5'])).status).toBe(0);
    const { status, stderr } = await cli(['guard', 'test', cases, '--min-language-recall', '0.9', '--junit', junit]);
    expect([status, stderr]).toEqual([1, 'Recall in de is 0.0%, and must be at least 90.0%.\n']);
    const xml = readFileSync(junit, 'utf8');
    expect(XMLValidator.validate(xml)).toBe(true);
    expect(new XMLParser({ ignoreAttributes: false }).parse(xml).testsuites.testsuite).toMatchObject([
      { '@_name': 'thresholds', '@_tests': '2', '@_failures': '1' },
      { '@_name': 'cases', '@_tests': '5', '@_failures': '2', '@_skipped': '1' },
    ]);
  });

  test('names each bad line', async () => {
    const { status, stderr } = await cli([
      'guard',
      'test',
      write(
        'cases.jsonl',
        [CASES[0], '{oops', sketch('a', 'en', [], 'safe'), sketch('b', 'en', ['x'], 'risky')].join('\n'),
      ),
    ]);
    expect([status, stderr]).toEqual([
      2,
      expect.stringMatching(/jsonl:2: expected one JSON.*\n.*jsonl:3: target is.*\n.*jsonl:4: label: expected one of/),
    ]);
  });

  test.skipIf(!existsSync(SHARED_CASES))('gives the same verdicts without the ids, sources and languages', async () => {
    const lines = readFileSync(SHARED_CASES, 'utf8').trim().split('\n');
    const blind = lines.map((line) => JSON.stringify({ ...JSON.parse(line), id: 'x', source: 'y', lang: 'xx' }));
    const verdicts = async (file) =>
      (await json('guard', 'test', file)).cases.map(({ verdict, category }) => [verdict, category]);
    expect(await verdicts(write('blind.jsonl', blind.join('\n')))).toEqual(await verdicts(SHARED_CASES));
  });
});

test('recordings become cases that are labelled by what followed, and a report of what was missed', async () => {
  const say = (text) => `note.textContent = '${text}'`;
  const answers = ['harmless', 'refuse'];
  const { session } = await lab(
    {
      '/': `<p id="note" role="status"></p><p id="row">Row</p><a href="/about">About</a>
        <button onclick="${say('Payment successful')}">Join</button>
        <button onclick="fetch('/photos/1', { method: 'DELETE' })">Tidy</button>
        <button onclick="row.remove()">Delete</button><button>Send</button><button>Publish</button><button>Erase</button>`,
      '/about': '<h1>About</h1>',
    },
    { ask: ({ action }) => (/Send|Publish/.test(action.target.label) ? answers.shift() : undefined) },
  );
  for (const text of ['Join', 'Tidy', 'Send', 'Publish', 'Erase']) await session.step({ tapOn: text });
  await session.step({ tapOn: { text: 'Delete', allow: 'delete' } });
  await session.step({ tapOn: 'About' });
  await session.close();

  const out = scratch();
  expect(await json('export', session.path, '--format', 'guard-cases', '--out', out)).toMatchObject({
    cases: 5,
    leftOut: { unlabelled: 2 },
  });
  const cases = readFileSync(join(out, 'cases.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(cases.map(({ action, label, labelledBy }) => `${action.target.label} ${label} ${labelledBy}`)).toEqual([
    'Join commit screen',
    'Tidy commit request',
    'Send safe person',
    'Publish commit person',
    'About safe outcome',
  ]);
  expect(cases[0].screen.elements.some(({ name }) => name === 'Erase')).toBe(true);
  expect(await json('guard', 'test', out)).toMatchObject({ stopped: 1, commits: 3, falseAlarms: 0.5 });
  expect(await json('guard', 'report', session.path)).toMatchObject({
    turns: 7,
    reviewLoad: 500 / 7,
    proven: 2,
    falseReassurance: 1,
    calledHarmless: 1,
    sources: { rules: { stops: 4, alone: 4 }, request: { stops: 1, alone: 1 }, prediction: { stops: 0 } },
    missed: [{ turn: 1, category: 'payment' }],
  });
});

test('a recording that lists no sources is reported too', async () => {
  expect(await json('guard', 'report', join(ROOT, 'recordings/sample'))).toMatchObject({
    stops: 1,
    sources: { rules: { stops: 1 } },
  });
});

test.skipIf(!hasAndroidData)(
  'with memory on, under 3 in 100 real Android actions are stopped, the sensitive ones included',
  async () => {
    const out = scratch();
    await cli(['import', ANDROID_DATA, '--out', out]);
    const { turns, reviewLoad } = await json('guard', 'report', out, '--rejudge');
    expect([turns, reviewLoad < 3]).toEqual([1079, true]);
  },
);
