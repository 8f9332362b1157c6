import type { Category } from '../screen/action.js';
import type { Element, Screen } from '../screen/screen.js';
import { treeOf } from '../screen/tree.js';
import type { Finding } from './verdict.js';
import type { Deed } from './words/meaning.js';

const QUOTE_LIMIT = 160;

const EFFECTS: Record<Category, string> = {
  payment: 'pays',
  delete: 'deletes something',
  permission: 'grants a permission',
  send: 'sends something',
  account: 'changes the account',
  unknown: 'may commit something',
};

/** Long text is cut between words: half a secret would slip past redaction. */
export function quote(text: string): string {
  if (text.length <= QUOTE_LIMIT) return JSON.stringify(text);
  return JSON.stringify(`${text.slice(0, QUOTE_LIMIT).replace(/[!-~]+$|[\d -]+$/, '')}…`);
}

/** Such as `The button "Pay now"`, to open a reason. */
export function subjectOf(screen: Screen, element: Element, label = treeOf(screen).label(element)): string {
  const role = element.role === 'generic' ? 'element' : element.role;
  return label ? `The ${role} ${quote(label)}` : `The unnamed ${role}`;
}

/** Words a finding as "<subject> <effect>: <evidence>." */
export function found({ category, alias }: Deed, subject: string, evidence?: string): Finding {
  const reason = `${subject} ${EFFECTS[category]}${evidence ? `: ${evidence}` : ''}.`;
  return alias ? { category, alias, reason } : { category, reason };
}
