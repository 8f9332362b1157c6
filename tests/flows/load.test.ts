import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadFlows } from '../../src/actors/flow/load.js';
import { folderWith } from '../config/folder.js';
import { HEADER, load, stepsOf } from './flows.js';

const SHOP = { 'sites/store.yaml': 'url: http://localhost:${PORT}/app/home?a=1\nstart: node server.js' };

test('reads a header, its hooks and the commands, and keeps variables as names', () => {
  const flow = load(
    `url: \${BASE}/shop
goal: Buy as \${WHO}
tags: [smoke]
public: [BASE]
env: { WHO: ann, PIN: "\${SECRET}" }
onFlowStart: [launchApp]
onFlowComplete: [back]
---
- inputText: \${PIN}
`,
    {},
    { BASE: 'http://localhost:1', SECRET: 'hunter2' },
  );
  expect(flow).toMatchObject({
    name: 'flow',
    goal: 'Buy as ${WHO}',
    target: { url: '${BASE}/shop' },
    env: { WHO: 'ann', PIN: '${SECRET}' },
    publicVariables: ['BASE'],
    commands: [{ step: { command: 'launchApp' } }, { place: `${flow.file}:9:3`, step: { text: '${PIN}' } }],
    onComplete: [{ step: { command: 'back' } }],
  });
  expect(JSON.stringify(flow)).not.toContain('hunter2');
});

test.each(['0123', '1.10', 'no', 'null', '~', 'True', '1e3', '0x1F', '2024-01-02', '12:30'])(
  '%s stays as typed',
  (text) => {
    const steps = stepsOf(load(`${HEADER}- inputText: ${text}\n- tapOn:\n    text: ${text}`).commands);
    expect(steps).toMatchObject([{ text }, { selector: { text } }]);
  },
);

test('any quoted text is typed as it is', () => {
  const texts = fc
    .sample(fc.string({ unit: 'grapheme' }), { seed: 1, numRuns: 300 })
    .filter((text) => !text.includes('${'));
  const flow = load(HEADER + texts.map((text) => `- inputText: ${JSON.stringify(text)}\n`).join(''));
  expect(stepsOf(flow.commands)).toEqual(texts.map((text) => ({ command: 'inputText', text })));
});

test.each<[string, (text: string) => string]>([
  ['a BOM', (text) => `\ufeff${text}`],
  ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['CR', (text) => text.replaceAll('\n', '\r')],
  ['blank lines and comments', (text) => text.replaceAll('\n', ' # note\n\n')],
  ['dashes around it', (text) => `---\n${text}---\n`],
  ['upper case', (text) => text.replace('left', 'LEFT').replace('true', 'TRUE')],
])('reads a file with %s', (_, change) => {
  const flow = load(change(`${HEADER}- swipe:\n    direction: left\n    optional: true\n`));
  expect(stepsOf(flow.commands)).toEqual([{ command: 'swipe', direction: 'left', optional: true, duration: 400 }]);
});

test.each([
  ['url: localhost:3000', 'http://localhost:3000'],
  ['url: example.com/a', 'https://example.com/a'],
  ['appId: https://example.com', 'https://example.com'],
])('starts %s at %s', (header, url) => {
  expect(load(`${header}\n---\n- back`).target).toEqual({ url });
});

test.each([
  ['/cart', 'http://localhost:${PORT}/cart'],
  ['cart', 'http://localhost:${PORT}/app/cart'],
  ['"#/cart"', 'http://localhost:${PORT}/app/home?a=1#/cart'],
  ['localhost:${PORT}/x', 'http://localhost:${PORT}/x'],
  ['https://example.com', 'https://example.com'],
])('a site with the url %s is that profile at %s', (written, url) => {
  const { target } = load(`site: store\nurl: ${written}\n---\n- back`, SHOP);
  expect(target).toEqual({ site: expect.objectContaining({ name: 'store', url }) });
});

test('inlines subflows, with paths from their own folder', () => {
  const flow = load(
    `${HEADER}- runFlow: { file: parts/attach.yaml, env: { A: one }, when: { visible: Hi, platform: Web } }`,
    {
      ...SHOP,
      'parts/attach.yaml': 'env: { B: "${A}" }\n---\n- upload: ${B}.pdf\n- runFlow: bare.yaml',
      'parts/bare.yaml': '- switchTo: store',
      'parts/one.pdf': '',
    },
  );
  const folder = dirname(flow.file);
  expect(flow.commands).toMatchObject([
    {
      kind: 'group',
      env: { A: 'one' },
      when: { visible: { text: 'Hi' }, platform: 'web' },
      optional: false,
      commands: [{ kind: 'group', env: { B: '${A}' } }],
    },
  ]);
  expect(stepsOf(flow.commands)).toEqual([
    { command: 'upload', files: [join(folder, 'parts/one.pdf')] },
    { command: 'switchTo', site: join(folder, 'sites/store.yaml') },
  ]);
});

test("a subflow's hooks run around it, and its launchApp opens its own URL", () => {
  const sub = 'url: https://example.com\nonFlowStart: [scroll]\nonFlowComplete: [back]\n---\n- launchApp';
  expect(stepsOf(load(`${HEADER}- runFlow: sub.yaml`, { 'sub.yaml': sub }).commands)).toMatchObject([
    { command: 'scroll' },
    { command: 'launchApp', appId: 'https://example.com' },
    { command: 'back' },
  ]);
});

test('public variables may stand for numbers and keys', () => {
  const commands =
    '- repeat:\n    times: ${N}\n    while: { notVisible: End }\n    commands:\n      - pressKey: ${KEY}';
  const flow = load(`public: N\nenv: { KEY: tab }\n${HEADER}${commands}`, {}, { N: '3' });
  expect(flow.commands).toMatchObject([
    { kind: 'repeat', times: 3, while: { notVisible: { text: 'End' } }, commands: [{ step: { key: 'Tab' } }] },
  ]);
});

test('expands aliases and merges', () => {
  const flow = load(`${HEADER}- tapOn: &row { text: A, index: 1 }\n- hover: { <<: *row, index: 2 }`);
  expect(stepsOf(flow.commands)[1]).toEqual({ command: 'hover', selector: { text: 'A', index: 2 } });
});

test('a folder gives its own flows in name order, without profiles or settings', () => {
  const flow = `${HEADER}- back`;
  const folder = folderWith({
    '10-pay.yml': flow,
    '2-cart.yaml': flow,
    'parts/sub.yaml': flow,
    'notes.txt': '',
    'profile.yaml': 'url: http://localhost:1\nlocale: de',
    'shadowlab.yaml': 'models: {}',
  });
  expect(loadFlows([folder], {}).map(({ name }) => name)).toEqual(['2-cart', '10-pay']);
});
