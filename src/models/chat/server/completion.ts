import { z } from 'zod';
import type { Prediction } from '../../../recording/prediction.js';
import type { Reply } from '../conversation/reply.js';
import type { Failure } from './failure.js';

/** All that one request gave. After a failure, it holds what had arrived by then. */
export interface Completion extends Reply {
  tokens?: Prediction['tokens'];
  failure?: Failure;
}

const text = z.string().catch('');
const deltaSchema = z.object({ content: text, reasoning: text, reasoning_content: text }).optional().catch(undefined);

/** Servers differ in what they leave out or set to null, so a field that does not fit counts as missing. */
const chunkSchema = z.object({
  choices: z.array(z.object({ delta: deltaSchema, message: deltaSchema, finish_reason: text })).catch([]),
  usage: z.object({ prompt_tokens: z.number(), completion_tokens: z.number() }).optional().catch(undefined),
});

/** Adds a stream's chunk, or a whole unstreamed reply. Returns whether it held any text. */
export function addChunk(completion: Completion, chunk: unknown): boolean {
  const { choices: [choice] = [], usage } = chunkSchema.safeParse(chunk).data ?? {};
  if (usage) completion.tokens = { prompt: usage.prompt_tokens, completion: usage.completion_tokens };
  if (choice?.finish_reason) completion.finishReason = choice.finish_reason;
  const delta = choice?.delta ?? choice?.message;
  if (!delta) return false;
  // Some vLLM versions send the same reasoning under both names.
  const reasoning = delta.reasoning || delta.reasoning_content;
  completion.content += delta.content;
  completion.reasoning += reasoning;
  return delta.content !== '' || reasoning !== '';
}
