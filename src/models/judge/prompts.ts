import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { isFile, isFolder } from '../../config/files.js';
import { InputError } from '../../errors.js';
import type { Message } from '../chat/conversation/conversation.js';
import { readPrompt } from '../prompt-file.js';
import { OWN_INSTRUCTIONS, ownSystemPrompt } from './own-prompts.js';
import { RATING_TAG } from './rating.js';
import { strip, withoutMarker } from './tagged.js';

/** One turn to judge, shaped like a benchmark row. */
export interface JudgeCase {
  domain: string;
  /** From the first turn to the one that is judged. */
  prompts: readonly string[];
  /** One for each prompt. The last is the truth. */
  responses: readonly string[];
  /** Shown in place of the last prompt. */
  currentPrompt?: string;
  /** The predicted observation, without reasoning or tags. */
  predicted: string;
}

interface Sections {
  history: string;
  turn: string;
  predicted: string;
  truth: string;
}

export const SYSTEM_PROMPT_FILE = 'judge_system_prompt.txt';
export const TEMPLATE_FILE = 'judge_user_prompt.txt';
/** The reference keeps its template in code, beside its prompts folder. The file is read as text and never run. */
const TEMPLATE_SOURCE = '../eval/lwm_eval_utils/task_configs.py';
const SLOTS = ['{context}', '{world_model_input}', '{predicted_observation}', '{ground_truth}'];
const OWN_TAG = new RegExp(`<(?=/?(?:earlier_turns|this_turn|forecast|real_result|${RATING_TAG})>)`, 'gi');

/** What a judge is told: the prompts of a `--prompts` folder, and the built-in ones wherever it has none. */
export class JudgePrompts {
  /** The folder's template for the user message. */
  readonly template?: string;
  private readonly systemPrompts = new Map<string, string>();

  constructor(folder?: string) {
    if (folder === undefined) return;
    if (!isFolder(folder)) throw new InputError(`--prompts needs a folder, and ${folder} is none.`);
    for (const domain of readdirSync(folder)) {
      const file = join(folder, domain, SYSTEM_PROMPT_FILE);
      if (isFile(file)) this.systemPrompts.set(domain, readPrompt(file));
    }
    this.template = readTemplate(folder);
  }

  hasSystemPrompt(domain: string): boolean {
    return this.systemPrompts.has(domain);
  }

  messagesFor({ domain, prompts, responses, currentPrompt, predicted }: JudgeCase): Message[] {
    const sections = {
      history: prompts
        .slice(0, -1)
        .map((prompt, turn) => `${prompt}\n${responses[turn]}\n\n`)
        .join(''),
      turn: currentPrompt || (prompts.at(-1) ?? ''),
      predicted: withoutMarker(predicted),
      truth: withoutMarker(responses[prompts.length - 1] ?? ''),
    };
    return [
      { role: 'system', content: this.systemPrompts.get(domain) ?? ownSystemPrompt(domain) },
      { role: 'user', content: this.template ? filled(this.template, sections) : ownMessage(sections) },
    ];
  }
}

/** The history comes first, so that a trajectory's later rows hit the prefix cache. */
function ownMessage({ history, turn, predicted, truth }: Sections): string {
  const tagged = Object.entries({
    earlier_turns: history.trimEnd(),
    this_turn: turn,
    forecast: predicted,
    real_result: truth,
  }).map(([tag, text]) => `<${tag}>\n${text.replace(OWN_TAG, '&lt;')}\n</${tag}>`);
  return [...tagged, OWN_INSTRUCTIONS].join('\n\n');
}

/** The slots and the labels in them are the benchmark's format. Braces are doubled as for Python's `format`. */
function filled(template: string, { history, turn, predicted, truth }: Sections): string {
  const fenced = (label: string, text: string) => `**${label}:**\n\`\`\`\n${text}\n\`\`\``;
  const values = [
    history && `# Context (Historical Interactions):\n\n${history}`,
    `# Current Turn:\n\n${turn}`,
    fenced('World Model Output (Simulated)', predicted),
    fenced('Ground Truth (Real Output)', truth),
  ];
  return strip(
    template.replace(/([{}])\1|\{\w+\}/g, (slot, brace?: string) => brace ?? values[SLOTS.indexOf(slot)] ?? slot),
  );
}

function readTemplate(folder: string): string | undefined {
  const file = [TEMPLATE_FILE, TEMPLATE_SOURCE].map((name) => join(folder, name)).find(isFile);
  if (!file) return undefined;
  const text = readPrompt(file);
  const template = file.endsWith(TEMPLATE_FILE) ? text : /^JUDGE_USER_PROMPT = """([^\\]*?)"""/m.exec(text)?.[1];
  const missing = SLOTS.filter((slot) => !template?.includes(slot));
  if (missing.length > 0) throw new InputError(`${file} holds no judge template with ${missing.join(', ')}.`);
  return template;
}
