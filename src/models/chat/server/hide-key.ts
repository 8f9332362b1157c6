import type { ResolvedModel } from '../../../config/model-profile.js';

/** Servers quote a key that they refuse. */
export function errorWithoutKey(text: string, profile: ResolvedModel): string {
  return hide(text, profile.apiKey(), 4);
}

/** A short key is a placeholder such as `ollama`, and hiding that word would corrupt a predicted screen. */
export function replyWithoutKey(text: string, profile: ResolvedModel): string {
  return hide(text, profile.apiKey(), 12);
}

function hide(text: string, key: string | undefined, shortestKey: number): string {
  return key && key.length >= shortestKey ? text.replaceAll(key, '[API key]') : text;
}
