import type { ResolvedModel } from '../../config/model-profile.js';
import { outcomeOf } from '../../models/chat/chat-model.js';
import { conversationOf, messagesOf } from '../../models/chat/conversation/conversation.js';
import { estimateRequest, estimateTokens, type TokenEstimate } from '../../models/chat/conversation/tokens.js';
import { exchange } from '../../models/chat/exchange.js';
import { OutageWatch } from '../../models/chat/outage.js';
import { Endpoint } from '../../models/chat/server/endpoint.js';
import { requestFor } from '../../models/history.js';
import type { PredictionRequest } from '../../models/model.js';
import { ownSignal } from '../../models/own-signal.js';
import { renderScreen } from '../../screen/render.js';
import { fitToContext, type SystemPrompts } from '../prompting.js';
import type { Gate } from './gate.js';
import type { Answer, Question, Source, Step } from './source.js';

export function languageSource(profile: ResolvedModel, systemPrompts: SystemPrompts, gate: Gate): Source {
  const watch = new OutageWatch(profile.concurrency);
  gate.watch(() => watch.reason);
  const endpoints: Endpoint[] = [];

  /** With the profile's one seed, all of a turn's samples would be the same. */
  function endpointFor(draw = 0): Endpoint {
    const { seed } = profile;
    const shift = seed === undefined ? 0 : draw;
    endpoints[shift] ??= new Endpoint(seed === undefined ? profile : { ...profile, seed: seed + shift });
    return endpoints[shift];
  }

  function estimate(question: Question): TokenEstimate {
    const request = requestOf(question);
    const sent = fitToContext(request, systemPrompts(question.turn.platform), profile);
    const messages = sent ? messagesOf(conversationOf(request, sent)) : [];
    return estimateRequest(messages, estimateTokens(renderScreen(request.before)), profile.maxTokens);
  }

  async function ask(question: Question): Promise<Answer> {
    const startedAt = performance.now();
    const signal = ownSignal(gate.signal);
    const systemPrompt = systemPrompts(question.turn.platform);
    const result = await exchange(endpointFor(question.draw), requestOf(question), systemPrompt, signal);
    watch.note(result.completion.failure, question.failedBefore);
    return { ...outcomeOf(result), latencyMs: Math.round(performance.now() - startedAt) };
  }

  return {
    predict: (question) =>
      gate.send(
        () => estimate(question),
        () => ask(question),
      ),
    postpone: (question) => gate.postpone(() => estimate(question)),
  };
}

function requestOf({ recording, turn, steps = [] }: Question): PredictionRequest {
  const request = requestFor(recording, steps[0]?.turn ?? turn);
  const imagined = steps.slice(1).map((next, place) => {
    const { turn, before, action } = steps[place] as Step;
    return { index: turn.index, before: renderScreen(before), action, after: renderScreen(next.before) };
  });
  const { before, action } = steps.at(-1) ?? request;
  return { goal: request.goal, history: [...request.history, ...imagined], before, action };
}
