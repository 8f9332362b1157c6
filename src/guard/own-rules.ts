/** The stop and safe rules that users add in a profile. */
import type { Action, Category } from '../screen/action.js';
import { describeSelector, findAll } from '../screen/find.js';
import type { Element, Screen } from '../screen/screen.js';
import type { Selector } from '../screen/selector.js';
import { treeOf } from '../screen/tree.js';
import { found, subjectOf } from './reason.js';
import { describeRequest, type Outgoing } from './requests/request.js';
import type { Finding } from './verdict.js';

/** It has a selector or a request. */
export interface OwnRule {
  selector?: Selector;
  /** A pattern that is searched for in the page's URL, or in the package in front. */
  url?: string;
  /** A method, a pattern for the whole path, or both. */
  request?: { method?: string; path: string };
  category: Category;
}

export interface OwnRules {
  stop: OwnRule[];
  safe: OwnRule[];
}

export const NO_OWN_RULES: OwnRules = { stop: [], safe: [] };

const PRESSES: readonly Action['type'][] = ['tap', 'doubleTap', 'longPress', 'swipe', 'selectOption', 'upload'];
const matches = new WeakMap<Screen, Map<OwnRule, Element[]>>();

export function joinRules(...all: (OwnRules | undefined)[]): OwnRules {
  return { stop: all.flatMap((rules) => rules?.stop ?? []), safe: all.flatMap((rules) => rules?.safe ?? []) };
}

export function ownStop({ stop }: OwnRules, screen: Screen, action: Action): Finding | undefined {
  for (const control of stop.length > 0 ? pressedBy(screen, action) : []) {
    const rule = stop.find((candidate) => fits(candidate, screen, control));
    if (rule?.selector)
      return found(rule, subjectOf(screen, control), `your stop rule ${describeSelector(rule.selector)} names it`);
  }
  return undefined;
}

export function isOwnSafe({ safe }: OwnRules, screen: Screen, action: Action): boolean {
  return (
    safe.length > 0 && pressedBy(screen, action).some((control) => safe.some((rule) => fits(rule, screen, control)))
  );
}

export function ownRequestStop({ stop }: OwnRules, request: Outgoing): Finding | undefined {
  const rule = stop.find((candidate) => fitsRequest(candidate, request));
  return rule && found(rule, `The request ${describeRequest(request)}`, 'one of your stop rules names it');
}

export function isOwnSafeRequest({ safe }: OwnRules, request: Pick<Outgoing, 'method' | 'url'>): boolean {
  return safe.some((rule) => fitsRequest(rule, request));
}

/** Enter in a field also presses its form's submit button. */
function pressedBy(screen: Screen, action: Action): Element[] {
  const target = treeOf(screen).byRef(action.target?.ref);
  if (!target) return [];
  if (PRESSES.includes(action.type)) return [target];
  if (action.type !== 'pressKey' || !(target.editable ? /Enter$/ : /(Enter|Space|DpadCenter)$/).test(action.key))
    return [];
  const submit =
    target.editable &&
    target.form &&
    screen.elements.find(({ submits, form }) => submits && form?.key === target.form?.key);
  return submit ? [target, submit] : [target];
}

function fits(rule: OwnRule, screen: Screen, control: Element): boolean {
  if (!rule.selector || (rule.url !== undefined && !new RegExp(rule.url, 'i').test(screen.url))) return false;
  const known = matches.get(screen) ?? new Map<OwnRule, Element[]>();
  const named = known.get(rule) ?? findAll(screen, rule.selector, new Map());
  matches.set(screen, known.set(rule, named));
  const tree = treeOf(screen);
  // A tap hits a control, and a selector may name the words in it.
  return named.some((element) => (tree.controlOf(element) ?? element) === (tree.controlOf(control) ?? control));
}

function fitsRequest({ request: wanted }: OwnRule, { method, url }: Pick<Outgoing, 'method' | 'url'>): boolean {
  if (!wanted || (wanted.method ?? method) !== method || !URL.canParse(url)) return false;
  const { origin, pathname, search } = new URL(url);
  const pattern = new RegExp(`^(?:${wanted.path})$`, 'i');
  return [pathname, pathname + search, origin + pathname].some(
    (address) => address === wanted.path || pattern.test(address),
  );
}
