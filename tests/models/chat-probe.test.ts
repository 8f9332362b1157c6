import { expect, test } from 'vitest';
import { probeModel } from '../../src/models/chat/probe.js';
import { type ModelServerOptions, refusal } from '../support/model-server.js';
import { scriptedModel } from './chat-fixtures.js';

test('a working model needs no hints', async () => {
  const { profile } = await scriptedModel();
  expect(await probeModel(profile, {})).toMatchObject({ ok: true, hints: [] });
});

test('a server that is down is named', async () => {
  const { profile, server } = await scriptedModel();
  await server.close();
  expect((await probeModel(profile, {})).summary).toContain(`Cannot reach ${server.baseUrl}`);
});

test.each<[string, boolean, ModelServerOptions]>([
  ['Set OPENAI_API_KEY', false, { script: [refusal(401, 'Unauthorized')] }],
  [
    'It serves: big, small',
    false,
    { script: [refusal(404, 'No such model')], models: [{ id: 'big' }, { id: 'small' }] },
  ],
  ['temperature: null', true, { script: [refusal(400, 'Unsupported parameter: temperature')] }],
  ['contextTokens: 8192', true, { models: [{ id: 'scripted', max_model_len: 8192 }] }],
  ['contextTokens: 4096', true, { script: [refusal(400, 'The maximum context length is 4096 tokens')] }],
  ['no <predicted_observation> block', false, { script: [{ content: 'Sure!' }] }],
])('says "%s"', async (advice, ok, options) => {
  const { profile } = await scriptedModel(options);
  const result = await probeModel(profile, {});
  expect(result.ok).toBe(ok);
  expect([result.summary, ...result.hints].join('\n')).toContain(advice);
});
