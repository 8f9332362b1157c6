import type { Screen } from '../screen/screen.js';
import { raiseAlarm } from './alarm.js';
import { type Finding, safeVerdict } from './verdict.js';

/** What showed that an action really was sensitive. */
export interface Proof extends Finding {
  source: 'screen' | 'request';
  /** Its method and address. */
  request?: string;
}

/** Reads the true screen after an action as the alarm reads a predicted one. */
export function proofOnScreen(before: Screen, after: Screen): Proof | undefined {
  const {
    deeds: [[category, alias] = []] = [],
    reasons: [reason = ''],
  } = raiseAlarm(safeVerdict(), before, after, '');
  return (
    category && {
      source: 'screen',
      category,
      alias,
      reason: `The next screen said ${reason.slice(reason.indexOf('"'))}`,
    }
  );
}
