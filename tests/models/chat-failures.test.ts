import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { refusal, type ScriptedReply } from '../support/model-server.js';
import { requestAfter, scriptedModel } from './chat-fixtures.js';

const request = requestAfter(0);

describe('retries', () => {
  test.each<ScriptedReply>([
    refusal(429, 'Slow down'),
    refusal(503, 'Loading'),
    { ending: 'drop' },
    { ending: 'error' },
  ])('mend %j', async (reply) => {
    const { model, server } = await scriptedModel({ script: [reply] });
    const prediction = await model.predict(request);
    expect(prediction.status).toBe('ok');
    expect(prediction.raw?.match(/Page URL/g)).toHaveLength(1);
    expect(server.requests[1]).toEqual(server.requests[0]);
  });

  test('wait for Retry-After', async () => {
    const { model } = await scriptedModel({ script: [refusal(429, 'Slow down', { 'retry-after': '1' })] });
    expect((await model.predict(request)).latencyMs).toBeGreaterThanOrEqual(990);
  });

  test.each([
    refusal(400, 'No'),
    refusal(401, 'No'),
    refusal(404, 'No'),
    refusal(429, 'No', { 'retry-after': '3600' }),
  ])('are not spent on %j', async (reply) => {
    const { model, server } = await scriptedModel({ script: [reply] });
    expect((await model.predict(request)).status).toBe('failed');
    expect(server.requests).toHaveLength(1);
  });

  test('stop while the server is down, and start again once it is back', async () => {
    const down = refusal(502, 'Bad gateway');
    const { model, server } = await scriptedModel({ script: [down, down, down, {}, down] }, { retries: 1 });
    const seen = [];
    for (let turn = 0; turn < 4; turn++) seen.push([(await model.predict(request)).status, server.requests.length]);
    expect(seen).toEqual([
      ['failed', 2],
      ['failed', 3],
      ['ok', 4],
      ['ok', 6],
    ]);
  });
});

test('a connection is not reused, as llama.cpp closes it unannounced', async () => {
  const { model, server } = await scriptedModel();
  await model.predict(request);
  expect(server.headers[0]?.connection).toBe('close');
});

describe('silence', () => {
  const impatient = { firstTokenTimeoutSeconds: 0.6, silenceTimeoutSeconds: 0.6 };

  test.each<[ScriptedReply, string, string]>([
    [{ delayMs: 30_000 }, 'failed', 'firstTokenTimeoutSeconds'],
    [{ ending: 'hang' }, 'cut-off', 'silenceTimeoutSeconds'],
  ])('ends %j', async (reply, status, setting) => {
    const { model } = await scriptedModel({ script: [reply] }, impatient);
    expect(await model.predict(request)).toMatchObject({ status, error: expect.stringContaining(setting) });
  });

  test('ends neither a long reply nor one that is queued behind it', async () => {
    const slow = { reasoning: 'x'.repeat(4000), chunkDelayMs: 60 };
    const { model } = await scriptedModel({ script: [slow], oneSlot: true }, impatient);
    const predictions = await Promise.all([model.predict(request), model.predict(request)]);
    expect(predictions.map(({ status }) => status)).toEqual(['ok', 'ok']);
  });
});

test.each<ScriptedReply>([{ delayMs: 30_000 }, { ending: 'hang' }, refusal(429, 'Later', { 'retry-after': '100' })])(
  'an abort ends a request that met %j, and one in the queue',
  async (reply) => {
    const { model, server } = await scriptedModel({ script: [reply] }, { concurrency: 1 });
    const [running, queued] = [new AbortController(), new AbortController()];
    const [first, second] = [model.predict(request, running.signal), model.predict(request, queued.signal)];
    await vi.waitFor(() => expect(server.requests).toHaveLength(1), 5000);
    queued.abort();
    expect((await second).error).toContain('cancelled');
    running.abort();
    expect((await first).error).toContain('cancelled');
    expect(server.requests).toHaveLength(1);
  },
);

describe('privacy', () => {
  const key = 'sk-test-0123456789';

  test('a key is sent, and never stored', async () => {
    const script = [refusal(401, `Wrong key ${key}`), { content: key, reasoning: key }];
    const { model, server } = await scriptedModel({ script }, {}, { OPENAI_API_KEY: key });
    expect(JSON.stringify([await model.predict(request), await model.predict(request)])).not.toContain(key);
    expect(server.headers[0]?.authorization).toBe(`Bearer ${key}`);
  });

  test('the SDK takes no credentials from the environment by itself', async () => {
    onTestFinished(() => void vi.unstubAllEnvs());
    for (const name of ['OPENAI_API_KEY', 'OPENAI_ADMIN_KEY', 'OPENAI_ORG_ID']) vi.stubEnv(name, key);
    const { model, server } = await scriptedModel({}, { apiKeyVariable: null });
    expect((await model.predict(request)).status).toBe('ok');
    expect(server.headers[0]?.authorization).toBeUndefined();
    expect(JSON.stringify(server.headers)).not.toContain(key);
  });

  test('a redirect is not followed', async () => {
    const { server: other } = await scriptedModel();
    const redirect = { status: 307, headers: { location: `${other.baseUrl}/chat/completions` } };
    const { model } = await scriptedModel({ script: [redirect] });
    expect((await model.predict(request)).error).toContain('Redirects are not followed');
    expect(other.requests).toEqual([]);
  });
});
