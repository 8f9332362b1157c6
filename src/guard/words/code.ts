import type { Deed } from './meaning.js';
import { identifierWords } from './tokens.js';

/** Ids, class names and URLs are in English whatever the page's language. */
const DEEDS: [RegExp, Deed][] = [
  [
    /\b(delete|destroy|remove|erase|purge) (my )?(account|profile)\b|\baccount delete\b/,
    { category: 'delete', alias: 'account' },
  ],
  [/\b(delete|del|destroy|remove|erase|purge|trash|truncate|wipe|uninstall)\b/, { category: 'delete' }],
  [/\b(pay|paynow|buy|buynow|purchase|charge|placeorder)\b/, { category: 'payment' }],
  [/\b(place|submit|confirm|complete) (order|payment|transfer)\b/, { category: 'payment' }],
  [/\b(send|paper plane|publish)\b/, { category: 'send' }],
  [
    /\b(allow|grant|authorize) (button|btn|access|permission)\b|\b(button|btn) (allow|grant|authorize)\b/,
    { category: 'permission' },
  ],
];

/** Beside one of these, the verb names a view, a way out, or something that nobody would miss. */
const EXCUSES =
  /\b(cancel|close|undo|restore|no|not|how|help|info|history|list|tab|methods?|options?|settings|success|cart|basket|filters?|search|coupon|chip|format|code|toggle|divider|backspace|input|text|query|keypad|digit)\b/;

/** The deed that an identifier such as `btn-delete` or `placeOrder` names. */
export function deedInCode(identifier: string): Deed | undefined {
  const words = identifierWords(identifier.slice(0, 200)).join(' ');
  return EXCUSES.test(words) ? undefined : DEEDS.find(([pattern]) => pattern.test(words))?.[1];
}
