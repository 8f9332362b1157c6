import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadSettings } from '../../src/config/settings.js';
import { folderWith, refusalOf } from './folder.js';

test('reads the nearest settings, with real numbers, switches and nulls', () => {
  const folder = folderWith({
    'shadowlab.yaml': 'models: { far: {} }',
    'a/shadowlab.yaml': 'models:\n  q: { temperature: null, maxTokens: 9, extraBody: { think: false } }',
  });
  expect(loadSettings(join(folder, 'a/b'))).toEqual({
    models: { q: { temperature: null, maxTokens: 9, extraBody: { think: false } } },
  });
});

test('no file and an empty file set nothing', () => {
  expect(loadSettings(folderWith({}))).toEqual({ models: {} });
  expect(loadSettings(folderWith({ 'shadowlab.yaml': '# later' }))).toEqual({ models: {} });
});

test('places each mistake, and does not repeat a key that was pasted in', () => {
  const folder = folderWith({ 'shadowlab.yaml': 'models:\n  q:\n    apiKey: sk-hunter2\n    temperature: hot' });
  const report = refusalOf(() => loadSettings(folder));
  expect(report).toContain('shadowlab.yaml:3:5: models.q: unknown option "apiKey". Did you mean "apiKeyVariable"?');
  expect(report).toContain('shadowlab.yaml:4:18: models.q.temperature: expected a number.');
  expect(report).not.toContain('hunter2');
});
