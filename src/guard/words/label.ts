import { type Deed, deedOf } from './meaning.js';
import { Reading } from './reading.js';
import { isWord } from './tokens.js';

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

export function readLabel(text: string): Label {
  const reading = new Reading(text);
  const declines = reading.all('decline');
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
  if (reading.has('decline')) return 'decline';
  if (reading.has('harmless')) return 'harmless';
  if (reading.isOnly('accept', 'acknowledge')) return 'accept';
  return reading.isOnly('proceed') ? 'proceed' : 'other';
}

export function isGeneric({ kind }: Label): boolean {
  return kind === 'accept' || kind === 'proceed';
}
