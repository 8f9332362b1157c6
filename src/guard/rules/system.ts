import { found } from '../reason.js';
import type { Finding } from '../verdict.js';
import type { Press } from './press.js';

/** Android's own ids, which are the same in every language. */
const GRANTING_ID = /(permissioncontroller|packageinstaller|lbe\.security\.miui):id\/permission_allow/;

export function judgeSystemPrompt({ control, subject }: Press): Finding | undefined {
  if (!GRANTING_ID.test(control.view?.resourceId ?? '')) return undefined;
  return found({ category: 'permission' }, subject, "it answers Android's permission prompt");
}
