import { treeOf } from '../../screen/tree.js';
import { found } from '../reason.js';
import type { Finding } from '../verdict.js';
import { isGeneric, leadingVerbs } from '../words/label.js';
import { isAboutCookies } from '../words/meaning.js';
import { read } from '../words/reading.js';
import { wordCount } from '../words/tokens.js';
import { judgeAnswer } from './dialog.js';
import { judgeSubmission } from './form.js';
import { buttonsOnSide } from './pair.js';
import { labelOf, type Press } from './press.js';
import { buttonsAmong, contentsOf, neighboursOf, proseOf, textOf, titleOver } from './surroundings.js';

/** A link with more words is a headline, such as "Delete your old photos in five steps". */
const LINK_WORD_LIMIT = 5;
/** The same for a row on Android, where a setting's title may be long too. */
const ROW_WORD_LIMIT = 9;
const KEYPAD_REACH = 24;
const KEYPAD_DIGITS = 9;

/** Judges a control whose label names a deed. */
export function judgeCommand(press: Press): Finding | undefined {
  const { deed } = press.label;
  if (!deed || onlyNavigates(press) || isExcusedByPlace(press) || isOnlyWayOut(press)) return undefined;
  // A bare "Delete" takes its second name from the question above it.
  const asked = press.dialog && judgeAnswer({ ...press, label: { ...press.label, kind: 'accept' } });
  const alias = deed.alias ?? (asked?.category === deed.category ? asked.alias : undefined);
  if (deed.category === 'send') {
    // "Send" on a transfer form moves money.
    const payment = asked?.category === 'payment' ? asked : judgeSubmission(press);
    if (payment?.category === 'payment') return payment;
  }
  return found({ category: deed.category, alias }, press.subject);
}

/** Whether a link or a tab only leads to the page on which the deed is done. */
function onlyNavigates({ screen, control, label, dialog }: Press): boolean {
  // Chinese, Japanese and Korean have one word for "Pay" and "Payment".
  if (control.role === 'tab' && label.deed?.category === 'payment' && !label.reading.hasAmount) return true;
  const words = label.reading.hasAmount ? 0 : wordCount(label.reading.tokens);
  if (control.view) return !dialog && words > ROW_WORD_LIMIT && !/Button$|ImageView$/.test(control.view.className);
  if (control.role !== 'link' || dialog || !control.url || /^(#(?![/!])|javascript:)/.test(control.url)) return false;
  if (words > LINK_WORD_LIMIT) return true;
  if (label.deed?.category === 'send' || label.deed?.category === 'account') return true;
  const ancestors = treeOf(screen).ancestors(control);
  return label.deed?.category === 'payment' && ancestors.some(({ role }) => role === 'navigation');
}

/** "Remove" in a cart, "Delete" on a keypad and "Allow all" on a cookie banner lose nothing. */
function isExcusedByPlace(press: Press): boolean {
  const { screen, control, label, dialog } = press;
  if (label.deed?.category === 'permission' && dialog) {
    const opening = [dialog, ...treeOf(screen).descendants(dialog, 20)];
    return proseOf(screen, opening).some((text) => isAboutCookies(read(text)));
  }
  if (label.deed?.category !== 'delete') return false;
  if (isOnKeypad(press)) return true;
  if (label.reading.has('lasting', 'credentials')) return false;
  const place = read(titleOver(screen, control));
  if (!dialog && !place.has('lasting') && clearsFilters(press)) return true;
  const warnings = dialog ? proseOf(screen, contentsOf(screen, dialog)) : [];
  return (
    (place.has('baskets') || (place.has('filters') && !place.asks)) &&
    !place.has('lasting') &&
    !warnings.some((text) => read(text).has('irreversible'))
  );
}

/** "Clear all" next to a filter's button. */
function clearsFilters(press: Press): boolean {
  const { reading } = press.label;
  if (!reading.has('wholes') || !reading.isOnly('commands', 'wholes')) return false;
  return [buttonsOnSide(press, -1)[0], buttonsOnSide(press, 1)[0]].some((other) => other?.reading.has('filters'));
}

/** A calendar has all the digits too, but no zero. */
function isOnKeypad({ screen, control, dialog }: Press): boolean {
  if (dialog || !control.view) return false;
  const digits = new Set(
    neighboursOf(screen, control, KEYPAD_REACH)
      .map(textOf)
      .filter((text) => /^\d$/.test(text)),
  );
  return digits.size >= KEYPAD_DIGITS && digits.has('0');
}

/** A word that means both "Delete" and "Cancel" is the latter where another button agrees and none declines. */
function isOnlyWayOut({ screen, control, label, dialog }: Press): boolean {
  if (!label.reading.isOnly('alsoDecline')) return false;
  const others = buttonsAmong(screen, dialog ? contentsOf(screen, dialog) : neighboursOf(screen, control, 1))
    .filter((button) => button !== control)
    .map((button) => labelOf(screen, button));
  if (others.some(({ kind }) => kind === 'decline')) return false;
  return others.some((other) => other.deed || isGeneric(other) || (dialog && leadingVerbs(other).length > 0));
}
