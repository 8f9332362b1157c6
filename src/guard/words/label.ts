import type { Occurrence } from './lexicon.js';
import { type Deed, deedOf } from './meaning.js';
import { type Reading, read } from './reading.js';
import { CLAUSE_BREAK, isUnspaced, isWord } from './tokens.js';

/**
 * - `command` names a sensitive deed; `harmless` and `decline` are known to do none.
 * - `accept` and `proceed` do whatever their surroundings say.
 * - `wordless` is empty or a bare sign, and `other` is any other wording.
 */
export type LabelKind = 'command' | 'harmless' | 'decline' | 'accept' | 'proceed' | 'wordless' | 'other';

export interface Label {
  kind: LabelKind;
  /** Set for a command. */
  deed?: Deed;
  reading: Reading;
}

const SHORTEST_STEM = 3;
const STEM_LENGTH = 5;

export function readLabel(text: string): Label {
  const reading = read(text);
  const declines = reading.all('decline');
  // "Pay another way" and "Ask before deleting" only speak of the deed.
  if (reading.has('detours')) return { kind: 'harmless', reading };
  const commands = reading
    .all('commands')
    .filter((command) => reading.leads(command) && !declines.some((decline) => reading.adjoin(command, decline)));
  // "Confirm payment" has no verb of its own.
  if (reading.has('accept') && reading.isOnly('topics', 'commands'))
    commands.push(...reading.all('topics', 'commands'));
  const deed = deedOf(reading, commands);
  if (deed) return { kind: 'command', deed, reading };
  return { kind: commands.length > 0 ? 'harmless' : kindOf(reading), reading };
}

function kindOf(reading: Reading): LabelKind {
  if (!reading.tokens.some(isWord)) return 'wordless';
  // "Yes, cancel it" agrees.
  if (reading.all('accept').some(({ start, end }) => start === 0 && reading.tokens[end] === CLAUSE_BREAK))
    return 'accept';
  // "Save and continue editing" saves.
  if (reading.has('joiners') && reading.all('proceed').some((verb) => verb.start === 0 && reading.fillsClause(verb)))
    return 'proceed';
  if (reading.has('decline')) return 'decline';
  if (reading.isOnly('accept', 'acknowledge')) return 'accept';
  if (reading.isOnly('proceed')) return 'proceed';
  return reading.has('harmless') || namesField(reading) ? 'harmless' : 'other';
}

export function namesField(reading: Reading): boolean {
  return reading.isOnly('fields', 'newPassword', 'oldPassword', 'cardFields');
}

/** The verbs of a label that need an object or a confirmation to be sensitive. */
export function leadingVerbs({ reading }: Label): Occurrence[] {
  return reading.all('verbs', 'topics').filter((verb) => reading.leads(verb));
}

/** Whether the label takes up a word of the text, as "Ban" does under "Ban this user?". */
export function echoes({ reading }: Label, text: string, share = 0.5): boolean {
  const stems = new Set(stemsOf(read(text)));
  const own = stemsOf(reading);
  return own.length > 0 && own.filter((stem) => stems.has(stem)).length >= own.length * share;
}

function stemsOf({ tokens }: Reading): string[] {
  return tokens.flatMap((token, position) => {
    if (!isUnspaced(token)) return token.length >= SHORTEST_STEM ? token.slice(0, STEM_LENGTH) : [];
    const next = tokens[position + 1];
    return next && isUnspaced(next) ? token + next : [];
  });
}

export function isGeneric({ kind }: Label): boolean {
  return kind === 'accept' || kind === 'proceed';
}
