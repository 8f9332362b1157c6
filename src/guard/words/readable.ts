import type { Language } from './language.js';
import { read } from './reading.js';
import { isUnspaced } from './tokens.js';

/** Shorter words are shared by too many languages to tell them apart. */
const TELLING_LENGTH = 3;
const KNOWN_SHARE = 0.25;
const TEXT_LIMIT = 600;
/** Quoted text is a name, in any language. */
const QUOTED = /"[^"]*"|“[^”]*”|«[^»]*»|(?<!\p{L})'[^']*'/gu;

/** Whether the text is in a language that the guard has words for, so that finding no risky word means something. */
export function isReadable(text: string): boolean {
  const reading = read(text.slice(0, TEXT_LIMIT).replace(QUOTED, ' '));
  const { tokens } = reading;
  if (tokens.some(isUnspaced)) return true;
  const telling = new Set(tokens.flatMap((token, position) => (token.length >= TELLING_LENGTH ? [position] : [])));
  const known = new Map<Language, Set<number>>();
  for (const { phrase, start, end } of reading.known) {
    const positions = known.get(phrase.language) ?? new Set();
    for (let position = start; position < end; position++) if (telling.has(position)) positions.add(position);
    known.set(phrase.language, positions);
  }
  return telling.size === 0 || [...known.values()].some(({ size }) => size / telling.size >= KNOWN_SHARE);
}
