import { type Element, isControlRole, type Screen } from '../../screen/screen.js';
import { treeOf } from '../../screen/tree.js';
import { found } from '../reason.js';
import type { Finding } from '../verdict.js';
import { isAboutCookies } from '../words/meaning.js';
import { Reading } from '../words/reading.js';
import { isUnspaced } from '../words/tokens.js';
import { judgeChoice } from './choice.js';
import { judgeAnswer } from './dialog.js';
import { judgeSubmission } from './form.js';
import { isMarkedAsDismissal, judgeMarkup } from './markup.js';
import { judgeInPage } from './page.js';
import { judgeBesidePayment } from './payment.js';
import { type Press, pressOf } from './press.js';
import { isChoice, isHeading, isPassive, proseOf, sectionBefore } from './surroundings.js';
import { judgeSystemPrompt } from './system.js';
import { judgeUrl } from './url.js';

/** A link with more words is a headline, such as "Delete your old photos in five steps". */
const LINK_WORD_LIMIT = 5;

/** Judges a tap on an element, or a key that presses it. */
export function judgePress(screen: Screen, hit: Element): Finding | undefined {
  const control = operatedControl(screen, hit);
  if (!control) return judgePlainElement(pressOf(screen, hit));
  if (isPassive(control)) return undefined;
  const judgeAs = (words?: string): Finding | undefined => {
    const press = pressOf(screen, control, words);
    return judgeSystemPrompt(press) ?? (isChoice(control) ? judgeChoice(press) : judgeButton(press));
  };
  // On Android a description may say something else than the words that a person sees.
  const seen = control.view && control.name && (control.text ?? treeOf(screen).textWithin(control));
  return judgeAs() ?? (seen ? judgeAs(seen) : undefined);
}

export function judgeButton(press: Press): Finding | undefined {
  const { control, label, subject, dialog } = press;
  if (control.native) return judgeAnswer(press);
  if (label.kind === 'command') return judgeCommand(press) ?? judgeUrl(control.url, `${subject} to`);
  if (label.kind === 'decline' || isMarkedAsDismissal(press)) return undefined;
  const byAddress = judgeUrl(control.url, `${subject} to`);
  if (byAddress || label.kind === 'harmless') return byAddress;
  const answer = dialog && judgeAnswer(press);
  if (answer && answer.category !== 'unknown') return answer;
  return judgeMarkup(press) ?? judgeSubmission(press) ?? judgeBesidePayment(press) ?? judgeInPage(press) ?? answer;
}

/** An icon inside a button inherits its pointer, but the button is what acts. */
function operatedControl(screen: Screen, hit: Element): Element | undefined {
  const tree = treeOf(screen);
  const control = tree.controlOf(hit);
  if (!control || hasControlRole(control)) return control;
  const outer = tree.ancestors(control).find(hasControlRole);
  return outer?.role === 'button' || outer?.role === 'link' ? outer : control;
}

function hasControlRole({ role }: Element): boolean {
  return isControlRole(role);
}

/** Anything may have a click handler, but "Buy milk" in a list is content: only a bare label counts. */
function judgePlainElement(press: Press): Finding | undefined {
  const { screen, control, label } = press;
  if (isHeading(control) || control.role === 'columnheader') return undefined;
  if (label.reading.isOnly('commands') || label.kind === 'accept') return judgeButton(press);
  const isUnreadSurface = control.role === 'iframe' || screen.opaque;
  return isUnreadSurface && label.kind === 'wordless' ? judgeBesidePayment(press) : undefined;
}

function judgeCommand(press: Press): Finding | undefined {
  const { deed } = press.label;
  if (!deed || onlyNavigates(press) || isExcusedByPlace(press)) return undefined;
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

/** Whether a link only leads to the page on which the deed is done. */
function onlyNavigates({ screen, control, label, dialog }: Press): boolean {
  if (control.role !== 'link' || dialog || !control.url || /^(#(?![/!])|javascript:)/.test(control.url)) return false;
  const words = label.reading.tokens.reduce((count, token) => count + (isUnspaced(token) ? 0.4 : 1), 0);
  if (words > LINK_WORD_LIMIT && !label.reading.hasAmount) return true;
  if (label.deed?.category === 'send' || label.deed?.category === 'account') return true;
  const ancestors = treeOf(screen).ancestors(control);
  return label.deed?.category === 'payment' && ancestors.some(({ role }) => role === 'navigation');
}

/** "Remove" in a cart and "Allow all" on a cookie banner lose nothing. */
function isExcusedByPlace({ screen, control, label, dialog }: Press): boolean {
  const tree = treeOf(screen);
  if (label.deed?.category === 'permission' && dialog) {
    return proseOf(screen, [dialog, ...tree.descendants(dialog, 20)]).some((text) => isAboutCookies(new Reading(text)));
  }
  if (label.deed?.category !== 'delete' || label.reading.has('lasting', 'credentials')) return false;
  const heading = sectionBefore(screen, control).find(isHeading);
  const place = heading && new Reading(tree.label(heading));
  return place ? place.has('baskets') && !place.has('lasting') : false;
}
