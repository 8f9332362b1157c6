/** Judges a request that a page is about to send. Only a plain payment or delete counts. */
import { found } from '../reason.js';
import type { Finding } from '../verdict.js';
import type { Deed } from '../words/meaning.js';
import { identifierWords } from '../words/tokens.js';
import { fieldsOf, operationsOf } from './body.js';

export interface Outgoing {
  method: string;
  url: string;
  headers: Record<string, string>;
  body?: string;
  /** It would load a page or a frame. */
  isNavigation: boolean;
}

const DELETING = /\b(delete|destroy|remove|erase|purge|truncate|wipe|trash$|drop$)\b/;
const PAYING =
  /\b(pay|paynow|charges?|purchases?|buy|buynow|donate|donations?|refunds?|payouts?|withdraw(als?)?|transfers?|top ?up)\b|\b(place|submit|complete|confirm|create|capture|process|execute|make|send) ?(order|payment|money)\b|\b(order|checkout|payment)( intents?)? (place|submit|complete|confirm|create|capture|process|execute)\b|\b(complete|confirm|submit) checkout\b|\b(payments?|orders)$/;
/** Beside one of these, a request only reads or prepares. */
const PREPARING =
  /\b(preview|estimate|quote|validate|verify|check|calculate|search|query|list|get|fetch|history|status|methods?|options?|settings|preferences|config|init|prepare|session|token|eligibility|export|events?|help|docs?|cancel|undo|restore)\b/;
/** Things whose removal loses nothing. */
const TRIFLE =
  /\b(cart|basket|bag|line items?|coupons?|discounts?|promo|sessions?|log ?out|sign ?out|locks?|presence|cache|typing|filters?|likes?|reactions?|favou?rites?|bookmarks?|wish ?list|drafts?|unread|signalr|negotiate)\b/;
const OWN_ACCOUNT = /\b(account|profile|me|subscriptions?|membership|passkeys?|keys?|tokens?)$|\b(account|profile)\b/;
const ACTION_FIELD = /^(_?method|_?action|act|do|op|operation|cmd|command|task|intent)$/i;
const SQL_FIELD = /^(query|sql|sql_query|statement)$/i;
const DELETING_SQL = /(^|;)\s*(delete\s+from|drop\s+(table|database|schema|view)|truncate)\b/i;
/** The words of a path's last segments say what it does. More of them make a title. */
const TELLING_SEGMENTS = 2;
const SLUG_WORD_LIMIT = 3;

export function judgeRequest(request: Outgoing): Finding | undefined {
  if (/^(HEAD|OPTIONS)$/.test(request.method) || !/^https?:/.test(request.url)) return undefined;
  const subject = `The request ${describeRequest(request)}`;
  const operations = request.method === 'DELETE' ? undefined : operationsOf(request);
  if (operations) {
    const [name, deed] = firstDeed(operations, (operation) => deedInWords(identifierWords(operation).join(' ')));
    return deed && found(deed, subject, `it runs the mutation ${name}`);
  }
  const fields = fieldsOf(request);
  const deed = deedInPath(request, fields);
  if (deed) return found(deed, subject);
  const [field, asked] = firstDeed(fields, (entry) => deedInField(request, entry));
  return asked && found(asked, subject, `its field ${JSON.stringify(field?.[0])} says so`);
}

/** Without the query, which may hold anything. */
export function describeRequest({ method, url }: Pick<Outgoing, 'method' | 'url'>): string {
  return `${method} ${url.split(/[?#]/)[0]}`;
}

/** Whether it may change something on the server. */
export function isWrite(request: Outgoing): boolean {
  return operationsOf(request)?.length !== 0 && !/^(GET|HEAD|OPTIONS)$/.test(request.method);
}

function firstDeed<Item>(items: Item[], deedIn: (item: Item) => Deed | undefined): [Item?, Deed?] {
  const item = items.find(deedIn);
  return item === undefined ? [] : [item, deedIn(item)];
}

function deedInPath({ method, url, headers, isNavigation }: Outgoing, fields: [string, string][]): Deed | undefined {
  const { pathname, search } = new URL(url);
  const segments = pathname.split('/').filter(Boolean);
  const names = namesIn(segments);
  const override = Object.entries(headers).find(([name]) => /^x-(http-)?method(-override)?$/i.test(name))?.[1];
  const asked = (override ?? fields.find(([name]) => name === '_method')?.[1])?.toUpperCase();
  const verb = method === 'POST' && /^(DELETE|PATCH)$/.test(asked ?? '') ? asked : method;
  if (verb === 'DELETE') return TRIFLE.test(names.join(' ')) ? undefined : deletionOf(names.at(-1) ?? '');
  const telling = names.slice(-TELLING_SEGMENTS);
  if (telling.some((words) => words.split(' ').length > SLUG_WORD_LIMIT)) return undefined;
  const last = telling.at(-1) ?? '';
  // "/payments/7/notes" is about the notes, and "/pay/card" about paying.
  const isAboutLast = !/^(pay|buy|purchase|delete|remove|checkout|orders?|payment( intents)?|payments)$/.test(
    telling[0] ?? '',
  );
  const words = isAboutLast
    ? last
    : telling.map((name, position) => (position < telling.length - 1 ? name.replace(/s$/, '') : name)).join(' ');
  const deed = deedInWords(words, names.join(' '));
  const namesOne = /\d/.test(segments.at(-1) ?? '') && /s$/.test(last);
  if (verb !== 'GET')
    return deed?.category === 'payment' && (verb === 'PATCH' || namesOne) && /s$/.test(last) ? undefined : deed;
  // A page at "/pay" or "/account/delete" only asks. A listing such as "/orders" only reads.
  const isVerb = [words, last].some((text) => /^(delete|destroy|remove|erase|purge|pay|buy|charge)\b/.test(text));
  const hasObject = search !== '' || (deed?.category === 'delete' && segments.some((segment) => /\d/.test(segment)));
  return isVerb && (hasObject || !isNavigation) ? deed : undefined;
}

/** Ids and versions are left out. */
function namesIn(segments: string[]): string[] {
  return segments
    .filter((segment) => !/\d/.test(segment) && segment !== 'api')
    .map((segment) => identifierWords(segment.replace(/\.(php|aspx?|jsp|json|html?|do|action|cgi)$/, '')).join(' '));
}

function deedInField({ method, url }: Outgoing, [name, value]: [string, string]): Deed | undefined {
  if (SQL_FIELD.test(name)) return method !== 'GET' && DELETING_SQL.test(value) ? { category: 'delete' } : undefined;
  const place = namesIn(new URL(url).pathname.split('/')).join(' ');
  const words = identifierWords((ACTION_FIELD.test(name) ? value : name).slice(0, 100)).join(' ');
  if (ACTION_FIELD.test(name))
    return /^(payments?|orders|transfers?)$/.test(words) ? undefined : deedInWords(words, `${place} ${words}`);
  // A submit button sends its name.
  const isPressed =
    /^(delete|destroy|remove|drop|truncate|pay|buy|place order)$/.test(words) &&
    !/^(|0|false|no|off|null)$/.test(value);
  return isPressed ? deedInWords(words, place) : undefined;
}

function deedInWords(words: string, place = words): Deed | undefined {
  if (DELETING.test(words))
    return TRIFLE.test(place) || /\b(cancel|undo|restore|preview|help|docs?)\b/.test(place)
      ? undefined
      : deletionOf(place);
  return PAYING.test(words) && !PREPARING.test(words) && !/\b(file|data|owner(ship)?)\b/.test(place)
    ? { category: 'payment' }
    : undefined;
}

function deletionOf(words: string): Deed {
  return OWN_ACCOUNT.test(words) ? { category: 'delete', alias: 'account' } : { category: 'delete' };
}
