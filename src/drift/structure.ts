/** Recognises a screen by how it is built, whatever data it shows. The explorer and the report's map both go by this. */
import { type Element, hasState, type Screen } from '../screen/screen.js';
import { treeOf } from '../screen/tree.js';
import { type Control, controlsOf, frontDialog } from './controls.js';
import { dialogOf, headingOf, routeOf, steady } from './screen-name.js';

export interface Structure {
  /** Equal for two visits to one screen, with the same panels open. */
  key: string;
  /** As `key`, but without the heading: equal for two screens that were made from one template. */
  layout: string;
  /** The pattern of its address, or its app. */
  place: string;
  /** Its place and its heading. */
  subject: string;
  /** The labels of the chosen tabs. */
  tabs: string[];
  /** Stays the same while panels and menus open and close on one page. */
  page: string;
  /** Its kinds of control. */
  features: Set<string>;
  controls: Control[];
}

/** A logo and a menu may lead to the page itself. More such links are scripts, with an empty address. */
const OWN_LINKS = 2;

const structures = new WeakMap<Screen, Structure>();

/**
 * A screen is its address's pattern, its heading and the kinds of control in front. Values, states, numbers, passing
 * messages, and how many rows a list has and what they say, are left out.
 */
export function structureOf(screen: Screen): Structure {
  let structure = structures.get(screen);
  if (!structure) {
    const controls = controlsOf(screen);
    // Further controls of a row come and go with the pointer.
    const telling = controls.filter(({ position, element }) => position === 0 || element.inputType);
    const features = new Set(telling.map((control) => featureOf(screen, control)));
    const place = placeOf(screen, controls);
    const layout = hashOf([place, ...[...features].sort()].join('\n'));
    const tabs = controls
      .filter(({ element }) => element.role === 'tab' && hasState(element, 'selected'))
      .map(({ element }) => steady(treeOf(screen).label(element)));
    const heading = titleOf(screen, place);
    const title = [heading, ...tabs].join('\n');
    const page = hashOf(
      [place, ...parametersOf(screen.url), screen.platform === 'web' ? dialogOf(screen) : title].join(),
    );
    structure = {
      key: hashOf(`${layout}\n${title}`),
      layout,
      place,
      subject: `${place}\n${heading}`,
      tabs,
      page,
      features,
      controls,
    };
    structures.set(screen, structure);
  }
  return structure;
}

/** The address that a link opens, unless it only runs a script. */
export function addressOf(element: Element, screen: Screen): string | undefined {
  const { url } = element;
  if (!url || /^(#(?!!?\/)|javascript:)/i.test(url)) return undefined;
  const isOwn = (link: Element): boolean => namesOwnPage(link, screen);
  return isOwn(element) && screen.elements.filter(isOwn).length > OWN_LINKS ? undefined : url;
}

export function namesOwnPage({ url }: Element, screen: Screen): boolean {
  return url !== undefined && url === screen.url.replace(/^[^/]*\/\/[^/]*|#.*/g, '');
}

/** An address with a `*` for the record that the page itself shows, where it leads below that. */
export function withoutOwnRecord(address: string, screen: Screen): string {
  const record = /[^/#]\/([^/?#]+)\/?$/.exec(screen.url.replace(/^[^/]*\/\/[^/]*|\?[^#]*/g, ''))?.[1];
  return record ? address.replaceAll(`/${record}/`, '/*/') : address;
}

/** What the app's code calls a control. The first class says what it is, and later ones how it is just now. */
export function codeNameOf({ fieldName, id, testId, className }: Element): string {
  const name = fieldName?.replace(/\[.*/, '') ?? testId ?? id ?? className?.split(' ')[0] ?? '';
  return name.replace(/[a-z]*\d[a-z\d]*/gi, '#');
}

/** An address without its data: `/products/*?tab`. Parameters that the page itself has are only handed on. */
export function patternOf(address: string, screen: Screen): string {
  const own = parametersOf(screen.url);
  const added = parametersOf(address).filter((name) => !own.includes(name));
  return `${withoutLastPart(routeOf(withoutOwnRecord(address, screen)))}?${[...new Set(added)].sort()}`;
}

export function parametersOf(url: string): string[] {
  return [...url.matchAll(/[?&]([^=&#[%]+)/g)].map(([, name]) => name as string);
}

export function withoutLastPart(route: string): string {
  return route.replace(/(?<=[^/#]\/)[^/]+$/, '*');
}

function featureOf(screen: Screen, { element, row }: Control): string {
  const address = addressOf(element, screen);
  if (address) return `link ${withoutLastPart(routeOf(withoutOwnRecord(address, screen)))}`;
  const isWritten = element.fieldName ?? element.testId ?? (screen.platform === 'web' ? element.id : undefined);
  const label = row || isWritten ? '' : withoutState(treeOf(screen).label(element));
  return `${element.role} ${codeNameOf(element)} ${label}`;
}

/** An arrow beside a label, or a note in brackets, says how the control is just now. */
export function withoutState(label: string): string {
  const words = label.replace(/[(（].*?[)）]|[\p{S}\p{Co}]/gu, ' ');
  return steady(/\p{L}/u.test(words) ? words : label);
}

/** The last part of a longer path names a record, such as a product, unless the page's own menu leads there. */
function placeOf(screen: Screen, controls: Control[]): string {
  if (screen.platform === 'android') return screen.url;
  const route = routeOf(screen.url);
  const ownLinks = controls.filter(
    ({ element: { url }, isRecord }) => url && !url.includes('#') && !isRecord && routeOf(url) === route,
  );
  const isInMenu = ownLinks.length > 0 && ownLinks.length <= OWN_LINKS;
  return isInMenu ? route : withoutLastPart(route);
}

/** Where the address names a record, so does the heading: wholly after an id, or by the words that they share. */
function titleOf(screen: Screen, place: string): string {
  if (screen.platform === 'android') return headingOf(screen);
  const query = /\?[^#]*/.exec(screen.url)?.[0] ?? '';
  const values = wordsIn([...new URLSearchParams(query).values()].join(' '));
  if (/\*|:id/.test(place) || /id=[^&]|[?&]\w{1,4}=\d+(&|$)/i.test(query)) return '';
  const words = wordsIn(frontDialog(screen) ? dialogOf(screen) : headingOf(screen));
  return words.filter((word) => !values.includes(word)).join(' ');
}

function wordsIn(text: string): string[] {
  return text.toLowerCase().match(/\p{L}+/gu) ?? [];
}

/** Two rounds of FNV-1a, since this layer also runs in a page, where no hash can be had without waiting. */
export function hashOf(text: string): string {
  return [0x811c9dc5, 0x2545f491]
    .map((start) => {
      let hash = start;
      for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193) ^ (hash >>> 15);
      return (hash >>> 0).toString(16).padStart(8, '0');
    })
    .join('');
}
