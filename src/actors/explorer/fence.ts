/** Holds back the requests that a label did not give away: those that leave the site, log out or change stored data. */
import { isOwnSafeRequest } from '../../guard/own-rules.js';
import { fieldsOf, operationsOf } from '../../guard/requests/body.js';
import { wordsIn } from '../../guard/requests/names.js';
import { BYSTANDER, isWrite, type Outgoing } from '../../guard/requests/request.js';
import { withoutQuery } from '../../screen/screen.js';
import { isInside, type Territory } from './territory.js';

/**
 * What the action under way is.
 * - `proceeds`: a step to the next page, or something for a cart.
 * - `submits`: a form that the explorer filled from blank.
 * - `opens`: a link, a tab or the start page, which may load what it shows by POST.
 * - `presses`: anything else.
 */
export type Errand = 'proceeds' | 'submits' | 'opens' | 'presses';

/** The names in a request are English whatever the page's language. */
const LOGOUT = /\b(log|sign) ?(out|off)\b|\bend session\b/;
const CHANGING =
  /\b(save|update|edit|change|set|rename|move|toggle|import|deploy|(un)?archive|mark|approve|reject|reset|restore|merge|write|exec(ute)?|enable|disable|clear)\b/;
/** A GET mostly asks for the form for such a change. One of these after an id, or as the action, makes it. */
const CHANGING_AT_ONCE =
  /(\d\/|[?&](action|do|op)=)(toggle|(un)?archive|mark|approve|reject|enable|disable|vote|unsubscribe)(?![a-z])|[?&](del|rm)=[^&]/i;
const READING =
  /\b(search|query|list|get|read|fetch|find|load|view|filter|suggest\w*|autocomplete|preview|validate|check|count|poll|ping|heartbeat|socket|sockjs|negotiate|refresh|token)\b/;
/** After a record's id, these are done to it: `/messages/7/read`. */
const MARKING = /^(read|check|refresh|token)$/;
/** A form that is sent here edits what is stored, also if its fields were blank. */
const OWN_DATA = /^(settings|preferences|profile|account|me)$/;
const ID = /^\d+$|^[\da-f-]{16,}$/i;
/** Shorter values turn up in a request by chance. */
const TELLING_LENGTH = 4;
const CART = /\b(cart|basket|bag)\b/;
const ACTION_FIELD = /^(_?method|_?action|act|do|op|operation|cmd|task|intent)$/i;

/** Whether a form's address says that it only reads, or is about a cart. */
export function isHarmlessAddress(address: string): boolean {
  const path = withoutQuery(address);
  return CART.test(wordsIn(path)) || namesReading(path.split('/'));
}

/** Only what follows the last id is the verb: `/list/7/done` is done to a list, and does not list. */
function namesReading(segments: string[]): boolean {
  const id = segments.findLastIndex((segment) => ID.test(segment));
  const verb = wordsIn(segments.slice(id + 1).join(' '));
  return verb ? READING.test(verb) && !(id >= 0 && MARKING.test(verb)) : READING.test(wordsIn(segments[id - 1] ?? ''));
}

export class Fence {
  /** Nothing is held back without one, as while a set-up flow runs. */
  territory: Territory | undefined;
  errand: Errand = 'opens';
  /** What the explorer has typed or chosen. A page may save it on being left. */
  readonly entered = new Set<string>();

  readonly judge = (request: Outgoing): string | undefined => {
    const { territory } = this;
    if (!territory || !/^(https?|file):/.test(request.url)) return undefined;
    if (request.isNavigation && !request.isFrame && !isInside(territory, request.url))
      return 'the explorer kept the browser from leaving the site';
    const { pathname } = new URL(request.url);
    const fields = fieldsOf(request);
    const actions = fields.filter(({ name }) => ACTION_FIELD.test(name)).map(({ value }) => value);
    const segments = [...pathname.split('/').slice(-3), ...actions, ...(operationsOf(request) ?? [])].filter(Boolean);
    const said = segments.map(wordsIn).filter(Boolean).join(' ');
    const endsSession = request.method === 'DELETE' && /\bsessions?\b/.test(said);
    if (endsSession || LOGOUT.test(said) || fields.some(({ name }) => /^(log|sign)_?(out|off)$/i.test(name)))
      return 'the explorer held back a request that logs out';
    if (territory.isDisposable || isOwnSafeRequest(territory.rules, request)) return undefined;
    return this.changesData(request, said, segments)
      ? 'the explorer held back a request that may change data'
      : undefined;
  };

  private changesData(request: Outgoing, said: string, segments: string[]): boolean {
    const { pathname, search } = new URL(request.url);
    if (!isWrite(request)) return CHANGING_AT_ONCE.test(pathname + search);
    if (CART.test(said) || BYSTANDER.test(pathname.replace(/permissions|roles|events/g, ''))) return false;
    if (request.method !== 'POST' || /\b(put|patch)\b/.test(said) || CHANGING.test(said)) return true;
    if (this.errand === 'proceeds') return false;
    const isMutation = operationsOf(request) !== undefined;
    if (!isMutation && namesReading(segments)) return false;
    if (this.errand === 'submits') return editsRecord(request);
    const loads = this.errand === 'opens' && !request.isNavigation && !isMutation;
    return !loads || segments.some((segment) => ID.test(segment)) || this.carriesEntry(request);
  }

  private carriesEntry({ body = '' }: Outgoing): boolean {
    const texts = [body, ...new URLSearchParams(body).values()];
    return [...this.entered].some(
      (value) => value.length >= TELLING_LENGTH && texts.some((text) => text.includes(value)),
    );
  }
}

/** A new record has no id yet. */
function editsRecord(request: Outgoing): boolean {
  const last = new URL(request.url).pathname.split('/').findLast(Boolean) ?? '';
  return (
    ID.test(last) ||
    OWN_DATA.test(last) ||
    fieldsOf(request).some(({ name, value }) => name === 'id' && /^[1-9]\d*$/.test(value))
  );
}
