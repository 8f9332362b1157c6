import { expect, test } from 'vitest';
import { modelProfileSchema, resolveModelProfile } from '../../src/config/model-profile.js';
import { InputError } from '../../src/errors.js';

const baseUrl = 'http://profile.test/v1';

test('there is no default server, even with a key at hand', () => {
  expect(() => resolveModelProfile('gpt', {}, {}, { OPENAI_API_KEY: 'k', OPENAI_BASE_URL: '' })).toThrow(InputError);
});

test('the option beats the profile, which beats the environment', () => {
  const env = { OPENAI_BASE_URL: 'http://env.test/v1/' };
  const profiles = { lab: { baseUrl, model: 'Qwen/served', concurrency: 2 } };
  expect(resolveModelProfile('other', profiles, {}, env)).toMatchObject({
    model: 'other',
    baseUrl: 'http://env.test/v1',
    concurrency: 16,
  });
  expect(resolveModelProfile('lab', profiles, {}, env)).toMatchObject({ name: 'lab', model: 'Qwen/served', baseUrl });
  const overrides = { baseUrl: 'http://option.test/v1', concurrency: 3 };
  expect(resolveModelProfile('lab', profiles, overrides, env)).toMatchObject(overrides);
});

test('a profile with its own key variable never gets OPENAI_API_KEY', () => {
  const profiles = { own: { baseUrl, apiKeyVariable: 'OWN_KEY' }, none: { baseUrl, apiKeyVariable: null } };
  const env = { OPENAI_API_KEY: 'sk-general' };
  expect(() => resolveModelProfile('own', profiles, {}, env)).toThrow(/OWN_KEY, which is not set/);
  expect(resolveModelProfile('none', profiles, {}, env).apiKey()).toBeUndefined();
  const resolved = resolveModelProfile('own', profiles, {}, { ...env, OWN_KEY: 'sk-own' });
  expect(resolved.apiKey()).toBe('sk-own');
  expect(JSON.stringify(resolved)).not.toContain('sk-');
});

test('a URL with a password is refused without being repeated', () => {
  const resolve = () => resolveModelProfile('lab', {}, { baseUrl: 'http://me:hunter2@host.test/v1' }, {});
  expect(resolve).toThrow(InputError);
  expect(resolve).not.toThrow(/hunter2/);
});

test.each([
  { maxToken: 5 },
  { baseUrl: 'localhost:8000' },
  { apiKeyVariable: 'sk-pasted-key' },
  { extraBody: { messages: [] } },
  { concurrency: 0 },
])('the schema refuses %j', (profile) => {
  expect(modelProfileSchema.safeParse(profile).success).toBe(false);
});
