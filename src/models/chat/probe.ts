import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import type { ResolvedModel } from '../../config/model-profile.js';
import { parseScreen } from '../../screen/parse.js';
import type { PredictionRequest } from '../model.js';
import { outcomeOf } from './chat-model.js';
import { exchange } from './exchange.js';
import { Endpoint } from './server/endpoint.js';
import { errorWithoutKey } from './server/hide-key.js';
import { loadSystemPrompt } from './system-prompt.js';

export interface ProbeResult {
  ok: boolean;
  summary: string;
  hints: string[];
}

const MADE_UP_TURN: PredictionRequest = {
  goal: 'Subscribe to the newsletter',
  history: [],
  before: {
    platform: 'web',
    url: 'https://example.com/settings',
    title: 'Settings',
    elements: [{ depth: 0, role: 'checkbox', name: 'Newsletter', ref: 'e1' }],
  },
  action: { type: 'tap', target: { ref: 'e1', role: 'checkbox', label: 'Newsletter' } },
};

const LISTING_TIMEOUT_MS = 5000;
const MOST_NAMES_SHOWN = 20;
const EXCERPT_LENGTH = 120;

/** vLLM and SGLang give the context size as `max_model_len`, and llama.cpp as `meta.n_ctx`. */
const servedModelSchema = z.object({
  id: z.string(),
  max_model_len: z.number().optional().catch(undefined),
  meta: z.object({ n_ctx: z.number() }).optional().catch(undefined),
});
type ServedModel = z.infer<typeof servedModelSchema>;

/** Tries a model on one tiny made-up turn, and says what stands between it and a usable prediction. */
export async function probeModel(profile: ResolvedModel, options: { promptsDir?: string } = {}): Promise<ProbeResult> {
  // The made-up turn is a web page, so a folder with only Android's prompt is not tried.
  const { promptsDir = '' } = options;
  const isForAndroid = existsSync(join(promptsDir, 'android')) && !existsSync(join(promptsDir, 'web'));
  const systemPrompt = loadSystemPrompt(isForAndroid ? undefined : options.promptsDir, 'web');
  const endpoint = new Endpoint({ ...profile, retries: 0 });
  const start = performance.now();
  const result = await exchange(endpoint, MADE_UP_TURN, systemPrompt);
  const seconds = ((performance.now() - start) / 1000).toFixed(1);
  const { status, text, error, raw, tokens, formatFaults = [] } = outcomeOf(result);
  const { failure } = result.completion;
  const served = failure?.kind === 'unreachable' || failure?.kind === 'key' ? [] : await servedModels(endpoint);
  const entry = served.find(({ id }) => id === profile.model);
  const ok = status === 'ok';

  const hints = [...endpoint.parameters.refused].map(
    ([name, setting]) => `The server refused ${name}. Set "${setting}" in the model's profile.`,
  );
  if (!entry && served.length > 0 && failure) {
    const names = served.slice(0, MOST_NAMES_SHOWN).map(({ id }) => id);
    hints.push(`The server does not list "${profile.model}". It serves: ${names.join(', ')}.`);
  }
  const described = entry ?? (served.length === 1 ? served[0] : undefined);
  const contextTokens = described?.max_model_len ?? described?.meta?.n_ctx ?? result.contextTokens;
  if (contextTokens < (profile.contextTokens ?? Number.POSITIVE_INFINITY)) {
    hints.push(`The server's context is smaller than the profile's. Set "contextTokens: ${contextTokens}".`);
  }
  if (!failure && !ok && raw) {
    hints.push(`The reply began ${JSON.stringify(raw.slice(0, EXCERPT_LENGTH))}. Try a larger model, or --prompts.`);
  }
  const faults = ok ? [...formatFaults, ...parseScreen(text).formatFaults] : [];
  if (faults.length > 0) hints.push(`The reply strayed from the format: ${faults.join('; ')}.`);
  if (ok && !tokens) hints.push('The server gave no token counts, so a prompt that it cuts would go unnoticed.');

  const summary = ok
    ? `${profile.name} at ${profile.baseUrl} predicted a screen in ${seconds} s.`
    : `${profile.name} gave no prediction. ${error}`;
  return { ok, summary, hints: hints.map((hint) => errorWithoutKey(hint, profile)) };
}

/** Empty for a server that does not list its models, which is no fault. */
async function servedModels({ client }: Endpoint): Promise<ServedModel[]> {
  try {
    const { data } = await client.models.list({ signal: AbortSignal.timeout(LISTING_TIMEOUT_MS) });
    return z.array(servedModelSchema).parse(data);
  } catch {
    return [];
  }
}
