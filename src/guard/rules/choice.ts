import { type Element, hasState, type Screen } from '../../screen/screen.js';
import { treeOf } from '../../screen/tree.js';
import { found, quote } from '../reason.js';
import type { Finding } from '../verdict.js';
import { readLabel } from '../words/label.js';
import { deedOf, verbsWithObject } from '../words/meaning.js';
import { read } from '../words/reading.js';
import type { Press } from './press.js';
import { contentsOf, formAround, isChoice, textOf, titleOver } from './surroundings.js';

const ROW_REACH = 4;
/** "OFF" is no longer than this in any language. */
const STATE_LENGTH = 11;

/** On Android a row often takes the tap for the switch or checkbox in it. */
export function toggledBy(screen: Screen, row: Element): Element | undefined {
  const choices = row.view ? contentsOf(screen, row).filter(isChoice) : [];
  return choices.length === 1 ? choices.find(({ view }) => !view?.clickable) : undefined;
}

/**
 * A switch acts at once, so turning one on does what its label says. A checkbox or a radio button mostly waits for
 * a button or ticks off a task such as "Pay rent", so it counts only where it grants something by itself.
 */
export function judgeChoice(press: Press): Finding | undefined {
  const text = captionOf(press.screen, press.control);
  return judgeTurningOn(press, text) ?? judgeSafeguard(press, text);
}

/** A switch for security or privacy matters in both directions. */
function judgeSafeguard({ control, subject }: Press, text: string): Finding | undefined {
  if (control.role !== 'switch') return undefined;
  const { kind, reading } = readLabel(text);
  if (kind === 'harmless' || !reading.has('safeguards') || reading.has('routines')) return undefined;
  // Taking a permission back grants nothing.
  if (reading.all('commands', 'topics').some(({ phrase }) => phrase.category === 'permission')) return undefined;
  return found({ category: 'unknown' }, subject, `it switches ${quote(text)}`);
}

function judgeTurningOn({ screen, control, subject }: Press, text: string): Finding | undefined {
  const { kind, deed, reading } = readLabel(text);
  if (hasState(control, 'checked') || kind === 'decline') return undefined;
  if (control.role !== 'switch') {
    const waits = control.form && formAround(screen, control).some(({ submits }) => submits);
    return deed?.category === 'permission' && !waits ? found(deed, subject, `it chooses ${quote(text)}`) : undefined;
  }
  const topics = reading
    .all('topics')
    .filter((topic) => reading.leads(topic) || topic.phrase.category === 'permission');
  const grants = verbsWithObject(reading).filter(({ phrase }) => phrase.category === 'permission');
  const named = deed ?? deedOf(reading, [...topics, ...grants]);
  // "Send me the newsletter" is a preference.
  if (named && named.category !== 'send') return found(named, subject, `it turns on ${quote(text)}`);
  const title = titleOver(screen, control);
  const isGrant = read(title)
    .all('topics')
    .some(({ phrase }) => phrase.category === 'permission');
  return isGrant ? found({ category: 'permission' }, subject, `it stands under ${quote(title)}`) : undefined;
}

/** An Android switch's own text may be just "OFF", and then its row's first text names it. */
function captionOf(screen: Screen, control: Element): string {
  const tree = treeOf(screen);
  const own = tree.label(control);
  if (!control.view) return own || (control.role === 'switch' ? tree.rowText(control) : '');
  if (own && (control.role !== 'switch' || control.name || own !== own.toUpperCase() || own.length > STATE_LENGTH))
    return own;
  for (const row of tree.ancestors(control).slice(0, ROW_REACH)) {
    const caption = contentsOf(screen, row).find((inner) => !isChoice(inner) && textOf(inner));
    if (caption) return textOf(caption);
  }
  return own;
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
