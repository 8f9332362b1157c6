/** Tells when two turns are the same, whatever their refs, host, port, boxes and clocks. */
import { createHash } from 'node:crypto';
import { pathOf } from '../../models/memory/address.js';
import type { Captures } from '../../recording/captures.js';
import type { StoredCapture, StoredTurn } from '../../recording/format.js';
import type { Action } from '../../screen/action.js';
import { type Item, itemsOf } from '../../screen/diff.js';
import type { Screen } from '../../screen/screen.js';

export interface Fingerprint {
  /** The screen before, the action and the screen after. */
  transition: string;
  /** Without the screen after, which may hold a fresh id on each run. */
  question: string;
}

export class Fingerprints {
  private readonly screens = new Map<string, string>();

  of({ before, action }: StoredTurn, after: StoredCapture, captures: Captures): Fingerprint {
    const asked = [this.screen(before, captures), gistOf(action)];
    return {
      transition: digestOf([asked, this.screen(after, captures)]),
      question: digestOf([asked, action.target?.ref]),
    };
  }

  private screen({ screen: file }: StoredCapture, captures: Captures): string {
    const digest = this.screens.get(file) ?? digestOf(contentOf(captures.screen(file)));
    this.screens.set(file, digest);
    return digest;
  }
}

/** Without those that change by themselves. */
export function lastingItems(screen: Screen): Item[] {
  return itemsOf(screen).filter(({ element }) => !element?.live);
}

export function digestOf(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest().toString('hex', 0, 16);
}

function gistOf({ target, ...gesture }: Action): unknown {
  const how =
    'direction' in gesture
      ? { type: gesture.type, direction: gesture.direction }
      : { ...gesture, ...('url' in gesture && { url: pathOf(gesture.url) }), ...(target && { point: undefined }) };
  return [
    Object.entries(how)
      .filter(([, value]) => value !== undefined)
      .sort(),
    target?.role,
    target?.label,
  ];
}

function contentOf(screen: Screen): string[] {
  return [pathOf(screen.url), ...lastingItems(screen).map(({ key }) => key)];
}
