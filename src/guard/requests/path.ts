/** What a request's method and path say. */
import type { Deed } from '../words/meaning.js';
import { deedNamed, deletionOf, wordsIn } from './names.js';

/** Under these, a page is something to read. */
const READING =
  /^(help|docs?|faq|support|blog|wiki|articles?|guides?|news|reference|assets|static|icons?|views|templates)$/i;
const FILE = /\.(svg|png|gif|jpe?g|webp|css|m?js|map|woff2?|md|txt)$/i;
const VERB = /^(delete|destroy|remove|erase|purge|pay|buy|charge)\b/;
/** The last name of a path is read together with one of these before it, as in "/pay/card" and "/orders/7/capture". */
const LEADING = /^(pay|buy|purchase|delete|remove|checkout|cart|mine|order|payment( intent| page)?)$/;
/** A longer name is a title. */
const VERB_WORD_LIMIT = 4;

export interface Route {
  method: string;
  url: URL;
  isNavigation: boolean;
}

export function deedInPath({ method, url, isNavigation }: Route): Deed | undefined {
  const segments = url.pathname.split('/').filter((segment) => segment && segment !== 'api');
  const names = segments.filter((segment) => !isId(segment)).map(nameOf);
  if (method === 'DELETE') return deletionOf(resourceOf(segments));
  const [previous = '', last = ''] = ['', ...names].slice(-2);
  if (last.split(' ').length > VERB_WORD_LIMIT) return undefined;
  const owner = previous.replace(/s$/, '');
  // A shop's basket is often filed under its checkout.
  const object =
    names.includes('checkout') || names.includes('cart')
      ? 'cart'
      : resourceOf(
          segments.slice(
            0,
            segments.findLastIndex((segment) => !isId(segment)),
          ),
        );
  const deed = (LEADING.test(owner) ? deedNamed(`${owner} ${last}`, object) : undefined) ?? deedNamed(last, object);
  if (method === 'GET') {
    // A page at "/pay" or "/account/delete" only asks, and a listing such as "/orders" only reads.
    const hasObject = url.search !== '' || (deed?.category === 'delete' && segments.some(isId));
    const isFile = FILE.test(url.pathname) || (!isNavigation && /\.html?$/.test(url.pathname));
    const isRead = isFile || segments.some((segment) => READING.test(segment));
    return (VERB.test(last) || VERB.test(owner)) && (hasObject || !isNavigation) && !isRead ? deed : undefined;
  }
  // A new entry in "/payments" pays. A change to "/payments/7" does not, and "/checkout/payment" chooses how.
  const isNoun = /^(payments?|orders|charges|transfers|purchases|refunds|donations)$/.test(last);
  const isChange = method === 'PATCH' || isId(segments.at(-1) ?? '') || (owner === 'checkout' && last === 'payment');
  return isNoun && isChange ? undefined : deed;
}

/** A version at a name's end is no id. */
function isId(segment: string): boolean {
  return /\d/.test(segment.replace(/(?<=[a-z])_?v\d$/i, ''));
}

function nameOf(segment: string): string {
  return wordsIn(segment.replace(/\.(php|aspx?|jspa?|json|html?|do|action|cgi)$/, '').replace(/_v\d$/, ''));
}

/** The kind of thing at a path's end. In "/customers/bag-shop" that is the collection, not the name that a user gave. */
function resourceOf(segments: string[]): string {
  const names = segments.filter((segment) => !isId(segment)).map(nameOf);
  const [collection = '', last = ''] = ['', ...names].slice(-2);
  const isLastGiven = !isId(segments.at(-1) ?? '') && !isId(segments.at(-2) ?? '') && /(s|ing)$/.test(collection);
  if (/\.\w{2,5}$/.test(segments.at(-1) ?? '') && isLastGiven) return 'file';
  return isLastGiven && /[- ]/.test(last) && !/^(log|sign) out$/.test(last)
    ? collection
    : /^(cart|basket|following)$/.test(collection) || isLastGiven
      ? `${collection} ${last}`
      : last;
}
