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

/** How many tokens may stand between a verb and its object. */
const OBJECT_REACH = 5;

/** The one deed that these phrases of a text name, unless its object makes it trivial. */
export function deedOf(reading: Reading, occurrences: Occurrence[]): Deed | undefined {
  const named = PRECEDENCE.filter(
    (category) =>
      occurrences.some(({ phrase }) => phrase.category === category) && !isTrivial(reading, category, occurrences),
  );
  const category = reading.hasAmount && named.includes('payment') ? 'payment' : named[0];
  if (category === 'delete' && reading.has('credentials')) return { category, alias: 'account' };
  return category && { category };
}

/** The verbs of one text whose object stands in another, or in the same. Both must be of one language. */
export function verbsWithObject(reading: Reading, context: Reading = reading): Occurrence[] {
  const objects = context.all('objects');
  return reading
    .all('verbs')
    .filter((verb) =>
      objects.some(
        (object) =>
          object.phrase.category === verb.phrase.category &&
          object.phrase.language === verb.phrase.language &&
          (context !== reading || object.start >= verb.end || object.end <= verb.start),
      ),
    );
}

/** Whether the text warns that something other than unsaved edits will be gone. */
export function warnsOfLoss(reading: Reading): boolean {
  return reading.has('losses') && !reading.has('edits');
}

function isTrivial(reading: Reading, category: Category, occurrences: Occurrence[]): boolean {
  const own = occurrences.filter(({ phrase }) => phrase.category === category);
  const isObject = (thing: Occurrence) => own.some((verb) => reading.adjoin(verb, thing, OBJECT_REACH));
  if (category === 'delete') {
    if (reading.has('lasting', 'credentials')) return false;
    if (reading.has('baskets')) return true;
    // Apps do not ask before they remove a trifle.
    if (reading.asks && own.some(({ phrase }) => phrase.list === 'commands')) return false;
    return reading.all('trifles', 'filters').some(isObject);
  }
  // An invitation's link goes to somebody else.
  if (category === 'send') return reading.all('notices').some(isObject) && !reading.has('audiences');
  return category === 'permission' && isAboutCookies(reading);
}

/** Nearly every site asks about cookies, by that name in most languages. */
export function isAboutCookies({ tokens }: Reading): boolean {
  return /cookie|쿠키|クッキー|تعريفارتباط/.test(tokens.join(''));
}
