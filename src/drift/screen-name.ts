/** Names go by what a model is shown, so a screen has the same name when it is read back from its text. */
import { type Item, isField, itemsOf } from '../screen/diff.js';
import { type Box, isControlRole, type Screen } from '../screen/screen.js';
import { shortened } from '../screen/shortened.js';

const NAME_LIMIT = 40;
const LONGEST_HEADING = 24;
/** A number, or a word that mixes in several digits. `v2` and `oauth2` are names. */
const GENERATED_SEGMENT = /^\d+$|\d.*\d/;
const DIALOG_ROLES = new Set(['dialog', 'alertdialog', 'alert', 'confirm', 'prompt', 'beforeunload', 'fileChooser']);

/**
 * A name that stays the same from visit to visit, such as `/orders/:id`, `/cart › Remove this item?` or `Wi-Fi`. Hosts,
 * ports, queries, ids and numbers are left out.
 */
export function screenName(screen: Screen): string {
  if (screen.platform === 'android') return headingOf(screen) || '(untitled)';
  const route = routeOf(screen.url);
  const page = route === '/' ? `/ ${rootName(screen)}`.trim() : route;
  const dialog = dialogOf(screen);
  return dialog ? `${page} › ${dialog}` : page;
}

/** An app that lives at one address has only headings to tell its screens apart. A long one is a slogan, and changes. */
function rootName(screen: Screen): string {
  const heading = headingOf(screen);
  return heading && heading.length <= LONGEST_HEADING ? heading : steady(screen.title) || heading;
}

/** A URL's path, with a route after `#`, and with `:id` for each generated part. */
export function routeOf(url: string): string {
  const [, path = '', route = ''] = /^(?:[a-z][\w+.-]*:\/\/[^/?#]*)?([^?#]*)[^#]*(?:#!?(\/[^?]*))?/i.exec(url) ?? [];
  const pattern = (part: string): string =>
    part
      .split('/')
      .filter(Boolean)
      .map((segment) => (GENERATED_SEGMENT.test(segment.replace(/%[\da-f]{2}/gi, '')) ? ':id' : segment))
      .join('/');
  return `/${pattern(path)}${pattern(route) && `#/${pattern(route)}`}`;
}

/** The name of the web page's topmost dialog, or an empty string if none is open. */
export function dialogOf(screen: Screen): string {
  const items = itemsOf(screen);
  const position = items.findLastIndex(({ role, element }) => DIALOG_ROLES.has(role) && !(element && role === 'alert'));
  if (position < 0) return '';
  return steady(wordsOf(items.slice(position).find(hasWords))) || 'dialog';
}

/** On the web the first heading. On Android the words at the top, which a toolbar or a dialog's title holds. */
export function headingOf(screen: Screen): string {
  const items = itemsOf(screen);
  if (screen.platform === 'web')
    return steady(wordsOf(items.find((item) => item.role === 'heading' && hasWords(item))));
  const isPassing = ({ role, element }: Item): boolean =>
    role === 'status' || element?.view?.resourceId?.includes('systemui') === true;
  const own = items.filter((item) => !isPassing(item) && hasWords(item));
  const texts = own.filter((item) => item.text && !isField(item));
  const top = topRow(texts.length > 0 ? texts : own);
  return steady(wordsOf(top.find(({ role }) => !isControlRole(role)) ?? top[0]));
}

/** The items that start above the end of the one that ends first. */
function topRow(items: Item[]): Item[] {
  const boxOf = ({ element }: Item): Box => element?.box ?? { x: 0, y: 0, width: 0, height: 0 };
  const end = items.map(boxOf).reduce((least, { y, height }) => Math.min(least, y + Math.max(height, 1)), Infinity);
  return items.filter((item) => boxOf(item).y < end);
}

/** A field's value is the user's, and says nothing of the screen. */
function wordsOf(item: Item | undefined): string {
  return !item ? '' : isField(item) ? item.label : item.text || item.label;
}

/** The half of the day is part of a clock. */
function hasWords(item: Item): boolean {
  const words = wordsOf(item);
  return /\p{L}/u.test(words) && !/^[\d\s:.]*[ap]m$/i.test(words);
}

/** Numbers and ids become `#`. A name with one digit in it, such as `A2DP`, stays. */
export function steady(words: string): string {
  const masked = words
    .slice(0, 5 * NAME_LIMIT)
    .replace(/#?\w+(?:[.,:/-]\d\w*)*/g, (word) => (/^#?\d$|\d.*\d/.test(word) ? '#' : word));
  return shortened(masked.replace(/\s+/g, ' ').trim(), NAME_LIMIT);
}
