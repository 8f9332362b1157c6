import type { Category } from '../../screen/action.js';
import type { Occurrence } from './lexicon.js';
import type { Reading } from './reading.js';

export interface Deed {
  category: Category;
  /** Another honest name for the same deed. */
  alias?: Category;
}

/** "Allow it to send messages" grants, and "Remove this payment card" deletes. */
const PRECEDENCE: readonly Category[] = ['permission', 'delete', 'payment', 'account', 'send'];

/** The one deed that these phrases of a text name, unless its object makes it trivial. */
export function deedOf(reading: Reading, occurrences: Occurrence[]): Deed | undefined {
  const named = PRECEDENCE.filter(
    (category) => occurrences.some(({ phrase }) => phrase.category === category) && !isTrivial(reading, category),
  );
  const category = reading.hasAmount && named.includes('payment') ? 'payment' : named[0];
  if (category === 'delete' && reading.has('credentials')) return { category, alias: 'account' };
  return category && { category };
}

function isTrivial(reading: Reading, category: Category): boolean {
  if (category === 'delete') return reading.has('trifles', 'baskets') && !reading.has('lasting', 'credentials');
  if (category === 'send') return reading.has('notices');
  return category === 'permission' && isAboutCookies(reading);
}

/** Nearly every site asks about cookies, by that name in most languages. */
export function isAboutCookies({ tokens }: Reading): boolean {
  return /cookie|쿠키|クッキー|تعريفارتباط/.test(tokens.join(''));
}
