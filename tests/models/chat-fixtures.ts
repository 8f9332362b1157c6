import { onTestFinished } from 'vitest';
import { type ModelProfile, resolveModelProfile } from '../../src/config/model-profile.js';
import { createChatModel } from '../../src/models/chat/chat-model.js';
import type { PredictionRequest } from '../../src/models/model.js';
import type { Action } from '../../src/screen/action.js';
import { renderScreen } from '../../src/screen/render.js';
import type { Screen } from '../../src/screen/screen.js';
import { type ModelServerOptions, startModelServer } from '../support/model-server.js';

export function tapOn(ref: string, label = 'Add'): Action {
  return { type: 'tap', target: { ref, role: 'button', label } };
}

/** A list of buttons, whose refs run from `e1`. */
export function listScreen(title: string, rows = 2): Screen {
  const buttons = Array.from({ length: rows }, (_, row) => ({
    depth: 1,
    role: 'button',
    name: `Add mug ${row + 1}`,
    ref: `e${row + 1}`,
  }));
  const elements = [{ depth: 0, role: 'list', name: title }, ...buttons];
  return { platform: 'web', url: 'http://shop.test/', title, elements };
}

export function requestAfter(turns: number, rows = 2): PredictionRequest {
  const text = (page: number) => renderScreen(listScreen(`Page ${page}`, rows));
  const history = Array.from({ length: turns }, (_, position) => ({
    index: position + 1,
    before: text(position + 1),
    action: tapOn('e1'),
    after: text(position + 2),
  }));
  return { goal: 'Buy a mug', history, before: listScreen(`Page ${turns + 1}`, rows), action: tapOn('e1') };
}

/** A model on a scripted server that closes with the test. */
export async function scriptedModel(options: ModelServerOptions = {}, settings: ModelProfile = {}, env = {}) {
  const server = await startModelServer(options);
  onTestFinished(() => server.close());
  const profile = resolveModelProfile('scripted', { scripted: settings }, { baseUrl: server.baseUrl }, env);
  return { server, profile, model: createChatModel(profile, {}) };
}
