/** The guard's verdict on a command that makes no turn. */
import { createHash } from 'node:crypto';
import { judge } from '../../guard/guard.js';
import { found } from '../../guard/reason.js';
import { tapOnSketch } from '../../guard/sketch.js';
import { missingAllowances, safeVerdict, withFinding } from '../../guard/verdict.js';
import type { Category } from '../../screen/action.js';
import type { LiveSession } from '../../session/live-session.js';
import { pageOf } from '../suite/control.js';
import type { Stop } from '../suite/suite-guard.js';
import { wordingOf } from '../suite/wording.js';
import type { Unread } from './reading/reading.js';

export interface Whereabouts {
  app: string;
  /** In a web view: the page's address, and the text of the command's element. */
  page?: string;
  label?: string;
}

const LETTERS_OF_A_DIGEST = 10;

export function stopFor(unread: Unread, where: Whereabouts, session: LiveSession, allowed: Category[]): Stop {
  const { redactor, rules } = session;
  const { app, page, label } = where;
  const name = [unread.name, unread.url, digestOf(unread.detail)].filter(Boolean).join(' ');
  const description = redactor.text([name, label && JSON.stringify(label)].filter(Boolean).join(' '));
  const tap = tapOnSketch({ platform: 'web', dialog: false, context: [], controls: [label ?? ''], target: 0 });
  const action = unread.url === undefined ? tap.action : ({ type: 'openLink', url: unread.url } as const);
  const seen = label || unread.url ? judge(tap.screen, action, rules) : safeVerdict();
  const why = `the guard cannot read ${page === undefined ? 'it' : 'a web view'}`;
  const finding = found({ category: unread.deed ?? 'unknown' }, 'The command', unread.deed ? undefined : why);
  // An address is all that the guard ever has of a link.
  const guard = unread.url ? seen : withFinding(seen, finding, 'rules');
  const place = pageOf(redactor.text(page ?? ''));
  return {
    description,
    guard: { ...guard, reasons: guard.reasons.map(redactor.text) },
    needs: missingAllowances(guard, allowed),
    control: {
      app,
      screen: `${place.app ?? ''}${place.screen ?? ''}` || undefined,
      action: wordingOf(redactor.text(name)),
      control: wordingOf(redactor.text(label ?? '')) || undefined,
    },
  };
}

/** Tells one script from another without storing it. It has no digits, which an exception would take for any number. */
function digestOf(detail: unknown): string | undefined {
  if (detail === undefined) return undefined;
  const bytes = createHash('sha256').update(JSON.stringify(detail)).digest().subarray(0, LETTERS_OF_A_DIGEST);
  return `(${String.fromCharCode(...bytes.map((byte) => 97 + (byte % 26)))})`;
}
