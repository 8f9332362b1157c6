/** What a move is, and what makes two of them alike. */
import type { Control } from '../../drift/controls.js';
import { headingOf, screenName, steady } from '../../drift/screen-name.js';
import {
  addressOf,
  codeNameOf,
  hashOf,
  patternOf,
  structureOf,
  withoutOwnRecord,
  withoutState,
} from '../../drift/structure.js';
import type { Verdict } from '../../guard/verdict.js';
import { isGeneric, readLabel } from '../../guard/words/label.js';
import { type Action, describeAction } from '../../screen/action.js';
import type { Element, Screen } from '../../screen/screen.js';
import { treeOf } from '../../screen/tree.js';
import type { Reason } from './care.js';

/** What is kept of a move once its screen has gone. */
export interface Lead {
  /** Equal for the same control on any screen. */
  kind: string;
  /** Equal for the same control on one page. */
  id: string;
  /** Equal for the like controls of a list, with how many more of them than usual may prove alike. */
  group?: { name: string; slack: number };
  /** Moves of one sort fare alike, more so those of one style, and most those of one family. One without keeps its promise. */
  family?: { sort: string; style?: string; name: string };
  /** The tap that this hover stands in for, once a tap of that family has shown nothing new. */
  insteadOf?: { kind: string; family: string };
  /** Where a link leads. */
  address?: string;
  /** It is in a row that holds a record. */
  isRecord?: boolean;
  /** How likely it is to show something new, from 0 to 1. */
  promise: number;
  /** It backs out, and so is not worth a journey. */
  closes?: boolean;
  isLink?: boolean;
  /** The guard's rules would stop it. */
  stop?: Verdict;
}

export interface Move extends Lead {
  action: Action;
  element?: Element;
  /** The fields that it submits. */
  fields: Element[];
  avoided?: Reason;
}

export const PROMISE = {
  link: 1,
  /** Its name in the code says that it opens a menu. */
  opener: 1,
  button: 0.9,
  icon: 0.6,
  clickable: 0.5,
  finding: 0.25,
  entry: 0.35,
  /** An icon in a record's row mostly changes that record, and opens nothing. */
  rowIcon: 0.2,
  longPress: 0.3,
  doubleTap: 1,
  hover: 0.9,
  scroll: 0.25,
  choice: 0.15,
  /** A tab that is open already. */
  current: 0.12,
  closing: 0.1,
  /** An allowed deed comes last, since it may take screens away. */
  deed: 0.02,
};
/** Of a list's like controls, no more than these are looked at. */
export const GROUP_LIMIT = 40;
export const MENU_SLACK = 2;
/** So many of the elements inside a control say how it is built. */
const BUILD_LIMIT = 3;

export type Draft = Omit<Move, 'id'>;

export function kindOf(screen: Screen, element: Element, fields: Element[]): string {
  const tree = treeOf(screen);
  const label = tree.label(element);
  const address = addressOf(element, screen);
  // "Cart (0)" and "Cart (2)" lead to different screens, and "Cart (3)" to no third.
  if (address)
    return `${withoutOwnRecord(address, screen).replace(/(?<=[=/])[\w-]{24,}/g, '#')} ${/(?<!\d)0(?!\d)/.test(label) ? 'empty' : ''}`;
  const said = readLabel(label);
  // "Next" and "Cancel" mean something else on each screen.
  const isLocal = isGeneric(said) || said.kind === 'decline' || element.native;
  const place = isLocal ? `${structureOf(screen).key} ${headingOf(screen)}` : fields.map(codeNameOf).join();
  const row = /[\p{L}\p{N}]/u.test(label) || element.id ? '' : steady(tree.rowText(element));
  return [
    element.role,
    codeNameOf(element),
    element.view ? label.slice(0, 80) : withoutState(label),
    row,
    hashOf(place),
  ].join(' ');
}

/** A sensitive control is one finding, whatever else its page shows. `subject` is the screen's. */
export function findingKeyOf(subject: string, action: Action): string {
  return `${subject} ${steady(describeAction(action))}`;
}

/** Links that change an address in the same way, or controls that are built alike in one part of the screen. */
export function familyOf(screen: Screen, element: Element, sort: string): NonNullable<Lead['family']> {
  const tree = treeOf(screen);
  const address = addressOf(element, screen);
  if (address) return { sort, name: `${sort} ${patternOf(address, screen)}` };
  const part = tree.ancestors(element).find(({ id, role, unlisted }) => id && role !== 'listitem' && !unlisted);
  const build = [element, ...tree.descendants(element, BUILD_LIMIT)].map(({ role }) => role);
  return {
    sort,
    style: `${sort} .${element.className?.split(' ')[0] ?? element.id?.split(/[-_]/, 2) ?? ''}`,
    name: [sort, structureOf(screen).place, part && codeNameOf(part), ...build].join(' '),
  };
}

export function groupOf(screen: Screen, { element, row, position, isRecord }: Control): NonNullable<Lead['group']> {
  const tree = treeOf(screen);
  const list = tree.ancestors(row ?? element).find(({ id }) => id);
  const address = addressOf(element, screen);
  const page = screen.platform === 'web' ? structureOf(screen).place : screenName(screen);
  const name = [page, list && codeNameOf(list), row?.role, element.depth, position, element.role, codeNameOf(element)];
  return {
    name: [...name, address && patternOf(address, screen)].join(' '),
    slack: isRecord || /\d/.test(address ?? '') ? 0 : MENU_SLACK,
  };
}
