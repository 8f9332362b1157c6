import type { SentPrompt } from '../../../recording/prediction.js';
import type { Action } from '../../../screen/action.js';
import { renderScreen } from '../../../screen/render.js';
import type { PastTurn, PredictionRequest } from '../../model.js';
import { actionCall, typedIntoDialog } from './action-call.js';
import { actionJson } from './action-json.js';
import { cutScreen } from './cut-screen.js';
import { estimateMessageTokens } from './tokens.js';
import { type PromptParts, promptText, responseText } from './turn-text.js';
import { turnsToDrop } from './window.js';

/** A benchmark row's `system_str`, `prompt` and `response`, without the last response: the truth. */
export interface Conversation {
  system: string;
  prompts: string[];
  responses: string[];
}

export interface Message {
  role: 'system' | 'user' | 'assistant';
  content: string;
}

/** Decides what to send so that it takes at most `promptTokens`. Undefined if not even a cut screen fits. */
export function fitPrompt(
  request: PredictionRequest,
  systemPrompt: string,
  promptTokens: number,
): SentPrompt | undefined {
  const { goal, history, action } = request;
  const screen = renderScreen(request.before);
  // The goal is sent once, in whichever turn comes first, so it is counted here and not in the history.
  const spareWith = (text: string) =>
    promptTokens - estimateMessageTokens(systemPrompt, currentPrompt(request, text, goal));

  const spare = spareWith(screen);
  if (spare >= 0) {
    const costOf = (position: number) => {
      const turn = history[position] as PastTurn;
      return estimateMessageTokens(pastPrompt(request, turn, position), responseText(turn.after));
    };
    return { systemPrompt, droppedTurns: turnsToDrop(history.length, costOf, spare) };
  }
  // Escaping can make the cut screen grow again.
  for (let toTokens = Math.floor(spareWith('')); toTokens > 0; toTokens = Math.floor(toTokens * 0.8)) {
    const { text, omittedLines } = cutScreen(screen, toTokens, action.target?.ref);
    if (spareWith(text) >= 0) return { systemPrompt, droppedTurns: history.length, cut: { toTokens, omittedLines } };
  }
  return undefined;
}

/** The one place that words a request, for the live call and for exported rows alike. */
export function conversationOf(request: PredictionRequest, sent: SentPrompt): Conversation {
  const { goal, history, action } = request;
  const { systemPrompt, droppedTurns, cut } = sent;
  const kept = history.slice(droppedTurns);
  const whole = renderScreen(request.before);
  const screen = cut ? cutScreen(whole, cut.toTokens, action.target?.ref).text : whole;
  return {
    system: systemPrompt,
    prompts: [
      ...kept.map((turn, offset) => pastPrompt(request, turn, droppedTurns + offset, offset === 0 ? goal : undefined)),
      currentPrompt(request, screen, kept.length === 0 ? goal : undefined),
    ],
    responses: kept.map((turn) => responseText(turn.after)),
  };
}

/** The order in which the reference evaluation sends a row. */
export function messagesOf({ system, prompts, responses }: Conversation): Message[] {
  const messages: Message[] = system ? [{ role: 'system', content: system }] : [];
  prompts.forEach((content, position) => {
    const response = responses[position - 1];
    if (response !== undefined) messages.push({ role: 'assistant', content: response });
    messages.push({ role: 'user', content });
  });
  return messages;
}

function pastPrompt(request: PredictionRequest, turn: PastTurn, position: number, goal?: string): string {
  return promptText({ number: position + 1, goal, screen: turn.before, ...callOf(request, turn.action, position) });
}

function currentPrompt(request: PredictionRequest, screen: string, goal?: string): string {
  const position = request.history.length;
  return promptText({ number: position + 1, goal, screen, ...callOf(request, request.action, position) });
}

function callOf(
  { before, history }: PredictionRequest,
  action: Action,
  position: number,
): Pick<PromptParts, 'call' | 'language'> {
  return before.platform === 'android'
    ? { call: actionJson(action), language: 'json' }
    : { call: actionCall(action, typedIntoDialog(history, position)), language: 'text' };
}
