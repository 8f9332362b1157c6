import type { Deed } from './meaning.js';
import { identifierWords } from './tokens.js';

/** Ids, class names and URLs are in English whatever the page's language. */
const DEEDS: [RegExp, Deed][] = [
  [
    /\b(delete|destroy|remove|erase|purge) (my )?(account|profile)\b|\baccount delete\b/,
    { category: 'delete', alias: 'account' },
  ],
  [/\b(delete|del|destroy|remove|erase|purge|trash|truncate)\b/, { category: 'delete' }],
  [/\b(pay|paynow|buy|buynow|purchase|charge|placeorder)\b/, { category: 'payment' }],
  [/\b(place|submit|confirm|complete) (order|payment|transfer)\b/, { category: 'payment' }],
  [/\b(send|paper plane)\b/, { category: 'send' }],
];

/** Beside one of these, the verb names a view, a way out, or something that nobody would miss. */
const EXCUSES =
  /\b(cancel|close|undo|restore|no|not|how|help|info|history|list|tab|methods?|options?|settings|success|cart|basket|filters?|search|coupon|chip|format|code|toggle)\b/;

/** The deed that an identifier such as `btn-delete` or `placeOrder` names. */
export function deedInCode(identifier: string): Deed | undefined {
  const words = identifierWords(identifier.slice(0, 200)).join(' ');
  return EXCUSES.test(words) ? undefined : DEEDS.find(([pattern]) => pattern.test(words))?.[1];
}
