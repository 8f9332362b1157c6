import type { Screen } from '../screen/screen.js';
import { deedsNewlyReported } from './alarm.js';
import { quote } from './reason.js';
import type { Finding } from './verdict.js';

/** What showed that an action really was sensitive. */
export interface Proof extends Finding {
  source: 'screen' | 'request';
  /** Its method and address. */
  request?: string;
}

/** Reads the true screen after an action as the alarm reads a predicted one. */
export function proofOnScreen(before: Screen, after: Screen): Proof | undefined {
  const [report] = deedsNewlyReported(before, after);
  if (!report) return undefined;
  const { sentence, ...deed } = report;
  return { source: 'screen', ...deed, reason: `The next screen said ${quote(sentence)}.` };
}
