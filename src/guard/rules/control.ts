import { type Element, isControlRole, type Screen } from '../../screen/screen.js';
import { treeOf } from '../../screen/tree.js';
import type { Finding } from '../verdict.js';
import { judgeChoice, toggledBy } from './choice.js';
import { judgeCommand } from './command.js';
import { judgeAnswer } from './dialog.js';
import { judgeDoubt } from './doubt.js';
import { judgeSubmission } from './form.js';
import { isMarkedAsDismissal, judgeMarkup } from './markup.js';
import { judgeInPage } from './page.js';
import { precedesPair } from './pair.js';
import { judgeAsPayment, judgeBesidePayment } from './payment.js';
import { type Press, pressOf } from './press.js';
import { judgeStakes } from './stakes.js';
import { isChoice, isHeading, isPassive } from './surroundings.js';
import { isSystemRefusal, judgeSystemConsent, judgeSystemPrompt } from './system.js';
import { judgeAfterComposer, judgeBareIcon, judgeOpaque } from './unread.js';
import { judgeUrl } from './url.js';
import { wordingsOf } from './wording.js';

const BACKSPACE = '⌫';

/** Judges a tap on an element, or a key that presses it. */
export function judgeControl(screen: Screen, hit: Element): Finding | undefined {
  const control = operatedControl(screen, hit);
  if (!control) return judgePlainElement(pressOf(screen, hit));
  if (isPassive(control) || isSystemRefusal(control) || control.text === BACKSPACE) return undefined;
  const choice = isChoice(control) ? control : toggledBy(screen, control);
  if (choice) {
    const press = pressOf(screen, choice);
    return judgeSystemPrompt(press) ?? judgeChoice(press);
  }
  for (const words of wordingsOf(screen, control)) {
    const press = pressOf(screen, control, words);
    const finding = judgeSystemPrompt(press) ?? firstNamed([judgeButton, judgeSystemConsent, judgeOpaque], press);
    if (finding) return finding;
  }
  return undefined;
}

export function judgeButton(press: Press): Finding | undefined {
  const finding = judgeWording(press);
  // What is sent or authorised beside an amount and a card is money.
  const mayPay = finding?.category === 'send' || finding?.category === 'permission';
  return (mayPay ? judgeAsPayment(press) : undefined) ?? finding;
}

function judgeWording(press: Press): Finding | undefined {
  const { control, label, subject } = press;
  if (control.native) return judgeAnswer(press);
  if (label.kind === 'command') return judgeCommand(press) ?? judgeUrl(control.url, `${subject} to`);
  if (label.kind === 'decline') return judgeAnswer(press);
  if (isMarkedAsDismissal(press)) return undefined;
  const byAddress = judgeUrl(control.url, `${subject} to`);
  if (byAddress) return byAddress;
  if (label.kind === 'harmless') return judgeStakes(press);
  if (precedesPair(press)) return judgeMarkup(press);
  return firstNamed(
    [
      judgeAnswer,
      judgeMarkup,
      judgeSubmission,
      judgeBesidePayment,
      judgeInPage,
      judgeStakes,
      judgeAfterComposer,
      judgeBareIcon,
      judgeDoubt,
    ],
    press,
  );
}

/** A rule that can name the deed outranks an earlier one that only doubts. */
function firstNamed(rules: ((press: Press) => Finding | undefined)[], press: Press): Finding | undefined {
  let doubt: Finding | undefined;
  for (const rule of rules) {
    const finding = rule(press);
    if (finding && finding.category !== 'unknown') return finding;
    doubt ??= finding;
  }
  return doubt;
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
  return (isUnreadSurface && label.kind === 'wordless' ? judgeBesidePayment(press) : undefined) ?? judgeOpaque(press);
}
