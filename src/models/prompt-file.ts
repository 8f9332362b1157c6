import { readNamedText } from '../config/files.js';
import { InputError } from '../errors.js';

const LARGEST_PROMPT_BYTES = 1_000_000;

/** A file of a `--prompts` folder, the same however an editor has saved it. */
export function readPrompt(file: string): string {
  const text = readNamedText(file, LARGEST_PROMPT_BYTES).replace(/\r\n?/g, '\n');
  if (!text.trim()) throw new InputError(`${file} is empty.`);
  return text;
}
