import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadSite } from '../../src/config/site.js';
import { folderWith, refusalOf } from './folder.js';

const URL_LINE = 'url: http://localhost:1\n';

test('reads a whole profile, with paths from its own folder', () => {
  const folder = folderWith({
    'sites/store.yml': `url: localhost:\${PORT}
viewport: 800x600
emulate: Pixel 7
locale: de_de
timezone: europe/berlin
login: ../auth.json
start: { command: "serve -p \${PORT:-80}", cwd: .., timeoutMs: 9000 }
settleTimeoutMs: 2_000`,
    'auth.json': '{ "cookies": [], "origins": [] }',
  });
  expect(loadSite('store', join(folder, 'flows/deep'))).toStrictEqual({
    name: 'store',
    file: join(folder, 'sites/store.yml'),
    url: 'http://localhost:${PORT}',
    viewport: { width: 800, height: 600 },
    emulate: 'Pixel 7',
    locale: 'de-DE',
    timezone: 'Europe/Berlin',
    login: join(folder, 'auth.json'),
    start: { command: 'serve -p ${PORT:-80}', cwd: folder, timeoutMs: 9000 },
    settleTimeoutMs: 2000,
  });
});

test("the nearest profile wins, the package's own come last, and a path is taken as one", () => {
  const folder = folderWith({
    'sites/a.yaml': URL_LINE,
    'app/sites/a.yaml': 'url: http://localhost:2',
    'b.yaml': URL_LINE,
  });
  expect(loadSite('a', join(folder, 'app/sites/a/flows')).url).toBe('http://localhost:2');
  expect(loadSite('a', folder).url).toBe('http://localhost:1');
  expect(loadSite('shop', folder).file).not.toContain(folder);
  expect(loadSite('../b.yaml', join(folder, 'app')).name).toBe('b');
  expect(loadSite(join(folder, 'b.yaml'), '.').name).toBe('b');
});

test('an unknown name lists the near ones', () => {
  const folder = folderWith({ 'sites/webmail.yaml': URL_LINE });
  expect(refusalOf(() => loadSite('webmial', folder))).toContain('Did you mean "webmail"?');
  expect(refusalOf(() => loadSite('zzz', folder))).toMatch(/Known sites: .*webmail/);
});

test.each([
  ['', 'empty'],
  ['locale: de', '1:1: needs "url"'],
  ['url: ftp://example.com', 'expected a full URL'],
  ['url: http://localhost:${PORT}', 'Add start'],
  ['url: ${BASE}', '${PORT} only'],
  [`${URL_LINE}viewPort: 1x1`, '2:1: unknown option "viewPort". Did you mean "viewport"?'],
  [`${URL_LINE}viewport: { width: wide, height: 1 }`, '2:20: viewport.width: expected whole pixels'],
  [`${URL_LINE}locale: German`, 'language tag'],
  [`${URL_LINE}timezone: Europe/Berln`, 'Did you mean "Europe/Berlin"?'],
  [`${URL_LINE}device: Pixel 7`, 'use emulate'],
  [`${URL_LINE}start: { command: a, cwd: nowhere }`, 'not a folder'],
  [`${URL_LINE}login: brokn.json`, 'Did you mean "broken.json"?'],
  [`${URL_LINE}login: broken.json`, 'not valid JSON'],
  [`${URL_LINE}login: other.json`, 'not a Playwright storage state'],
  [`${URL_LINE}---\n- back`, 'a flow, not a site profile'],
])('explains the profile %j', (profile, words) => {
  const folder = folderWith({ 'a.yaml': profile, 'broken.json': 'hunter2', 'other.json': '{}' });
  const report = refusalOf(() => loadSite('a.yaml', folder));
  expect(report).toContain(words);
  expect(report).not.toContain('hunter2');
});
