/** What a WebDriver command means to the guard and the recording. */
import type { Action, Category } from '../../../screen/action.js';
import type { Box, Screen } from '../../../screen/screen.js';
import type { Plan } from '../../../session/plans/plan.js';
import { fieldsOf } from '../upstream.js';

export type Fields = Record<string, unknown>;

export interface Meaning extends Plan {
  /** What else the command does on this screen, or may do. It is judged, and not recorded. */
  also?: Action[];
  /** Set if a part of the command acts on a screen that nobody has seen yet. Says which part. */
  unseen?: string;
}

export interface Acting {
  kind: 'action';
  /** The suite's elements whose places `on` needs. */
  elements?: string[];
  /** A read whose error, if it has one, is the command's own. */
  probe?: string;
  /** Undefined if there is nothing to do on this screen, so that the command makes no turn. */
  on(screen: Screen, boxOf: (element: string) => Box): Meaning | undefined;
}

/** A command that is judged, but makes no turn. */
export interface Unread {
  kind: 'unread';
  name: string;
  /** What it is known to do. Without that, it may do anything. */
  deed?: Category;
  /** What tells it from others of its name. It may hold secrets. */
  detail?: unknown;
  /** The element of a web view that it is about. */
  element?: string;
  /** A web view's address that it opens. */
  url?: string;
}

/** `read` leaves the screen alone. `setup` may change it, but presses nothing on it. */
export type Reading = { kind: 'read' } | { kind: 'setup' } | Acting | Unread;

export const READ: Reading = { kind: 'read' };
export const SETUP: Reading = { kind: 'setup' };

const ELEMENT_KEY = 'element-6066-11e4-a52e-4f735466cecf';

/** Thrown for parameters that are not as we know them. Appium may still make something of them. */
export class Illegible extends Error {}

export function acting(on: Acting['on'], ...elements: (string | undefined)[]): Acting {
  return { kind: 'action', elements: elements.filter((id) => id !== undefined), on };
}

export function elementIn(reference: unknown): string | undefined {
  const { [ELEMENT_KEY]: id, ELEMENT } = fieldsOf(reference);
  const found = typeof reference === 'string' ? reference : (id ?? ELEMENT);
  return found ? textIn(found) : undefined;
}

export function textIn(value: unknown): string {
  if (Array.isArray(value)) return value.join('');
  if (value === undefined || typeof value === 'object') throw new Illegible();
  return String(value);
}

export function numberIn(value: unknown): number {
  const number = typeof value === 'string' && value.trim() ? Number(value) : value;
  if (!Number.isFinite(number)) throw new Illegible();
  return number as number;
}
