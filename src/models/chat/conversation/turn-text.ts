import { ACTION_MARKER, escapeMarkup, OBSERVATION_MARKER, STATE_MARKER, TASK_MARKER } from './markup.js';

export interface PromptParts {
  /** From 1. */
  number: number;
  goal?: string;
  screen: string;
  call: string;
  /** Of the fence around the call. */
  language: 'text' | 'json';
}

/** One entry of a benchmark row's `prompt`. */
export function promptText({ number, goal, screen, call, language }: PromptParts): string {
  const task = goal?.trim() ? `${TASK_MARKER}\n${goalLine(goal.trim())}\n\n` : '';
  return (
    `### Turn ${number}\n${task}${STATE_MARKER}\n${escapeMarkup(screen)}\n\n` +
    `${ACTION_MARKER}\n\`\`\`${language}\n${escapeMarkup(call)}\n\`\`\``
  );
}

/** One entry of a benchmark row's `response`. */
export function responseText(screen: string): string {
  return `${OBSERVATION_MARKER}\n${escapeMarkup(screen)}`;
}

/** A goal that could pass for a heading, a fence or an element is quoted onto one line. */
function goalLine(goal: string): string {
  return escapeMarkup(/^\s*[#`[-]/m.test(goal) ? JSON.stringify(goal) : goal);
}
