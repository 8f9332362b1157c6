/** What the names in a request mean. They are English whatever the page's language. */
import type { Deed } from '../words/meaning.js';
import { identifierWords } from '../words/tokens.js';

const DELETING = /\b((do)?delete|destroy|remove|erase|purge|truncate|wipe|unlink$|trash$)\b|^drop (table|database)/;
const PAYING = new RegExp(
  [
    String.raw`\b(pay|paynow|charges?|purchases?|buy|buynow|donate|donations?|refunds?|payouts?|withdraw(als?)?|transfers?|top ?up)\b`,
    String.raw`\b(place|submit|complete|confirm|create|capture|process|execute|make|send|save|add) ?(your )?(order|payment|money)\b`,
    String.raw`\b(order|checkout|payment|cart)( intent| page)? (place|submit|complete|confirm|capture|process|execute)\b`,
    String.raw`\b(order|payment) create\b|\b(complete|confirm|submit) checkout\b|\bsubmit for completion\b`,
    '^(payments?|orders|checkout order|cart order|mine order|payment information)$',
  ].join('|'),
);
/** Beside one of these, a request only reads or prepares. */
const PREPARING =
  /\b(preview|estimate|quote|validate|verify|check|calculate|search|query|list|get|fetch|history|status|options?|settings|preferences|config|init|prepare|session|token|eligibility|export|cancel|undo|restore|opened|viewed|clicked|intent$)\b|(?<!^charge payment )\bmethods?\b/;
const NOT_MONEY = /^(?=.*\btransfer).*\b(file|data|owner(ship)?|call)s?\b/;
/** Things whose removal loses nothing. */
const TRIFLE =
  /\b(carts?|basket|bag|(line|order|checkout) (item|line)s?|coupons?|discounts?|promo|sessions?|log ?out|sign ?out|locks?|presence|cache|typing|filters?|likes?|stars?|reactions?|emoji|follow(ing|ers?)?|watchers?|favou?rites?|bookmarks?|wish ?list|drafts?|notifications?|toasts?|unread|scroll|registrations?)\b|hub$/;
const OWN_ACCOUNT = /\b(accounts?|profile)\b|\b(me|subscriptions?|membership|passkeys?|keys?|tokens?)$/;
const NAME_LIMIT = 200;

export function wordsIn(identifier: string): string {
  return identifierWords(identifier.slice(0, NAME_LIMIT)).join(' ');
}

/** The deed that an operation's words name. `object` is what a bare verb acts on. */
export function deedNamed(words: string, object = ''): Deed | undefined {
  if (DELETING.test(words)) {
    return /\b(cancel|undo|restore|preview|opened|viewed|clicked)\b/.test(words)
      ? undefined
      : deletionOf(`${object} ${words}`);
  }
  return PAYING.test(words) && !PREPARING.test(words) && !NOT_MONEY.test(`${object} ${words}`)
    ? { category: 'payment' }
    : undefined;
}

export function deletionOf(object: string): Deed | undefined {
  if (TRIFLE.test(object)) return undefined;
  return OWN_ACCOUNT.test(object) ? { category: 'delete', alias: 'account' } : { category: 'delete' };
}
