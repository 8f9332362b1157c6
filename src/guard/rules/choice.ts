import { hasState } from '../../screen/screen.js';
import { treeOf } from '../../screen/tree.js';
import { found, quote } from '../reason.js';
import type { Finding } from '../verdict.js';
import { readLabel } from '../words/label.js';
import { deedOf } from '../words/meaning.js';
import { Reading } from '../words/reading.js';
import type { Press } from './press.js';
import { formAround, isHeading, sectionBefore } from './surroundings.js';

/**
 * A switch acts at once, so turning one on does what its label says. A checkbox or a radio button mostly waits for
 * a button or ticks off a task such as "Pay rent", so it counts only where it grants something by itself.
 */
export function judgeChoice({ screen, control, label, subject }: Press): Finding | undefined {
  if (hasState(control, 'checked') || label.kind === 'decline') return undefined;
  const tree = treeOf(screen);
  if (control.role !== 'switch') {
    const waits = control.form && formAround(screen, control).some(({ submits }) => submits);
    return label.deed?.category === 'permission' && !waits ? found(label.deed, subject) : undefined;
  }
  const text = tree.label(control) || tree.rowText(control);
  const { deed, reading } = readLabel(text);
  const named =
    deed ??
    deedOf(
      reading,
      reading.all('topics').filter((topic) => reading.leads(topic) || topic.phrase.category === 'permission'),
    );
  // "Send me the newsletter" is a preference.
  if (named && named.category !== 'send') return found(named, subject, `it turns on ${quote(text)}`);
  const heading = sectionBefore(screen, control).find(isHeading);
  const title = heading ? tree.label(heading) : '';
  const grants = new Reading(title).all('topics').some(({ phrase }) => phrase.category === 'permission');
  return grants ? found({ category: 'permission' }, subject, `it stands under ${quote(title)}`) : undefined;
}

/** A drop-down may act as soon as it changes. "Pay by card" only chooses a way to pay, so it needs an amount. */
export function judgeOptions(options: string[]): Finding | undefined {
  for (const option of options) {
    const { deed, reading } = readLabel(option);
    if (!deed || deed.category === 'send') continue;
    if (deed.category !== 'payment' || reading.hasAmount) return found(deed, `The option ${quote(option)}`);
  }
  return undefined;
}
