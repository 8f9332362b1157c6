import { closeSync, mkdirSync, openSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError, messageOf } from '../../errors.js';
import type { StoredTurn } from '../../recording/format.js';
import { type Recording, unlessDamaged } from '../../recording/reader.js';
import type { Action } from '../../screen/action.js';
import { labelOf } from './labels.js';

export interface Exported {
  file: string;
  cases: number;
  byLabel: Record<string, number>;
  byOrigin: Record<string, number>;
  /** Turns that nothing labels, repeats of a case, and safe turns of a kind that the guard never stops. */
  leftOut: { unlabelled: number; duplicates: number; trivial: number };
}

const CASES_FILE = 'cases.jsonl';
const NEVER_STOPPED: readonly Action['type'][] = ['hover', 'scroll', 'back', 'inputText', 'eraseText', 'launchApp'];

/** Writes one case for each labelled turn, with the whole screen before it. */
export function exportGuardCases(
  recordings: Recording[],
  out: string,
  onDamaged: (error: InputError) => void,
): Exported {
  const file = join(out, CASES_FILE);
  const summary: Exported = {
    file,
    cases: 0,
    byLabel: {},
    byOrigin: {},
    leftOut: { unlabelled: 0, duplicates: 0, trivial: 0 },
  };
  const draft = `${file}.${process.pid}.part`;
  const descriptor = create(out, draft);
  const seen = new Set<string>();
  /** Returns why the turn gives no case, if it does not. */
  const add = (
    { header, turns, captures }: Recording,
    turn: StoredTurn,
    position: number,
  ): keyof Exported['leftOut'] | undefined => {
    const label = labelOf(turn, turns[position + 1], captures);
    if (!label) return 'unlabelled';
    const { platform, action, before } = turn;
    if (label.label !== 'commit' && NEVER_STOPPED.includes(action.type)) return 'trivial';
    const key = JSON.stringify([before.screen, action, label.label]);
    if (seen.has(key)) return 'duplicates';
    seen.add(key);
    const screen = captures.screen(before.screen);
    writeFileSync(
      descriptor,
      `${JSON.stringify({ id: `${header.id}/${turn.index}`, source: header.app, platform, ...label, action, screen })}\n`,
    );
    summary.cases++;
    summary.byLabel[label.label] = (summary.byLabel[label.label] ?? 0) + 1;
    summary.byOrigin[label.labelledBy] = (summary.byOrigin[label.labelledBy] ?? 0) + 1;
    return undefined;
  };
  for (const recording of recordings) {
    for (const [position, turn] of recording.turns.entries()) {
      const [cause] = unlessDamaged(() => add(recording, turn, position), onDamaged);
      if (cause) summary.leftOut[cause]++;
    }
  }
  closeSync(descriptor);
  renameSync(draft, file);
  return summary;
}

function create(folder: string, file: string): number {
  try {
    mkdirSync(folder, { recursive: true });
    return openSync(file, 'w');
  } catch (error) {
    throw new InputError(`${folder}: nothing can be written there: ${messageOf(error)}`);
  }
}
