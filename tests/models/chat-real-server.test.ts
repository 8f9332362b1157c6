import { expect, test } from 'vitest';
import { resolveModelProfile } from '../../src/config/model-profile.js';
import { createChatModel } from '../../src/models/chat/chat-model.js';
import { requestAfter } from './chat-fixtures.js';

const { SHADOWLAB_TEST_BASE_URL: baseUrl, SHADOWLAB_TEST_MODEL: model } = process.env;

/** Checks the protocol and not the prediction, so that the smallest model will do. */
test.skipIf(!baseUrl || !model)(
  'a real server answers (needs SHADOWLAB_TEST_BASE_URL and SHADOWLAB_TEST_MODEL)',
  { timeout: 900_000 },
  async () => {
    const profiles = { real: { model, baseUrl, maxTokens: 300, temperature: 0 } };
    const chat = createChatModel(resolveModelProfile('real', profiles, {}, process.env), {});
    for (const prediction of await Promise.all([1, 40].map((turns) => chat.predict(requestAfter(turns))))) {
      expect(prediction.raw || prediction.reasoning, prediction.error).toBeTruthy();
      expect(prediction.tokens?.prompt).toBeGreaterThan(200);
      expect(prediction.tokens?.completion).toBeGreaterThan(0);
      expect(prediction.error ?? 'The reply is usable').toMatch(/^The (reply|<predicted_observation> block) /);
    }
  },
);
