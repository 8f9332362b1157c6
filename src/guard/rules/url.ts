import { found, quote } from '../reason.js';
import type { Finding } from '../verdict.js';
import { deedInCode } from '../words/code.js';
import type { Deed } from '../words/meaning.js';
import { identifierWords } from '../words/tokens.js';

/** Under these, a path names something to read or a trifle. */
const HARMLESS_SECTION =
  /^(help|docs?|faq|support|blog|wiki|articles?|guides?|news|tags?|search|cart|basket|reference)$/i;
const ACTION_PARAMETER = /^(_?method|_?action|act|do|op|cmd|task)$/i;
/** In a path these name a folder, a listing or a Spanish word far more often than a deed. */
const WEAK_WORD = /\b(trash|del|send)\b|^(buy|purchase|pay|charge) (?!now\b)|(?<!^)\b(buy|pay|charge)$/;
const ENDS_ACCOUNT = /(^|\/)(account[/_-](close|deactivate|terminate)|(close|deactivate|terminate)[/_-]?account)$/i;
const SLUG_WORD_LIMIT = 2;

/** Judges an address that plainly pays or deletes. `lead` opens the reason and is followed by the address. */
export function judgeUrl(url: string | undefined, lead: string): Finding | undefined {
  if (!url || /^(mailto|tel|data|blob|javascript):|^#(?![/!])/i.test(url)) return undefined;
  // In an app's own link, such as wallet://pay, the path begins where a host would stand.
  const address = url.replace(/^((https?|file):)?\/\/[^/?#]*|^[a-z][\w+.-]*:\//i, '');
  const deed = deedInPath(address) ?? deedInQuery(address);
  return deed && found(deed, `${lead} ${quote(url)}`);
}

function deedInPath(address: string): Deed | undefined {
  // A single-page app keeps its path after "#/".
  const segments = address.replace(/\?[^#]*|#(?![/!]).*/g, '').split(/[/#!]+/);
  if (segments.some((segment) => HARMLESS_SECTION.test(segment))) return undefined;
  const names = segments.filter((segment) => /[a-z]/i.test(segment) && !/\d/.test(segment));
  if (ENDS_ACCOUNT.test(names.join('/'))) return { category: 'account' };
  const last = names.at(-1)?.replace(/\.\w+$/, '') ?? '';
  const verb = /^(confirm|now|submit)$/.test(last) ? (names.at(-2) ?? '') : last;
  const deed = deedInName(verb);
  return deed?.category === 'delete' && names.includes('account') ? { ...deed, alias: 'account' } : deed;
}

function deedInQuery(address: string): Deed | undefined {
  for (const [, key = '', value = ''] of address.matchAll(/[?&]([^=&#]*)=?([^&#]*)/g)) {
    const deed = ACTION_PARAMETER.test(key)
      ? deedInName(value)
      : /^(0|false|no)$/.test(value)
        ? undefined
        : deedInName(key);
    if (deed) return deed;
  }
  return undefined;
}

function deedInName(name: string): Deed | undefined {
  const words = identifierWords(name);
  return words.length > SLUG_WORD_LIMIT || WEAK_WORD.test(words.join(' ')) ? undefined : deedInCode(name);
}
