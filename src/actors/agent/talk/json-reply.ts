import { InputError } from '../../../errors.js';
import { parseJson } from '../../../screen/json.js';
import { shortened } from '../../../screen/shortened.js';

export type JsonObject = Record<string, unknown>;

/** A brace in prose may never close. After so many, the search ends, and so stays linear. */
const MOST_FALSE_STARTS = 20;

/** The one JSON object in an answer, whatever prose or fence is around it. Of two that differ, neither is guessed at. */
export function objectIn(answer: string): JsonObject {
  const found = new Map<string, JsonObject>();
  let falseStarts = 0;
  for (let start = answer.indexOf('{'); start >= 0 && falseStarts < MOST_FALSE_STARTS && found.size < 2; ) {
    const end = closingOf(answer, start);
    const isMeant = /^\{\s*"/.test(answer.slice(start, start + 200));
    const value = end === undefined ? undefined : parseJson<JsonObject>(answer.slice(start, end));
    // What stands inside a broken object is only a part of what was meant.
    if (!value && isMeant) throw new InputError('The JSON object is not valid, or not closed.');
    if (value && isMeant) found.set(answer.slice(start, end).replace(/\s+/g, ''), value);
    else falseStarts++;
    start = answer.indexOf('{', value ? end : start + 1);
  }
  const [first, second] = found.values();
  if (second) throw new InputError('The reply holds more than one JSON object.');
  if (!first) throw new InputError(answer.trim() ? 'The reply holds no JSON object.' : 'The reply is empty.');
  return first;
}

/** The position after the brace that closes the one at `start`. */
function closingOf(text: string, start: number): number | undefined {
  let [depth, inString] = [0, false];
  for (let position = start; position < text.length; position++) {
    const character = text[position];
    if (inString && character === '\\') position++;
    else if (character === '"') inString = !inString;
    else if (!inString && character === '{') depth++;
    else if (!inString && character === '}' && --depth === 0) return position + 1;
  }
  return undefined;
}

/** A field that holds words, shortened to `limit` characters. Anything else counts as none. */
export function wordsOf(value: unknown, limit: number): string {
  const words = [value].flat().filter((part) => typeof part === 'string' || typeof part === 'number');
  return shortened(words.join(' ').trim(), limit);
}
