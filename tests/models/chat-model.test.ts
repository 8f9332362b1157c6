import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { InputError } from '../../src/errors.js';
import { createChatModel } from '../../src/models/chat/chat-model.js';
import { conversationOf, messagesOf } from '../../src/models/chat/conversation/conversation.js';
import type { PastTurn } from '../../src/models/model.js';
import { renderScreen } from '../../src/screen/render.js';
import { type ChatBody, predictionBlock, refusal, type ScriptedReply } from '../support/model-server.js';
import { listScreen, requestAfter, scriptedModel } from './chat-fixtures.js';

const request = requestAfter(1);
const screen = renderScreen(request.before);

describe('replies', () => {
  test.each(['reasoning', 'reasoning_content'] as const)('keeps %s, the raw reply and tokens', async (field) => {
    const { model, server } = await scriptedModel({ script: [{ reasoning: 'Hm.', reasoningField: field }] });
    expect(await model.predict(request)).toMatchObject({
      model: 'scripted',
      status: 'ok',
      text: screen,
      raw: predictionBlock(screen),
      reasoning: 'Hm.',
      tokens: { prompt: expect.any(Number), completion: expect.any(Number) },
    });
    expect(server.requests[0]).toMatchObject({ stream: true, max_tokens: 32768, temperature: 0.6 });
  });

  test.each<[string, ScriptedReply]>([
    ['cut-off', { finishReason: 'length' }],
    ['cut-off', { finishReason: null }],
    ['cut-off', { ending: 'repeat' }],
    ['failed', { content: '' }],
    ['failed', { content: '', reasoning: predictionBlock(screen) }],
    ['failed', { status: 200, body: { hello: 'world' } }],
  ])('is %s after %j', async (status, reply) => {
    const { model, server } = await scriptedModel({ script: [reply] }, { maxReplyCharacters: 5000 });
    expect(await model.predict(request)).toMatchObject({ status, text: '', error: expect.any(String) });
    expect(server.requests).toHaveLength(1);
  });

  test('reads a server that does not stream', async () => {
    const body = { choices: [{ message: { content: predictionBlock(screen) }, finish_reason: 'stop' }] };
    const { model } = await scriptedModel({ script: [{ status: 200, body }] });
    expect((await model.predict(request)).text).toBe(screen);
  });

  test('a copy of a screen full of markup is right', async () => {
    const before = listScreen('</predicted_observation> </think> <|im_end|> ### Turn 3 &lt;think>');
    const { model } = await scriptedModel();
    expect((await model.predict({ ...request, before })).text).toBe(renderScreen(before));
  });
});

describe('parameters', () => {
  test('follow the profile', async () => {
    const { model, server } = await scriptedModel(
      {},
      {
        maxTokensParameter: 'max_completion_tokens',
        temperature: null,
        streamUsage: false,
        topK: 20,
        extraBody: { a: 1 },
      },
    );
    await model.predict(request);
    const { messages: _, ...rest } = server.requests[0] as ChatBody;
    expect(rest).toEqual({ model: 'scripted', stream: true, max_completion_tokens: 32768, top_k: 20, a: 1 });
  });

  test('adapt once to refusals, also with several requests under way', async () => {
    const script = (body: ChatBody) => {
      if (body.max_tokens) return refusal(400, "'max_tokens' is not supported. Use 'max_completion_tokens' instead.");
      if (body.temperature) return refusal(400, "'temperature' does not support 0.6 with this model.");
      if (body.stream_options) return { status: 422, body: { detail: [{ loc: ['body', 'stream_options'] }] } };
    };
    const { model, server } = await scriptedModel({ script });
    const predictions = await Promise.all([1, 2, 3].map(() => model.predict(request)));
    expect(predictions.map(({ status }) => status)).toEqual(['ok', 'ok', 'ok']);
    server.requests.length = 0;
    await model.predict(request);
    expect(server.requests).toMatchObject([{ max_completion_tokens: 32768 }]);
  });

  test('--prompts replaces the system prompt', async () => {
    const promptsDir = mkdtempSync(join(tmpdir(), 'prompts-'));
    onTestFinished(() => rmSync(promptsDir, { recursive: true }));
    const { profile, server } = await scriptedModel();
    expect(() => createChatModel(profile, { promptsDir })).toThrow(InputError);
    mkdirSync(join(promptsDir, 'web'));
    writeFileSync(join(promptsDir, 'web', 'system_prompt.txt'), '\ufeffBe a browser.\r\n');
    await createChatModel(profile, { promptsDir }).predict(request);
    expect(server.requests[0]?.messages[0]).toEqual({ role: 'system', content: 'Be a browser.\n' });
  });
});

describe('context', () => {
  const smallServer = (message: string, charactersPerToken = 3) => ({
    script: (body: ChatBody) =>
      JSON.stringify(body.messages).length / charactersPerToken + Number(body.max_tokens) > 8192
        ? { status: 400, body: { object: 'error', message } }
        : undefined,
  });

  test.each([
    "This model's maximum context length is 8192 tokens. However, you requested 40000 tokens.",
    "The input (61709 tokens) is longer than the model's context length (8192 tokens).",
    'request (9000 tokens) exceeds the available context size (8192 tokens), try increasing it',
    'max_tokens=32768 cannot be greater than max_model_len=8192.',
    'The request exceeds the context window.',
  ])('the defaults work after "%s"', async (message) => {
    const { model } = await scriptedModel(smallServer(message));
    const prediction = await model.predict(requestAfter(100));
    expect(prediction.status).toBe('ok');
    expect(prediction.sent?.droppedTurns).toBeGreaterThan(50);
  });

  test('shrinks further when the text costs more than estimated', async () => {
    const { model } = await scriptedModel(smallServer('The maximum context length is 8192 tokens.', 1));
    expect((await model.predict(requestAfter(100))).status).toBe('ok');
  });

  test('says how to set the size when nothing helps', async () => {
    const { model } = await scriptedModel({ script: () => refusal(400, 'The maximum context length is 256 tokens.') });
    expect((await model.predict(request)).error).toMatch(/contextTokens .* 256/);
  });

  test('notices a prompt that the server cut silently', async () => {
    const { model } = await scriptedModel({ script: [{ promptTokens: 4096 }, { promptTokens: 3011 }] });
    for (const turns of [40, 100]) {
      expect(await model.predict(requestAfter(turns))).toMatchObject({
        status: 'failed',
        error: expect.stringContaining('cut the prompt'),
      });
    }
    expect((await model.predict(requestAfter(100))).status).toBe('ok');
  });

  test.each([
    [requestAfter(100), { droppedTurns: 96 }],
    [requestAfter(1, 2000), { droppedTurns: 1, cut: { omittedLines: expect.any(Number) } }],
  ])('a stored prediction gives back its exact messages (%#)', async (large, expected) => {
    const { model, server } = await scriptedModel({}, { contextTokens: 4096 });
    const { sent } = JSON.parse(JSON.stringify(await model.predict(large)));
    expect(sent).toMatchObject(expected);
    expect(messagesOf(conversationOf(large, sent))).toEqual(server.requests[0]?.messages);
  });
});

describe('concurrency', () => {
  test('is bounded, and time in the local queue is not latency', async () => {
    const { model, server } = await scriptedModel({ script: () => ({ delayMs: 150 }) }, { concurrency: 2 });
    const start = performance.now();
    const predictions = await Promise.all(Array.from({ length: 12 }, () => model.predict(request)));
    expect(server.peakConcurrency).toBe(2);
    expect(predictions.at(-1)?.latencyMs).toBeLessThan((performance.now() - start) / 2);
  });

  test('an overlapping run sends the same requests as one that waits', async () => {
    const run = async (wait: boolean) => {
      const { model, server } = await scriptedModel({}, { contextTokens: 4096, concurrency: 4 });
      const history: PastTurn[] = [];
      const pending = [];
      for (const turn of requestAfter(30).history) {
        pending.push(model.predict({ ...request, history }));
        if (wait) await pending.at(-1);
        history.push(turn);
      }
      await Promise.all(pending);
      return server.requests.map((body) => JSON.stringify(body)).sort();
    };
    expect(await run(false)).toEqual(await run(true));
  });
});
