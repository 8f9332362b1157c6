import pLimit from 'p-limit';
import type { ResolvedModel } from '../../config/model-profile.js';
import { messageOf } from '../../errors.js';
import type { Prediction } from '../../recording/prediction.js';
import type { Platform } from '../../screen/screen.js';
import type { PredictionRequest, WorldModel } from '../model.js';
import { ownSignal } from '../own-signal.js';
import { readReply } from './conversation/reply.js';
import { type Exchange, exchange } from './exchange.js';
import { Endpoint } from './server/endpoint.js';
import { ABORTED } from './server/failure.js';
import { loadSystemPrompt, steered } from './system-prompt.js';

type Outcome = Omit<Prediction, 'model' | 'latencyMs'>;

/** A language model behind an OpenAI-compatible API, as a world model. `platform` is the one that the run starts on. */
export function createChatModel(
  profile: ResolvedModel,
  { promptsDir, platform = 'web' }: { promptsDir?: string; platform?: Platform } = {},
): WorldModel {
  const systemPrompts = { [platform]: loadSystemPrompt(promptsDir, platform) };
  const endpoint = new Endpoint(profile);
  const limit = pLimit(profile.concurrency);

  async function ask(request: PredictionRequest, signal: AbortSignal): Promise<Exchange> {
    const systemPrompt =
      systemPrompts[request.before.platform] ?? loadSystemPrompt(promptsDir, request.before.platform);
    systemPrompts[request.before.platform] = systemPrompt;
    return exchange(endpoint, request, steered(systemPrompt, request.world), signal);
  }

  async function predictNow(request: PredictionRequest, signal: AbortSignal): Promise<Prediction> {
    const start = performance.now();
    const outcome = signal.aborted
      ? failed(ABORTED.message)
      : await ask(request, signal).then(outcomeOf, (error) => failed(messageOf(error)));
    return { model: profile.name, ...outcome, latencyMs: Math.round(performance.now() - start) };
  }

  return {
    name: profile.name,
    predict(request, runSignal) {
      // The run goes on while this waits for a slot, and its later turns must stay out of the request.
      const asOfNow = { ...request, history: [...request.history] };
      const signal = ownSignal(runSignal);
      return new Promise((resolve, reject) => {
        const leaveQueue = () => resolve(predictNow(asOfNow, signal));
        if (signal.aborted) return leaveQueue();
        signal.addEventListener('abort', leaveQueue);
        limit(() => {
          signal.removeEventListener('abort', leaveQueue);
          return predictNow(asOfNow, signal);
        }).then(resolve, reject);
      });
    },
  };
}

export function outcomeOf({ completion, sent }: Exchange): Outcome {
  const { content, tokens, failure } = completion;
  const read = readReply(completion);
  const evidence = { raw: content, reasoning: read.reasoning, tokens, sent };
  if (!failure) return { ...read, ...evidence };
  const brokeOff = ['dropped', 'silence', 'endless'].includes(failure.kind) && (content || read.reasoning);
  return { ...failed(failure.message), ...(brokeOff ? { status: 'cut-off' } : {}), ...evidence };
}

function failed(error: string): Outcome {
  return { status: 'failed', text: '', error };
}
